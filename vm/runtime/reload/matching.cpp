#include "vm/runtime/reload/matching.h"

#include "vm/format/short_names.h"

namespace ruse::vm {
namespace {

template <class Row>
bool is_timer(const Row& row) {
  if constexpr (std::is_same_v<Row, KeyInfo>) return row.kind == KeyKind::timer;
  return false;
}

}  // namespace

Matching::Matching(const Program& from, const Program& to, const ruse_allocator& memory, bool is_version_1)
    : allocator(memory),
      as_version_1(is_version_1),
      programs_{&from, &to},
      renames_{{from, memory}, {to, memory}},
      fields_{KeyIndex(memory), KeyIndex(memory)} {}

template <class Row>
bool Matching::pair_rows(Pairing& pairing, View<Row> ProgramTables::* rows, Array<uint32_t>& counterparts) {
  if (!pairing.begin((tables(old_side).*rows).size(), (tables(new_side).*rows).size())) return false;
  pair_by_name(pairing, [&](Side side, uint32_t index) {
    const Row& row = (tables(side).*rows)[index];
    return Name{name_kind(row), row.name, is_timer(row),
                side == new_side && !is_of_others_.empty() && is_of_others_[index] != 0};
  });
  return append_all(counterparts, pairing.counterparts(old_side));
}

// A sense is part of the one vocabulary, so it has no namesakes.
bool Matching::find_keys_of_others() {
  const ProgramTables& all = tables(new_side);
  if (!program(old_side).is_slice) return true;
  if (!is_of_others_.fill(all.keys.size())) return false;
  for (uint32_t key = 0; key < all.keys.size(); ++key) {
    const KeyKind kind = all.keys[key].kind;
    is_of_others_[key] = program(new_side).is_carried_by_any(key) && lies_in_agent(kind) && kind != KeyKind::sense;
  }
  for (const uint32_t type : types_) {
    if (type == no_index) continue;
    for (const CarriedKey& carried : all.carried_keys[all.agents[type].keys]) is_of_others_[carried.key] = 0;
  }
  return true;
}

bool Matching::prepare() {
  if (!strings_.fill(tables(old_side).strings.size())) return false;
  for (uint32_t string = 0; string < strings_.size(); ++string)
    strings_[string] = program(new_side).find_string(program(old_side).strings()[string]);
  Pairing pairing(allocator);
  return renames_[old_side].prepare() && renames_[new_side].prepare() && index_fields(new_side) &&
         (renames_[new_side].empty() || index_fields(old_side)) && pair_rows(pairing, &ProgramTables::agents, types_) &&
         pair_rows(pairing, &ProgramTables::events, events_) && pair_rows(pairing, &ProgramTables::externs, externs_) &&
         find_keys_of_others() && pair_rows(pairing, &ProgramTables::keys, keys_) &&
         append_all(old_keys_, pairing.counterparts(new_side));
}

bool Matching::uses(NamePass pass) const {
  if (pass == NamePass::short_name) return has_version_1();
  if (pass == NamePass::renamed || pass == NamePass::renamed_and_moved) return !renames_[new_side].empty();
  return !as_version_1 && (pass != NamePass::undone || !renames_[old_side].empty());
}

uint64_t Matching::key_of(NamePass pass, Side side, const Name& name) const {
  if (name.string == no_index || (name.is_of_others && pass >= NamePass::renamed_and_moved)) return Pairing::no_key;
  SpellingRules spelling{.without_modules = pass >= NamePass::renamed_and_moved};
  if (side == old_side && (pass == NamePass::renamed || pass == NamePass::renamed_and_moved))
    spelling.renames = &renames_[new_side];
  if (side == new_side && pass == NamePass::undone) spelling.renames = &renames_[old_side];
  const uint32_t string = pass == NamePass::short_name ? short_name(tables(side), name.kind, name.string) : name.string;
  return mix(spell(name.is_timer ? NameKind::behaviour : name.kind, program(side).strings()[string], spelling),
             name.is_timer ? 1 : 0);
}

bool Matching::index_fields(Side side) {
  const ProgramTables& all = tables(side);
  for (uint32_t type = 0; type < all.types.size(); ++type) {
    const View<FieldInfo> fields = all.fields[all.types[type].fields];
    for (uint32_t field = 0; field < fields.size(); ++field) {
      if (!fields_[side].add(uint64_t{type} << 32 | fields[field].name, field)) return false;
    }
  }
  fields_[side].sort();
  return true;
}

uint32_t Matching::find_field(Side side, uint32_t type, uint32_t name) const {
  return fields_[side].find(uint64_t{type} << 32 | name);
}

uint32_t Matching::new_field(uint32_t old_type, uint32_t field, uint32_t new_type, uint32_t owner) const {
  const TypeInfo& after = tables(new_side).types[new_type];
  const uint32_t old_name = tables(old_side).fields[tables(old_side).types[old_type].fields][field].name;
  const uint32_t name = new_string(old_name);
  if (field < after.fields.count && tables(new_side).fields[after.fields][field].name == name) return field;
  if (const uint32_t found = find_field(new_side, new_type, name); found != no_index) return found;

  const NameKind kind = after.kind == TypeKind::enumeration ? NameKind::member : NameKind::field;
  const uint32_t renamed = renames_[new_side].of_part(kind, owner, program(old_side).strings()[old_name]);
  if (renamed == no_index) return no_index;
  // An old one that has the new name already comes first.
  const uint32_t namesake = program(old_side).find_string(program(new_side).strings()[renamed]);
  return find_field(old_side, old_type, namesake) == no_index ? find_field(new_side, new_type, renamed) : no_index;
}

}  // namespace ruse::vm
