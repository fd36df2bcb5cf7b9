#include "vm/runtime/reload/conversion.h"

#include "vm/runtime/state/scrub.h"

namespace ruse::vm {
namespace {

uint8_t* part_of(uint8_t* result, uint32_t offset) { return result != nullptr ? result + offset : nullptr; }

}  // namespace

bool Conversion::prepare() {
  if (!names_.fill(old_.strings.size())) return false;
  uint64_t count = from_.strings.rows.size(), size = from_.strings.text.size();
  for (uint32_t string = 0; string < names_.size(); ++string) {
    names_[string] = to_.program.find_string(from_.program.strings()[string]);
    if (string >= from_.program.literal_count() || names_[string] < to_.program.literal_count()) continue;
    ++count;
    size += old_.strings[string].size;
  }
  return to_.strings.reserve_more(count, size);
}

bool Conversion::is_same_type(uint32_t old_type, uint32_t new_type) const {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  const bool is_named = before.kind == TypeKind::enumeration || before.kind == TypeKind::structure;
  if (before.kind != after.kind || (is_named && name(before.name) != after.name)) return false;
  switch (before.kind) {
    case TypeKind::map: return is_same_type(before.key, after.key) && is_same_type(before.element, after.element);
    case TypeKind::list:
    case TypeKind::optional: return is_same_type(before.element, after.element);
    case TypeKind::structure: {
      const View<FieldInfo> fields = new_.fields[after.fields];
      for (uint32_t index = 0; index < before.fields.count; ++index) {
        const FieldInfo& field = old_.fields[before.fields.first + index];
        const uint32_t twin = find(fields, field.name, index);
        if (twin == no_index || !is_same_type(field.type, fields[twin].type)) return false;
      }
      return before.fields.count == after.fields.count;
    }
    default: return true;
  }
}

bool Conversion::try_convert(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) {
  if (!is_same_type(old_type, new_type) || !fits(old_type, value, new_type)) return false;
  convert(old_type, value, new_type, result);
  return true;
}

bool Conversion::carry(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  switch (before.kind) {
    case TypeKind::string:
      if (result != nullptr) store(result, convert_string(load<ruse_string>(value)));
      return true;
    case TypeKind::enumeration: return carry_member(before, value, after, result);
    case TypeKind::structure: return carry_fields(before, value, after, result);
    case TypeKind::list:
    case TypeKind::map: return carry_items(before, value, after, result);
    case TypeKind::optional:
      if (is_optional_entity(old_, before)) break;
      if (value[before.element_offset] == 0) return true;
      if (result != nullptr) result[after.element_offset] = 1;
      return carry(before.element, value, after.element, result);
    default: break;
  }
  if (result != nullptr) std::memcpy(result, value, after.size);
  return true;
}

bool Conversion::carry_member(const TypeInfo& before, const uint8_t* value, const TypeInfo& after,
                              uint8_t* result) const {
  const View<FieldInfo> members = new_.fields[after.fields];
  // A local that is not set yet may hold a number that is no member at all.
  const FieldInfo* member = find_member(old_, before, load<uint32_t>(value));
  const uint32_t twin = member != nullptr ? find(members, member->name, member->offset) : 0;
  if (result != nullptr) store(result, members[twin != no_index ? twin : 0].offset);
  return twin != no_index;
}

bool Conversion::carry_fields(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result) {
  const View<FieldInfo> fields = new_.fields[after.fields];
  bool whole = true;
  for (uint32_t index = 0; index < before.fields.count; ++index) {
    const FieldInfo& field = old_.fields[before.fields.first + index];
    const FieldInfo& twin = fields[find(fields, field.name, index)];
    whole &= carry(field.type, value + field.offset, twin.type, part_of(result, twin.offset));
  }
  return whole;
}

bool Conversion::carry_items(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result) {
  const uint32_t count = std::min(item_count(before, value), after.capacity);
  const auto carry_column = [&](uint32_t old_type, uint32_t old_offset, uint32_t new_type, uint32_t new_offset) {
    bool whole = true;
    for (uint32_t index = 0; index < count; ++index) {
      whole &= carry(old_type, value + old_offset + index * old_.types[old_type].size, new_type,
                     part_of(result, new_offset + index * new_.types[new_type].size));
    }
    return whole;
  };
  if (result != nullptr) store(result, count);
  const bool keys_fit =
      before.kind != TypeKind::map || carry_column(before.key, before.key_offset, after.key, after.key_offset);
  const bool items_fit = carry_column(before.element, before.element_offset, after.element, after.element_offset);
  return keys_fit && items_fit && count == item_count(before, value);
}

}  // namespace ruse::vm
