// The half of literal.h that reads the script's constants.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/literal/literal.h"
#include "compiler/syntax/utf8.h"
#include "vm/format/tails.h"

namespace ruse::literal {
namespace {

using model::TypeKind;

// Null if it is no struct or vec3, or has no such field.
const model::Expression* field_of(const model::Expression& constant, std::string_view name) {
  const auto* construct = std::get_if<model::Construct>(&constant.node);
  if (construct == nullptr || constant.type->element != nullptr) return nullptr;
  const std::string field = syntax::to_nfc(name);
  for (const auto& [index, value] : construct->arguments) {
    if (field == constant.type->members[index].name) return value;
  }
  return nullptr;
}

// The longest start of the path that names a constant is taken for one, and the rest for its fields. `path` becomes
// that start.
const model::Expression* constant_at(std::string_view& path, Scope& scope) {
  constexpr int most_fields = 64;
  const std::string_view whole = path;
  const model::Expression* value = scope.find_constant(path);
  for (int fields = 0; value == nullptr; ++fields) {
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos || fields == most_fields) return nullptr;
    path = path.substr(0, dot);
    value = scope.find_constant(path);
  }
  for (size_t dot = path.size(); value != nullptr && dot < whole.size();) {
    const size_t start = dot + 1;
    dot = whole.find('.', start);
    value = field_of(*value, whole.substr(start, dot - start));
  }
  return value;
}

std::optional<Literal> parts_of(const model::Expression& constant, const model::Type& type,
                                const model::Program& script) {
  Literal whole;
  const auto* construct = std::get_if<model::Construct>(&constant.node);
  if (construct == nullptr) return whole;
  const bool is_map = type.kind == TypeKind::map;
  if (type.element != nullptr && construct->arguments.size() / (is_map ? 2 : 1) > type.capacity) return std::nullopt;
  whole.parts.resize(construct->arguments.size());
  for (const auto& [index, value] : construct->arguments) {
    const model::Type* wanted = is_map && index % 2 == 0 ? type.key : type.element;
    std::optional<Literal> part = literal_of(*value, wanted != nullptr ? *wanted : *value->type, script);
    if (!part) return std::nullopt;
    whole.parts[index] = std::move(*part);
  }
  return whole;
}

}  // namespace

std::optional<Literal> literal_of(const model::Expression& constant, const model::Type& type,
                                  const model::Program& script) {
  const TypeKind kind = constant.type->kind;
  if (type.kind == TypeKind::optional) {
    if (kind == TypeKind::optional && std::holds_alternative<model::Empty>(constant.node)) return Literal{};
    // A constant optional that has a value is that value's conversion.
    const auto* conversion = std::get_if<model::Operation>(&constant.node);
    const std::optional<Literal> value =
        literal_of(conversion ? *conversion->operands[0] : constant, *type.element, script);
    return value ? std::optional(Literal{.parts = {*value}}) : std::nullopt;
  }
  const auto* scalar = std::get_if<model::Constant>(&constant.node);
  if (type.kind == TypeKind::real && kind == TypeKind::integer)
    return Literal{.real = static_cast<float>(scalar->integer)};
  const bool is_declared = kind == TypeKind::enumeration || kind == TypeKind::structure;
  if (kind != type.kind || (is_declared && constant.type->full_name != type.full_name)) return std::nullopt;
  if (scalar == nullptr) return parts_of(constant, type, script);
  if (kind == TypeKind::string) return Literal{.text = script.strings[scalar->integer]};
  return kind == TypeKind::real ? Literal{.real = scalar->real} : Literal{.integer = scalar->integer};
}

bool is_dotted_name(std::string_view text) {
  return !text.empty() && text[0] != '.' && (text[0] < '0' || text[0] > '9') &&
         std::ranges::all_of(text, vm::is_in_dotted_name);
}

std::optional<Literal> read_constant(std::string_view text, const model::Type& type, Scope& scope, Problem& problem) {
  const TypeKind kind = (type.kind == TypeKind::optional ? *type.element : type).kind;
  const bool is_number = type.kind == TypeKind::integer || type.kind == TypeKind::real || type.kind == TypeKind::time;
  const bool is_negated = is_number && text.starts_with('-');
  const std::string_view path = text.substr(is_negated ? 1 : 0);
  std::string_view name = path;
  const model::Expression* constant = is_dotted_name(path) ? constant_at(name, scope) : nullptr;
  if (constant == nullptr) return std::nullopt;
  std::optional<Literal> value = literal_of(*constant, type, *scope.script());
  // Any word is a string, so only a constant string takes its place.
  if (!value && kind == TypeKind::string) return std::nullopt;
  scope.use_constant(name);
  if (!value) {
    problem = {fmt::format("`{}` is a constant of type `{}`, not `{}`", path, constant->type->name, type.name)};
    return std::nullopt;
  }
  if (is_negated)
    *value = {.integer = static_cast<int64_t>(0 - static_cast<uint64_t>(value->integer)), .real = 0 - value->real};
  return value;
}

}  // namespace ruse::literal
