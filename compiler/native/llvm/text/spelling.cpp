#include "compiler/native/llvm/text/spelling.h"

#include <fmt/format.h>

#include "vm/core/arithmetic.h"

namespace ruse::native {

std::string_view llvm_type(Scalar type) {
  constexpr std::string_view names[] = {"void",  "i1",     "i8",  "i16", "i32", "i64",
                                        "float", "double", "ptr", "ptr", "ptr"};
  return names[static_cast<size_t>(type)];
}

// As the bits of the double that equals it.
std::string llvm_float(float number) {
  if (vm::is_nan(number)) return "0x7FF8000000000000";
  return fmt::format("0x{:016X}", std::bit_cast<uint64_t>(static_cast<double>(number)));
}

uint64_t bytes_on(const Target& target, Offset offset) {
  return offset.bytes + offset.pointers * target.pointer_size();
}

std::string llvm_prototype(const Prototype& prototype, const Target& target) {
  // With this, loads from the context can move out of loops and branches.
  std::string text = fmt::format("{} @{}(ptr align 8 dereferenceable({}) %context", llvm_type(prototype.result),
                                 prototype.symbol, bytes_on(target, offset_in_context(sizeof(vm::Context))));
  for (const auto& [type, name] : prototype.parameters) text += fmt::format(", {} %{}", llvm_type(type), name);
  return text + ')';
}

std::string llvm_escaped(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~' && c != '"' && c != '\\') {
      text += c;
    } else {
      text += {'\\', digits[byte >> 4], digits[byte & 15]};
    }
  }
  return text;
}

}  // namespace ruse::native
