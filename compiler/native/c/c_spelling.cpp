#include "compiler/native/c/c_spelling.h"

#include <fmt/format.h>

namespace ruse::native {

std::string_view c_type(Scalar type) {
  constexpr std::string_view names[] = {"void",  "int",    "uint8_t",  "uint16_t",    "uint32_t",   "uint64_t",
                                        "float", "double", "uint8_t*", "ruse_c_code", "ruse_c_code"};
  return names[static_cast<size_t>(type)];
}

std::string_view c_suffix(Scalar type) {
  constexpr std::string_view names[] = {"", "", "i8", "i16", "i32", "i64", "f32", "f64", "pointer", "code", ""};
  return names[static_cast<size_t>(type)];
}

std::string c_symbol(std::string_view symbol) { return header::c_identifier(symbol); }

std::string c_prototype(const Prototype& prototype) {
  std::string text = fmt::format("{} {}(ruse_c_context* context", c_type(prototype.result), c_symbol(prototype.symbol));
  for (const auto& [type, name] : prototype.parameters) text += fmt::format(", {} {}", c_type(type), name);
  return text + ')';
}

}  // namespace ruse::native
