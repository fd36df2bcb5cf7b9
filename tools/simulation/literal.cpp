#include "tools/simulation/literal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/syntax/utf8.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

using model::Type;
using model::TypeKind;

// With the `_` that a script may have between digits.
template <class Number>
std::optional<Number> parse_digits(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return parse_number<Number>(digits);
}

std::optional<int32_t> parse_int(std::string_view text) {
  if (!text.starts_with("0x")) return parse_digits<int32_t>(text);
  std::string digits(text.substr(2));
  std::erase(digits, '_');
  uint32_t bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return static_cast<int32_t>(bits);
}

std::optional<Literal> parse_real(std::string_view text) {
  const std::optional<float> value = text.ends_with('%')
                                         ? parse_digits<float>(std::string(text.substr(0, text.size() - 1)) + "e-2")
                                         : parse_digits<float>(text);
  return value ? std::optional(Literal{.real = *value}) : std::nullopt;
}

std::optional<Literal> whole(std::optional<int64_t> value) {
  return value ? std::optional(Literal{.integer = *value}) : std::nullopt;
}

// `light`, `.light` or `Move.light`.
std::optional<Literal> parse_member(std::string_view written, const Type& type) {
  const std::string text = syntax::to_nfc(written);
  const size_t dot = text.rfind('.');
  if (dot != std::string::npos && dot != 0 && !NameMatch(text.substr(0, dot)).fits(type.full_name)) return std::nullopt;
  const auto member = std::ranges::find(type.members, text.substr(dot + 1), &model::Member::name);
  return member != type.members.end() ? whole(member->value) : std::nullopt;
}

class LiteralParser {
 public:
  explicit LiteralParser(const model::Program* script) : script_(script) {}

  Literal parse(std::string_view text, const Type& type) const {
    text = trimmed(text);
    // An enum's own member hides a constant of the same name.
    const Type& inner = type.kind == TypeKind::optional ? *type.element : type;
    const bool is_member = inner.kind == TypeKind::enumeration && parse_member(text, inner);
    std::optional<Literal> value = is_member ? std::nullopt : find_constant(text, type, script_);
    if (!value) value = spelled_out(text, type);
    if (value) return std::move(*value);
    throw Failure(fmt::format("`{}` is not a value of type `{}`{}", text, type.name, hint(text, type)));
  }

 private:
  std::optional<Literal> spelled_out(std::string_view text, const Type& type) const {
    switch (type.kind) {
      case TypeKind::boolean: return text == "true" || text == "false" ? whole(text == "true") : std::nullopt;
      case TypeKind::integer: return whole(parse_int(text));
      case TypeKind::real: return parse_real(text);
      case TypeKind::time: return whole(parse_time(text));
      case TypeKind::string: {
        const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
        return Literal{.text = std::string(is_quoted ? text.substr(1, text.size() - 2) : text)};
      }
      case TypeKind::entity: return text == "spawn" ? std::optional(Literal{}) : std::nullopt;
      case TypeKind::optional: return text == "none" ? Literal{} : Literal{.parts = {parse(text, *type.element)}};
      case TypeKind::enumeration: return parse_member(text, type);
      case TypeKind::vec3: {
        const Type real{TypeKind::real, "float"};
        std::vector<model::Member> fields;
        for (const std::string_view name : vector_fields) fields.push_back({std::string(name), &real});
        return parse_fields(text, fields);
      }
      case TypeKind::structure: return parse_fields(text, type.members);
      case TypeKind::list:
      case TypeKind::map: return parse_container(text, type);
    }
    return std::nullopt;
  }

  std::optional<Literal> parse_fields(std::string_view text, const std::vector<model::Member>& fields) const {
    const auto items = items_in(text, '(', ')');
    if (!items || items->size() != fields.size()) return std::nullopt;
    Literal value{.parts = std::vector<Literal>(fields.size())};
    std::vector<bool> is_given(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      const auto [label, rest] = split_label((*items)[i]);
      const auto named = std::ranges::find(fields, label, &model::Member::name);
      // In a string without quotes, what precedes a colon need be no label.
      const size_t field = named != fields.end() ? named - fields.begin() : i;
      if (is_given[field]) return std::nullopt;
      is_given[field] = true;
      value.parts[field] = parse(named != fields.end() ? rest : (*items)[i], *fields[field].type);
    }
    return value;
  }

  std::optional<Literal> parse_container(std::string_view text, const Type& type) const {
    const auto items = items_in(text, '[', ']');
    if (!items || items->size() > type.capacity) return std::nullopt;
    Literal value;
    for (std::string_view item : *items) {
      if (type.kind == TypeKind::map) {
        const size_t colon = item.find(':');
        if (colon == std::string_view::npos) return std::nullopt;
        value.parts.push_back(parse(item.substr(0, colon), *type.key));
        item.remove_prefix(colon + 1);
      }
      value.parts.push_back(parse(item, *type.element));
    }
    return value;
  }

  std::string hint(std::string_view text, const Type& type) const {
    std::vector<std::string> constants;
    for (size_t i = 0; script_ != nullptr && is_dotted_name(text) && i < script_->constants.size(); ++i) {
      const auto& [name, value] = script_->constants[i];
      if (literal_of(*value, type, *script_)) constants.push_back(name.substr(name.rfind('.') + 1));
    }
    if (std::string near = suggestion(text, constants); !near.empty()) return near;
    std::string names;
    for (const model::Member& member : type.members) names += (names.empty() ? "" : ", ") + member.name;
    switch (type.kind) {
      case TypeKind::boolean: return "; write true or false";
      case TypeKind::time: return "; write it with its unit, as in 250ms or 1.5s";
      case TypeKind::vec3: return "; write it as vec3(1, 0, 2)";
      case TypeKind::entity: return "; write `spawn` for a new one";
      case TypeKind::enumeration: return ", which has " + names;
      case TypeKind::structure: return fmt::format("; write it as {}({})", type.name, names);
      case TypeKind::list: return "; write it as [a, b]";
      case TypeKind::map: return "; write it as [key: value, key: value]";
      default: return "";
    }
  }

  const model::Program* script_;
};

}  // namespace

std::optional<ruse_time> parse_time(std::string_view text) {
  constexpr std::pair<std::string_view, ruse_time> units[] = {
      {"ms", RUSE_MILLISECOND}, {"s", RUSE_SECOND}, {"min", 60 * RUSE_SECOND}};
  for (const auto& [suffix, unit] : units) {
    if (!text.ends_with(suffix)) continue;
    const std::optional<double> count = parse_digits<double>(text.substr(0, text.size() - suffix.size()));
    constexpr double longest = 0x1p62;
    if (!count || std::abs(*count * static_cast<double>(unit)) > longest) break;
    return std::llround(*count * static_cast<double>(unit));
  }
  return std::nullopt;
}

Literal parse_literal(std::string_view text, const Type& type, const model::Program* script) {
  return LiteralParser(script).parse(text, type);
}

}  // namespace ruse::tools
