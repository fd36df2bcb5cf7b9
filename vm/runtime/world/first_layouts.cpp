#include "vm/runtime/world/first_layouts.h"

#include "vm/core/random.h"
#include "vm/runtime/base/text_hash.h"

namespace ruse::vm {
namespace {

uint64_t hash_of_type(const Program& program, uint32_t index, bool with_names = true) {
  if (index == no_index) return 0;
  const TypeInfo& type = program.tables().types[index];
  uint64_t hash = first_random_state(static_cast<uint32_t>(type.kind), type.size);
  const auto mix = [&](uint64_t more) { hash = first_random_state(hash, more); };
  if (type.kind == TypeKind::optional || type.kind >= TypeKind::list) mix(hash_of_type(program, type.element));
  if (type.kind == TypeKind::map) mix(hash_of_type(program, type.key));
  if (type.kind != TypeKind::structure && type.kind != TypeKind::enumeration) return hash;
  for (const FieldInfo& field : program.tables().fields[type.fields]) {
    mix(field.offset);
    if (with_names) mix(hash_of(view_of(program.text(field.name))));
    if (type.kind == TypeKind::structure) mix(hash_of_type(program, field.type));
  }
  return hash;
}

}  // namespace

FirstLayouts::Row FirstLayouts::describe(const Program& program, NameKind kind, uint32_t name, uint32_t type,
                                         uint32_t result) {
  // Only keys of several modules can share a name, so anything else is known by its own name wherever it moves.
  const char* text = program.text(name);
  if (const char* dot = std::strrchr(text, '.'); dot != nullptr && kind != NameKind::key) text = dot + 1;
  const uint64_t layout =
      first_random_state(hash_of_type(program, type, kind != NameKind::external), hash_of_type(program, result));
  return {hash_of(view_of(text)) + static_cast<uint32_t>(kind), layout, program.size_of(type)};
}

size_t FirstLayouts::find(uint64_t name) const {
  const Row* row = std::partition_point(rows_.begin(), rows_.end(), [&](const Row& each) { return each.name < name; });
  return row != rows_.end() && row->name == name ? row - rows_.begin() : rows_.size();
}

const FirstLayouts::Row* FirstLayouts::find_other(const Row& now) const {
  const size_t index = find(now.name);
  return index != rows_.size() && rows_[index].layout != now.layout ? &rows_[index] : nullptr;
}

bool FirstLayouts::extend(const FirstLayouts& earlier, const Program& program) {
  const ProgramTables& tables = program.tables();
  if (!rows_.reserve(uint64_t{earlier.rows_.size()} + tables.keys.size() + tables.events.size() +
                     tables.externs.size()))
    return false;
  rows_.assign(earlier.rows_);
  const auto add = [&](const Row& row) {
    if (earlier.find(row.name) == earlier.rows_.size()) rows_.add(row);
  };
  for (const KeyInfo& key : tables.keys) {
    if (key.kind != KeyKind::timer) add(describe(program, NameKind::key, key.name, key.type));
  }
  for (const EventInfo& event : tables.events) add(describe(program, NameKind::event, event.name, event.fields_type));
  for (const ExternInfo& each : tables.externs)
    add(describe(program, NameKind::external, each.name, each.arguments_type, each.result_type));
  std::partial_sort(rows_.begin(), rows_.end(), rows_.end(),
                    [](const Row& a, const Row& b) { return a.name < b.name; });
  rows_.shrink(rows_.size());
  return true;
}

void FirstLayouts::rename(const Row& before, const Row& after) {
  const size_t index = find(after.name);
  if (index != rows_.size() && rows_[index].layout == before.layout) rows_[index] = after;
}

}  // namespace ruse::vm
