#include "compiler/literal/literal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "compiler/syntax/floats.h"
#include "compiler/syntax/text.h"
#include "compiler/syntax/utf8.h"
#include "vm/format/tails.h"

namespace ruse::literal {
namespace {

using model::Type;
using model::TypeKind;

// A script may have a `_` between digits.
std::string digits_of(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return digits;
}

template <class Integer>
std::optional<Literal> parse_digits(std::string_view text, int base) {
  const std::string digits = digits_of(text);
  Integer value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return Literal{.integer = static_cast<int32_t>(value)};
}

std::optional<Literal> parse_int(std::string_view text) {
  return text.starts_with("0x") ? parse_digits<uint32_t>(text.substr(2), 16) : parse_digits<int32_t>(text, 10);
}

std::optional<Literal> parse_real(std::string_view text) {
  std::string digits = digits_of(text);
  if (digits.ends_with('%')) digits.replace(digits.size() - 1, 1, "e-2");
  const std::optional<float> value = syntax::parse_float<float>(digits);
  return value ? std::optional(Literal{.real = *value}) : std::nullopt;
}

std::optional<Literal> whole(std::optional<int64_t> value) {
  return value ? std::optional(Literal{.integer = *value}) : std::nullopt;
}

bool names_type(std::string_view name, const Type& type) {
  return vm::fit(type.full_name.c_str(), syntax::to_nfc(name).c_str()) != 0;
}

std::optional<size_t> member_called(std::string_view name, const std::vector<model::Member>& members) {
  const auto member = std::ranges::find(members, syntax::to_nfc(name), &model::Member::name);
  return member != members.end() ? std::optional<size_t>(member - members.begin()) : std::nullopt;
}

// Two values of one type have the same text only if they are equal.
std::string identity_of(const Literal& value) {
  // Adding zero makes the two zeros of a float one.
  std::string text = fmt::format("{} {} {}:{}(", value.integer, value.real + 0.0F, value.text.size(), value.text);
  for (const Literal& part : value.parts) text += identity_of(part);
  return text + ')';
}

class Reader {
 public:
  Reader(Scope& scope, Problem& problem) : scope_(scope), problem_(problem) {}

  // The problem that it leaves is that of the innermost part which is wrong.
  std::optional<Literal> read(std::string_view text, const Type& type) {
    text = syntax::trimmed(text);
    const Type& inner = type.kind == TypeKind::optional ? *type.element : type;
    // An enum's own member hides a constant of the same name.
    std::optional<Literal> value = inner.kind == TypeKind::enumeration ? read_member(text, inner) : std::nullopt;
    if (value) return &inner == &type ? value : Literal{.parts = {*value}};
    value = read_constant(text, type, scope_, problem_);
    if (!value && problem_.message.empty()) value = spelled_out(text, type);
    if (!value && problem_.message.empty()) explain(text, type);
    return value;
  }

 private:
  std::optional<Literal> spelled_out(std::string_view text, const Type& type) {
    switch (type.kind) {
      case TypeKind::boolean: return text == "true" || text == "false" ? whole(text == "true") : std::nullopt;
      case TypeKind::integer: return parse_int(text);
      case TypeKind::real: return parse_real(text);
      case TypeKind::time: return whole(parse_time(text));
      case TypeKind::string: {
        const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
        return Literal{.text = std::string(is_quoted ? text.substr(1, text.size() - 2) : text)};
      }
      case TypeKind::entity: return text == "spawn" ? std::optional(Literal{}) : std::nullopt;
      case TypeKind::optional: {
        if (text == "none") return Literal{};
        const std::optional<Literal> value = read(text, *type.element);
        return value ? std::optional(Literal{.parts = {*value}}) : std::nullopt;
      }
      case TypeKind::enumeration: return std::nullopt;
      case TypeKind::vec3: {
        const Type real{TypeKind::real, "float"};
        return read_fields(text, type, {{"x", &real}, {"y", &real}, {"z", &real}});
      }
      case TypeKind::structure: return read_fields(text, type, type.members);
      case TypeKind::list:
      case TypeKind::map: return read_container(text, type);
    }
    return std::nullopt;
  }

  // `light`, `.light` or `Move.light`.
  std::optional<Literal> read_member(std::string_view text, const Type& type) {
    const size_t dot = text.rfind('.');
    const std::string_view owner = text.substr(0, dot == std::string_view::npos ? 0 : dot);
    const std::string_view name = text.substr(dot + 1);
    const std::optional<size_t> index = member_called(name, type.members);
    if (!index || (!owner.empty() && !names_type(owner, type))) return std::nullopt;
    if (!owner.empty()) scope_.use_type(owner, type);
    scope_.use_member(name, type, *index);
    return whole(type.members[*index].value);
  }

  std::optional<Literal> read_fields(std::string_view text, const Type& type,
                                     const std::vector<model::Member>& fields) {
    const auto items = syntax::items_in(text, '(', ')');
    const std::string_view name = syntax::trimmed(text.substr(0, text.find('(')));
    if (!items || items->size() != fields.size() || (!name.empty() && !names_type(name, type))) return std::nullopt;
    if (!name.empty()) scope_.use_type(name, type);
    Literal value{.parts = std::vector<Literal>(fields.size())};
    std::vector<bool> is_given(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      const auto [label, rest] = syntax::split_label((*items)[i]);
      // In a string without quotes, what precedes a colon need be no label.
      const std::optional<size_t> named = member_called(label, fields);
      const size_t field = named.value_or(i);
      if (is_given[field]) return std::nullopt;
      is_given[field] = true;
      if (named) scope_.use_member(label, type, field);
      std::optional<Literal> part = read(named ? rest : (*items)[i], *fields[field].type);
      if (!part) return std::nullopt;
      value.parts[field] = std::move(*part);
    }
    return value;
  }

  std::optional<Literal> read_container(std::string_view text, const Type& type) {
    const auto items = syntax::items_in(text, '[', ']');
    if (!items || !text.starts_with('[') || items->size() > type.capacity) return std::nullopt;
    Literal value;
    const auto add = [&](std::string_view part, const Type& part_type) {
      std::optional<Literal> read_part = read(part, part_type);
      if (read_part) value.parts.push_back(std::move(*read_part));
      return read_part.has_value();
    };
    std::set<std::string> keys;
    for (std::string_view item : *items) {
      if (type.kind == TypeKind::map) {
        const size_t colon = item.find(':');
        const std::string_view key = item.substr(0, colon);
        if (colon == std::string_view::npos || !add(key, *type.key)) return std::nullopt;
        // Each `spawn` is another entity.
        if (type.key->kind != TypeKind::entity && !keys.insert(identity_of(value.parts.back())).second) {
          problem_ = {fmt::format("this map has the key `{}` twice", syntax::trimmed(key)), "keep one of them"};
          return std::nullopt;
        }
        item.remove_prefix(colon + 1);
      }
      if (!add(item, *type.element)) return std::nullopt;
    }
    return value;
  }

  void explain(std::string_view text, const Type& type) {
    problem_.message = fmt::format("`{}` is not a value of type `{}`", text, type.name);
    std::string names;
    for (const model::Member& member : type.members) names += (names.empty() ? "" : ", ") + member.name;
    if (const std::string near = is_dotted_name(text) ? scope_.near_constant(text, type) : ""; !near.empty()) {
      problem_.help = fmt::format("did you mean `{}`?", near);
      return;
    }
    switch (type.kind) {
      case TypeKind::boolean: problem_.help = "write true or false"; break;
      case TypeKind::time: problem_.help = "write it with its unit, as in 250ms or 1.5s"; break;
      case TypeKind::vec3: problem_.help = "write it as vec3(1, 0, 2)"; break;
      case TypeKind::entity: problem_.help = "write `spawn` for a new one"; break;
      case TypeKind::enumeration: problem_.message += ", which has " + names; break;
      case TypeKind::structure: problem_.help = fmt::format("write it as {}({})", type.name, names); break;
      case TypeKind::list: problem_.help = "write it as [a, b]"; break;
      case TypeKind::map: problem_.help = "write it as [key: value, key: value]"; break;
      default: break;
    }
  }

  Scope& scope_;
  Problem& problem_;
};

}  // namespace

std::optional<int64_t> parse_time(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {{"ms", 1e6}, {"s", 1e9}, {"min", 60e9}, {"h", 3600e9}};
  for (const auto& [suffix, unit] : units) {
    if (!text.ends_with(suffix)) continue;
    const std::optional<double> count =
        syntax::parse_float<double>(digits_of(text.substr(0, text.size() - suffix.size())));
    constexpr double longest = 0x1p62;
    if (!count || std::abs(*count * unit) > longest) break;
    return std::llround(*count * unit);
  }
  return std::nullopt;
}

std::optional<Literal> read(std::string_view text, const Type& type, Scope& scope, Problem& problem) {
  problem = {};
  return Reader(scope, problem).read(text, type);
}

}  // namespace ruse::literal
