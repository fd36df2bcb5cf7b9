#include "compiler/lower/values/constants.h"

#include <algorithm>

#include "vm/core/arithmetic.h"

namespace ruse::lower {
namespace {

bool is_written_out(const model::Expression& expression) {
  if (const auto* construct = std::get_if<model::Construct>(&expression.node)) {
    return std::all_of(construct->arguments.begin(), construct->arguments.end(),
                       [](const model::Argument& argument) { return is_written_out(*argument.value); });
  }
  return std::holds_alternative<model::Constant>(expression.node) ||
         std::holds_alternative<model::Empty>(expression.node);
}

void write_little_endian(char* to, int64_t bits, uint32_t size) {
  for (uint32_t byte = 0; byte < size; ++byte) to[byte] = static_cast<char>(bits >> (8 * byte));
}

void write_out(Unit& unit, const model::Expression& expression, char* to) {
  const Layout& layout = unit.layouts.of(expression.type);
  if (const auto* constant = std::get_if<model::Constant>(&expression.node)) {
    write_little_endian(to, constant_operand(unit, *constant, layout).bits, layout.size);
  } else if (const auto* construct = std::get_if<model::Construct>(&expression.node)) {
    const bool is_list = layout.kind == vm::TypeKind::list;
    if (is_list) write_little_endian(to, static_cast<int64_t>(construct->arguments.size()), 4);
    for (const auto& [index, value] : construct->arguments) {
      write_out(unit, *value,
                to + (is_list ? layout.element_offset + index * layout.element->size : layout.fields[index].offset));
    }
  }
}

}  // namespace

Operand constant_operand(Unit& unit, const model::Constant& constant, const Layout& layout) {
  if (layout.kind == vm::TypeKind::real) return {ir::Type::f32, ir::no_register, vm::canonical_bits(constant.real)};
  if (layout.kind == vm::TypeKind::string)
    return ir::i32(unit.catalogue.string(unit.program.strings[constant.integer]));
  return layout.size == 8 ? ir::i64(constant.integer) : ir::i32(constant.integer);
}

std::optional<Value> constant_in_table(Unit& unit, const model::Expression& expression) {
  // A short literal of a type with a huge capacity must not make the program huge.
  constexpr size_t most_bytes_per_part = 256;
  const Layout& layout = unit.layouts.of(expression.type);
  const size_t parts = std::get<model::Construct>(expression.node).arguments.size();
  if (layout.is_small || layout.size > parts * most_bytes_per_part) return std::nullopt;

  const auto [entry, is_new] = unit.constant_offsets.try_emplace(&expression, vm::no_index);
  if (is_new && is_written_out(expression)) {
    std::string bytes(layout.size, '\0');
    write_out(unit, expression, bytes.data());
    entry->second = unit.catalogue.constant(bytes);
  }
  if (entry->second == vm::no_index) return std::nullopt;
  return Value{&layout, {}, {ir::Space::constant, 0, entry->second}};
}

}  // namespace ruse::lower
