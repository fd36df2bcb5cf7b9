#include "compiler/native/generate/text.h"

#include <fmt/format.h>

#include "vm/core/arithmetic.h"

namespace ruse::native {

std::string_view llvm_type(ir::Type type) {
  switch (type) {
    case ir::Type::i32: return "i32";
    case ir::Type::i64: return "i64";
    case ir::Type::f32: return "float";
    case ir::Type::none: break;
  }
  return "void";
}

Value llvm_constant(const ir::Operand& constant) {
  if (constant.type != ir::Type::f32) return std::to_string(constant.bits);
  // A float is written as the bits of the double that equals it.
  const auto value = std::bit_cast<float>(static_cast<uint32_t>(constant.bits));
  if (vm::is_nan(value)) return "0x7FF8000000000000";
  return fmt::format("0x{:016X}", std::bit_cast<uint64_t>(static_cast<double>(value)));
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
