#include "vm/runtime/reload/conversion.h"

#include "vm/format/short_names.h"
#include "vm/runtime/state/scrub.h"

namespace ruse::vm {
namespace {

uint8_t* part_of(uint8_t* result, uint32_t offset) { return result != nullptr ? result + offset : nullptr; }

Loss carry_int_to_float(int32_t number, uint8_t* result) {
  const auto real = static_cast<float>(number);
  if (result != nullptr) store(result, real);
  return static_cast<int64_t>(real) == number ? Loss::none : Loss::fields;
}

// Only a whole number comes over.
Loss carry_float_to_int(float real, uint8_t* result) {
  constexpr float limit = 2147483648.0F;
  const int32_t number = real >= -limit && real < limit ? static_cast<int32_t>(real) : 0;
  if (result != nullptr) store(result, number);
  return static_cast<float>(number) == real ? Loss::none : Loss::value;
}

}  // namespace

bool Conversion::prepare() {
  uint64_t count = from_.strings.count(), size = from_.strings.text_size();
  for (uint32_t string = 0; string < old_.strings.size(); ++string) {
    if (!from_.program.is_literal(string) || to_.program.is_literal(matching_.new_string(string))) continue;
    ++count;
    size += old_.strings[string].size;
  }
  return to_.strings.reserve_more(count, size);
}

// Version 1 carried a value whole or not at all, and only between types that are spelled alike but for capacities, the
// order of fields, and an enum's members.
bool Conversion::is_same_type(uint32_t old_type, uint32_t new_type) const {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  const bool is_named = before.kind == TypeKind::enumeration || before.kind == TypeKind::structure;
  if (before.kind != after.kind ||
      (is_named && matching_.new_string(short_name(old_, before)) != short_name(new_, after))) {
    return false;
  }
  if (before.kind == TypeKind::map && !is_same_type(before.key, after.key)) return false;
  if (before.kind == TypeKind::optional || before.kind >= TypeKind::list)
    return is_same_type(before.element, after.element);
  if (before.kind != TypeKind::structure) return true;
  for (uint32_t field = 0; field < before.fields.count; ++field) {
    const uint32_t counterpart = matching_.new_field(old_type, field, new_type, after.name);
    if (counterpart == no_index ||
        !is_same_type(old_.fields[before.fields][field].type, new_.fields[after.fields][counterpart].type))
      return false;
  }
  return before.fields.count == after.fields.count;
}

Loss Conversion::loss_of(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint32_t event) {
  const Loss loss = carry(old_type, value, new_type, nullptr, event);
  return matching_.as_version_1 && (loss != Loss::none || !is_same_type(old_type, new_type)) ? Loss::type : loss;
}

Loss Conversion::convert(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result, uint32_t event) {
  const Loss loss = loss_of(old_type, value, new_type, event);
  if (!has_result(loss)) return loss;
  clear(new_type, result);
  return carry(old_type, value, new_type, result, event);
}

bool Conversion::becomes(uint32_t old_type, const uint8_t* value, uint32_t new_type, const uint8_t* result,
                         uint8_t* scratch) {
  adds_strings_ = false;
  const Loss loss = convert(old_type, value, new_type, scratch);
  adds_strings_ = true;
  return has_result(loss) && std::memcmp(scratch, result, new_.types[new_type].size) == 0;
}

ruse_string Conversion::convert_string(ruse_string string) {
  const View<char> text = from_.strings.text_of(from_.program, string);
  if (adds_strings_) return to_.strings.intern(to_.program, text);
  return to_.strings.find(to_.program, text, string) ? string : no_index;
}

void Conversion::clear(uint32_t new_type, uint8_t* result) const {
  if (result != nullptr) std::memset(result, 0, new_.types[new_type].size);
}

// Bytecode of version 1 has no defaults.
bool Conversion::has_start(uint32_t field) const {
  return new_.field_shapes.empty() ? new_.fields[field].role == FieldRole::stamp
                                   : new_.field_shapes[field].start != no_start;
}

void Conversion::write_start(uint32_t field, uint8_t* result) const {
  if (result == nullptr) return;
  const TypeInfo& type = new_.types[new_.fields[field].type];
  const FieldShape shape = new_.field_shapes.empty() ? FieldShape{} : new_.field_shapes[field];
  std::memset(result, 0, type.size);
  if (shape.start < empty_start) return copy_bytes(result, new_.constants.data() + shape.start, shape.start_size);
  if (type.kind == TypeKind::enumeration) store(result, new_.fields[type.fields.first].offset);
  if (type.kind != TypeKind::structure) return;
  for (uint32_t part = type.fields.first; part < type.fields.first + type.fields.count; ++part)
    write_start(part, result + new_.fields[part].offset);
}

Loss Conversion::carry(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result, uint32_t event) {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  if (before.kind == TypeKind::optional || after.kind == TypeKind::optional)
    return carry_optional(old_type, value, new_type, result);
  if (before.kind == TypeKind::integer && after.kind == TypeKind::real)
    return carry_int_to_float(load<int32_t>(value), result);
  if (before.kind == TypeKind::real && after.kind == TypeKind::integer)
    return carry_float_to_int(load<float>(value), result);
  if (before.kind != after.kind) return Loss::type;
  switch (before.kind) {
    case TypeKind::enumeration: return carry_member(old_type, value, new_type, result);
    case TypeKind::structure: return carry_fields(old_type, value, new_type, result, event);
    case TypeKind::list:
    case TypeKind::map: return carry_items(before, value, after, result);
    default: break;
  }
  if (result == nullptr) return Loss::none;
  if (before.kind == TypeKind::string) {
    store(result, convert_string(load<ruse_string>(value)));
  } else {
    std::memcpy(result, value, after.size);
  }
  return Loss::none;
}

// Either type, or both, may be the optional one.
Loss Conversion::carry_optional(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  const bool was_optional = before.kind == TypeKind::optional, is_optional = after.kind == TypeKind::optional;
  if (was_optional && (is_optional_entity(old_, before) ? load<ruse_entity>(value) == RUSE_NO_ENTITY
                                                        : value[before.element_offset] == 0)) {
    return is_optional ? Loss::none : Loss::value;
  }
  const Loss loss =
      carry(was_optional ? before.element : old_type, value, is_optional ? after.element : new_type, result);
  if (!is_optional) return loss;
  if (loss == Loss::value) {
    clear(new_type, result);
    return Loss::items;
  }
  if (result != nullptr && !is_optional_entity(new_, after)) result[after.element_offset] = 1;
  return loss;
}

Loss Conversion::carry_member(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) const {
  const TypeInfo& before = old_.types[old_type];
  const TypeInfo& after = new_.types[new_type];
  // A local that is not set yet may hold a number that is no member at all.
  uint32_t counterpart = 0;
  if (const FieldInfo* member = find_member(old_, before, load<uint32_t>(value))) {
    const auto index = static_cast<uint32_t>(member - old_.fields[before.fields].data());
    counterpart = matching_.new_field(old_type, index, new_type, after.name);
  }
  if (counterpart == no_index) return Loss::value;
  if (result != nullptr) store(result, new_.fields[after.fields][counterpart].offset);
  return Loss::none;
}

Loss Conversion::carry_fields(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result,
                              uint32_t event) {
  const View<FieldInfo> fields = old_.fields[old_.types[old_type].fields];
  const TypeInfo& after = new_.types[new_type];
  const uint32_t owner = event != no_index ? new_.events[event].name : after.name;
  uint32_t missing = 0, carried = 0;
  for (uint32_t row = after.fields.first; row < after.fields.first + after.fields.count; ++row) {
    write_start(row, part_of(result, new_.fields[row].offset));
    missing += has_start(row) ? 0 : 1;
  }
  Loss worst = Loss::none;
  for (uint32_t index = 0; index < fields.size(); ++index) {
    const uint32_t counterpart = matching_.new_field(old_type, index, new_type, owner);
    Loss loss = Loss::type;
    if (counterpart != no_index) {
      const uint32_t row = after.fields.first + counterpart;
      uint8_t* part = part_of(result, new_.fields[row].offset);
      clear(new_.fields[row].type, part);
      loss = carry(fields[index].type, value + fields[index].offset, new_.fields[row].type, part);
      if (!has_result(loss)) write_start(row, part);
      if (has_result(loss) && !has_start(row)) --missing;
    }
    carried += loss != Loss::type ? 1 : 0;
    worst = std::max(worst, loss == Loss::type ? Loss::fields : std::min(loss, Loss::member));
  }
  const bool is_unrelated = carried == 0 && !fields.empty() && after.fields.count != 0;
  return missing != 0 || is_unrelated ? Loss::type : worst;
}

Loss Conversion::carry_items(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result) {
  const bool is_map = before.kind == TypeKind::map;
  const uint32_t count = item_count(before, value);
  const auto carry_item = [&](uint32_t index, uint32_t place, uint8_t* into) {
    const Loss key_loss = !is_map
                              ? Loss::none
                              : carry(before.key, value + before.key_offset + index * old_.types[before.key].size,
                                      after.key, part_of(into, after.key_offset + place * new_.types[after.key].size));
    const Loss loss =
        carry(before.element, value + before.element_offset + index * old_.types[before.element].size, after.element,
              part_of(into, after.element_offset + place * new_.types[after.element].size));
    // Keys that have lost anything could come out equal.
    return std::max(loss, key_loss == Loss::none ? key_loss : std::max(key_loss, Loss::value));
  };
  Loss worst = Loss::none;
  uint32_t kept = 0;
  for (uint32_t index = 0; index < count && kept < after.capacity; ++index) {
    const Loss loss = carry_item(index, kept, result);
    if (loss == Loss::type) return loss;
    if (loss <= Loss::items) {
      worst = std::max(worst, loss);
      ++kept;
      continue;
    }
    clear(after.element, part_of(result, after.element_offset + kept * new_.types[after.element].size));
    if (is_map) clear(after.key, part_of(result, after.key_offset + kept * new_.types[after.key].size));
  }
  if (result != nullptr) store(result, kept);
  return kept == count ? worst : Loss::items;
}

}  // namespace ruse::vm
