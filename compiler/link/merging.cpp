#include "compiler/link/merging.h"

#include <cassert>

namespace ruse::link {
namespace {

std::string_view text_of(const Tables& tables, const vm::StringInfo& string) {
  return {&tables.text[string.offset], string.size};
}

// What makes two types the same, in the program's rows. `type` has those already, but for its fields.
template <class StringRow, class TypeRow>
std::vector<uint32_t> identity_of(const Tables& tables, const vm::TypeInfo& type, StringRow string, TypeRow row_of) {
  std::vector<uint32_t> identity{static_cast<uint32_t>(type.kind), type.name, type.element, type.key, type.capacity};
  for (uint32_t row = type.fields.first; row < type.fields.first + type.fields.count; ++row) {
    const vm::FieldInfo& field = tables.fields[row];
    // An event's defaults are its own. A named struct's are given only with the declarations.
    const bool has_own_default = type.name == 0 && tables.field_shapes[row].start != vm::no_start;
    identity.insert(identity.end(), {string(field.name), row_of(field.type), field.offset, has_own_default ? 1U : 0U});
  }
  return identity;
}

}  // namespace

Merger::Merger(Tables& program) : program_(program) {
  strings_.reserve(program.strings.capacity());
  for (uint32_t row = 0; row < program.strings.size(); ++row)
    strings_.emplace(text_of(program, program.strings[row]), row);
  const auto same = [](uint32_t row) { return row; };
  for (uint32_t row = 0; row < program.types.size(); ++row)
    types_.emplace(identity_of(program, program.types[row], same, same), row);
  for (uint32_t row = 0; row < program.lanes.size(); ++row)
    lanes_.emplace(std::pair(program.lanes[row].key, program.lanes[row].above), row);
}

void Merger::add(const Tables& object, Relocation& to) {
  for (const vm::StringInfo& string : object.strings) to.strings.push_back(add_string(text_of(object, string)));
  for (uint32_t row = 0; row < object.literal_numbers.size(); ++row) {
    if (object.literal_numbers[row] == 0) continue;
    const uint32_t string = to.strings[row];
    if (string >= program_.literal_numbers.size()) program_.literal_numbers.resize(size_t{string} + 1);
    program_.literal_numbers[string] = object.literal_numbers[row];
  }
  for (const vm::TypeInfo& type : object.types) to.types.push_back(add_type(object, type, to));
  for (vm::LaneInfo lane : object.lanes) {
    lane.key = to.imports.keys[lane.key];
    const auto [entry, is_new] = lanes_.emplace(std::pair(lane.key, lane.above), program_.lanes.size());
    if (is_new) program_.lanes.push_back(lane);
    to.lanes.push_back(entry->second);
  }
}

uint32_t Merger::add_string(std::string_view text) {
  if (const auto found = strings_.find(text); found != strings_.end()) return found->second;
  assert(program_.text.size() + text.size() < program_.text.capacity());
  const vm::StringInfo string{static_cast<uint32_t>(program_.text.size()), static_cast<uint32_t>(text.size())};
  program_.text.insert(program_.text.end(), text.begin(), text.end());
  program_.text.push_back('\0');
  program_.strings.push_back(string);
  return strings_.emplace(text_of(program_, string), program_.strings.size() - 1).first->second;
}

uint32_t Merger::add_type(const Tables& object, vm::TypeInfo type, const Relocation& to) {
  type.name = to.strings[type.name];
  type.element = to.row(vm::Table::types, type.element);
  type.key = to.row(vm::Table::types, type.key);
  const auto string = [&](uint32_t row) { return to.strings[row]; };
  const auto row_of = [&](uint32_t row) { return to.row(vm::Table::types, row); };
  const auto [entry, is_new] = types_.emplace(identity_of(object, type, string, row_of), program_.types.size());
  if (!is_new) return entry->second;
  type.fields.first += to.first(vm::Table::fields);
  if (type.kind == vm::TypeKind::enumeration) type.key_offset += to.first(vm::Table::indices);
  program_.types.push_back(type);
  return entry->second;
}

}  // namespace ruse::link
