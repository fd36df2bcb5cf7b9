#include <fmt/core.h>

#include <cmath>

#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// With the `_` that a script may have between digits.
template <class Number>
std::optional<Number> parse_literal(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return parse_number<Number>(digits);
}

std::optional<int32_t> parse_int(std::string_view text) {
  if (!text.starts_with("0x")) return parse_literal<int32_t>(text);
  std::string digits(text.substr(2));
  std::erase(digits, '_');
  uint32_t bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return static_cast<int32_t>(bits);
}

std::optional<float> parse_float(std::string_view text) {
  if (!text.ends_with('%')) return parse_literal<float>(text);
  return parse_literal<float>(std::string(text.substr(0, text.size() - 1)) + "e-2");
}

// What the commas separate between the first `open` and the last character, which closes it.
std::optional<std::vector<std::string_view>> items_in(std::string_view text, char open, char close) {
  const size_t first = text.find(open);
  if (first == std::string_view::npos || !text.ends_with(close)) return std::nullopt;
  text = trimmed(text.substr(first + 1, text.size() - first - 2));
  std::vector<std::string_view> items;
  int depth = 0;
  bool is_quoted = false;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (text[i] == '(' || text[i] == '[') ++depth;
    if (text[i] == ')' || text[i] == ']') --depth;
    if (text[i] != ',' || depth != 0) continue;
    items.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  if (!text.empty()) items.push_back(text.substr(start));
  return items;
}

class ValueParser {
 public:
  explicit ValueParser(ruse_world* world) : world_(world), tables_(vm::image_of(ruse_world_program(world)).tables) {}

  // `value` starts as zeros.
  void parse(ruse_type type, std::string_view text, uint8_t* value) {
    if (try_parse(tables_.types[type], trimmed(text), value)) return;
    throw Failure(fmt::format("`{}` is not a value of type `{}`{}", trimmed(text),
                              text_from(ruse_type_format, ruse_world_program(world_), type),
                              hint(tables_.types[type])));
  }

 private:
  template <class T>
  static bool store(std::optional<T> parsed, uint8_t* value) {
    if (parsed) std::memcpy(value, &*parsed, sizeof(T));
    return parsed.has_value();
  }

  bool try_parse(const vm::TypeInfo& type, std::string_view text, uint8_t* value) {
    switch (type.kind) {
      case vm::TypeKind::boolean: *value = text == "true"; return text == "true" || text == "false";
      case vm::TypeKind::integer: return store(parse_int(text), value);
      case vm::TypeKind::real: return store(parse_float(text), value);
      case vm::TypeKind::time: return store(parse_time(text), value);
      case vm::TypeKind::vec3: return parse_vector(text, value);
      case vm::TypeKind::string: return store(intern(text), value);
      case vm::TypeKind::entity: return text == "spawn" && store(spawn(), value);
      case vm::TypeKind::optional: return parse_optional(type, text, value);
      case vm::TypeKind::enumeration: return store(find_member(type, text), value);
      case vm::TypeKind::structure: return parse_structure(type, text, value);
      case vm::TypeKind::list:
      case vm::TypeKind::map: return parse_container(type, text, value);
    }
    return false;
  }

  static bool parse_vector(std::string_view text, uint8_t* value) {
    const auto items = items_in(text, '(', ')');
    if (!items || items->size() != 3) return false;
    for (size_t i = 0; i < 3; ++i) {
      if (!store(parse_float(trimmed((*items)[i])), value + i * sizeof(float))) return false;
    }
    return true;
  }

  std::optional<ruse_string> intern(std::string_view text) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    ruse_string string = 0;
    if (ruse_string_intern(world_, std::string(text).c_str(), &string) != RUSE_OK) return std::nullopt;
    return string;
  }

  std::optional<ruse_entity> spawn() {
    ruse_entity entity = RUSE_NO_ENTITY;
    if (ruse_entity_spawn(world_, &entity) != RUSE_OK) return std::nullopt;
    return entity;
  }

  bool parse_optional(const vm::TypeInfo& type, std::string_view text, uint8_t* value) {
    if (text == "none") return true;
    parse(type.element, text, value);
    if (tables_.types[type.element].kind != vm::TypeKind::entity) value[type.element_offset] = 1;
    return true;
  }

  std::optional<uint32_t> find_member(const vm::TypeInfo& type, std::string_view text) const {
    text.remove_prefix(text.rfind('.') + 1);
    for (const vm::FieldInfo& member : tables_.fields[type.fields]) {
      if (text == text_of(tables_, member.name)) return member.offset;
    }
    return std::nullopt;
  }

  bool parse_structure(const vm::TypeInfo& type, std::string_view text, uint8_t* value) {
    const auto items = items_in(text, '(', ')');
    const vm::View<vm::FieldInfo> fields = tables_.fields[type.fields];
    if (!items || items->size() != fields.size()) return false;
    for (uint32_t i = 0; i < fields.size(); ++i) {
      std::string_view item = trimmed((*items)[i]);
      const std::string label = std::string(text_of(tables_, fields[i].name)) + ':';
      if (item.starts_with(label)) item.remove_prefix(label.size());
      parse(fields[i].type, item, value + fields[i].offset);
    }
    return true;
  }

  bool parse_container(const vm::TypeInfo& type, std::string_view text, uint8_t* value) {
    const auto items = items_in(text, '[', ']');
    if (!items || items->size() > type.capacity) return false;
    for (size_t i = 0; i < items->size(); ++i) {
      std::string_view item = (*items)[i];
      if (type.kind == vm::TypeKind::map) {
        const size_t colon = item.find(':');
        if (colon == std::string_view::npos) return false;
        parse(type.key, item.substr(0, colon), value + type.key_offset + i * tables_.types[type.key].size);
        item.remove_prefix(colon + 1);
      }
      parse(type.element, item, value + type.element_offset + i * tables_.types[type.element].size);
    }
    return store(std::optional(static_cast<int32_t>(items->size())), value);
  }

  std::string hint(const vm::TypeInfo& type) const {
    std::string names;
    for (const vm::FieldInfo& field : tables_.fields[type.fields]) {
      names += fmt::format("{}{}", names.empty() ? "" : ", ", text_of(tables_, field.name));
    }
    switch (type.kind) {
      case vm::TypeKind::boolean: return "; write true or false";
      case vm::TypeKind::time: return "; write it with its unit, as in 250ms or 1.5s";
      case vm::TypeKind::vec3: return "; write it as vec3(1, 0, 2)";
      case vm::TypeKind::entity: return "; write `spawn` for a new one";
      case vm::TypeKind::enumeration: return ", which has " + names;
      case vm::TypeKind::structure: return fmt::format("; write it as {}({})", text_of(tables_, type.name), names);
      case vm::TypeKind::list: return "; write it as [a, b]";
      case vm::TypeKind::map: return "; write it as [key: value, key: value]";
      default: return "";
    }
  }

  ruse_world* world_;
  const Tables& tables_;
};

}  // namespace

std::optional<ruse_time> parse_time(std::string_view text) {
  constexpr std::pair<std::string_view, ruse_time> units[] = {
      {"ms", RUSE_MILLISECOND}, {"s", RUSE_SECOND}, {"min", 60 * RUSE_SECOND}};
  for (const auto& [suffix, unit] : units) {
    if (!text.ends_with(suffix)) continue;
    const std::optional<double> count = parse_literal<double>(text.substr(0, text.size() - suffix.size()));
    constexpr double longest = 0x1p62;
    if (!count || std::abs(*count * static_cast<double>(unit)) > longest) break;
    return std::llround(*count * static_cast<double>(unit));
  }
  return std::nullopt;
}

std::vector<uint8_t> parse_value_for(const std::string& name, ruse_world* world, ruse_type type,
                                     std::string_view text) {
  std::vector<uint8_t> value(vm::image_of(ruse_world_program(world)).tables.types[type].size);
  try {
    ValueParser(world).parse(type, text, value.data());
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot set `{}`: {}", name, failure.what()));
  }
  return value;
}

}  // namespace ruse::tools
