#include "compiler/lower/values/constants.h"

#include <algorithm>

#include "compiler/model/walk.h"
#include "vm/core/arithmetic.h"

namespace ruse::lower {
namespace {

// What an optional holds, if the expression makes one from a plain value.
const model::Expression* wrapped_value(const model::Expression& expression) {
  const model::Operation* conversion = model::as_operation(expression, model::Operator::convert);
  const bool wraps = conversion != nullptr && expression.type->kind == vm::TypeKind::optional &&
                     conversion->operands[0]->type == expression.type->element;
  return wraps ? conversion->operands[0] : nullptr;
}

void write_little_endian(char* to, int64_t bits, uint32_t size) {
  for (uint32_t byte = 0; byte < size; ++byte) to[byte] = static_cast<char>(bits >> (8 * byte));
}

void write_out(Unit& unit, const model::Expression& expression, char* to) {
  const Layout& layout = unit.layouts.of(expression.type);
  if (const auto* constant = std::get_if<model::Constant>(&expression.node)) {
    write_little_endian(to, constant_operand(unit, *constant, layout).bits, layout.size);
  } else if (const model::Expression* contents = wrapped_value(expression)) {
    write_out(unit, *contents, to);
    to[layout.element_offset] = 1;
  } else if (const auto* construct = std::get_if<model::Construct>(&expression.node)) {
    if (layout.element != nullptr) write_little_endian(to, count_in(*construct, layout), 4);
    for (const auto& [index, value] : construct->arguments) write_out(unit, *value, to + offset_in(layout, index));
  }
}

InitialValue written_start(Unit& unit, const model::Expression& value) {
  std::string bytes(unit.layouts.of(value.type).size, '\0');
  write_out(unit, value, bytes.data());
  bytes.erase(bytes.find_last_not_of('\0') + 1);
  return {unit.catalogue.constant(bytes), static_cast<uint32_t>(bytes.size())};
}

// Spelling these out would copy a large struct into the image once for each struct that holds it.
bool is_default_struct(const model::Expression& value) {
  const auto* construct = std::get_if<model::Construct>(&value.node);
  return construct != nullptr && value.type->kind == vm::TypeKind::structure &&
         std::ranges::all_of(construct->arguments, [&](const model::Argument& field) {
           return field.value == value.type->members[field.index].initial;
         });
}

void describe_default(Unit& unit, uint32_t type, size_t field, const model::Expression* value) {
  if (value == nullptr) return;
  const std::optional<InitialValue> start = constant_initial_value(unit, *value);
  if (!start) return;
  vm::FieldShape& shape = unit.tables.field_shapes[unit.tables.types[type].fields.first + field];
  shape.start = start->offset;
  shape.start_size = start->size;
}

}  // namespace

bool is_fully_constant(const model::Expression& expression) {
  if (const model::Expression* value = wrapped_value(expression)) return is_fully_constant(*value);
  if (const auto* construct = std::get_if<model::Construct>(&expression.node)) {
    return std::all_of(construct->arguments.begin(), construct->arguments.end(),
                       [](const model::Argument& argument) { return is_fully_constant(*argument.value); });
  }
  return std::holds_alternative<model::Constant>(expression.node) ||
         std::holds_alternative<model::Empty>(expression.node);
}

Operand constant_operand(Unit& unit, const model::Constant& constant, const Layout& layout) {
  if (layout.kind == vm::TypeKind::real) return {ir::Type::f32, ir::no_register, vm::canonical_bits(constant.real)};
  if (layout.kind == vm::TypeKind::string) return ir::i32(unit.literal(static_cast<size_t>(constant.integer)));
  return layout.size == 8 ? ir::i64(constant.integer) : ir::i32(constant.integer);
}

std::optional<Value> constant_in_table(Unit& unit, const model::Expression& expression) {
  // A short literal of a type with a huge capacity must not make the program huge.
  constexpr size_t most_bytes_per_part = 256;
  const Layout& layout = unit.layouts.of(expression.type);
  const size_t parts = std::get<model::Construct>(expression.node).arguments.size();
  if (layout.is_small || layout.size > parts * most_bytes_per_part) return std::nullopt;

  const auto [entry, is_new] = unit.constant_offsets.try_emplace(&expression, vm::no_index);
  if (is_new && is_fully_constant(expression)) {
    std::string bytes(layout.size, '\0');
    write_out(unit, expression, bytes.data());
    entry->second = unit.catalogue.constant(bytes);
  }
  if (entry->second == vm::no_index) return std::nullopt;
  return Value{&layout, {}, {ir::Space::constant, 0, entry->second}};
}

std::optional<InitialValue> constant_initial_value(Unit& unit, const model::Expression& value) {
  if (std::holds_alternative<model::Empty>(value.node) || is_default_struct(value) ||
      unit.layouts.of(value.type).size == 0)
    return InitialValue{vm::empty_start};
  return is_fully_constant(value) ? std::optional(written_start(unit, value)) : std::nullopt;
}

int64_t count_in(const model::Construct& container, const Layout& layout) {
  return std::ssize(container.arguments) / (layout.key != nullptr ? 2 : 1);
}

uint32_t offset_in(const Layout& layout, uint32_t argument) {
  if (layout.element == nullptr) return layout.fields[argument].offset;
  if (layout.key == nullptr) return layout.element_offset + argument * layout.element->size;
  return argument % 2 == 0 ? layout.key_offset + argument / 2 * layout.key->size
                           : layout.element_offset + argument / 2 * layout.element->size;
}

void describe_world_senses(Unit& unit) {
  for (const model::Key* key : unit.program.keys) {
    if (key->kind != vm::KeyKind::world) continue;
    const InitialValue start = written_start(unit, *key->initial);
    unit.tables.world_senses.push_back({unit.key(key), start.offset, start.size});
  }
}

void describe_defaults(Unit& unit) {
  for (const model::Type* type : unit.program.declared_types) {
    for (size_t field = 0; field < type->members.size(); ++field)
      describe_default(unit, unit.layouts.of(type).row, field, type->members[field].initial);
  }
  for (const model::Event* event : unit.program.events) {
    for (size_t field = 0; field < event->fields.size(); ++field)
      describe_default(unit, unit.tables.events[unit.event(event)].fields_type, field, event->fields[field]->initial);
  }
}

}  // namespace ruse::lower
