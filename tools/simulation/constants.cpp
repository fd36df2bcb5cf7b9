// The half of literal.h that reads the script's constants.
#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/literal.h"

namespace ruse::tools {
namespace {

using model::TypeKind;

// Null if a struct or a vec3 has no such field.
const model::Expression* field_of(const model::Expression& constant, std::string_view name) {
  const auto* construct = std::get_if<model::Construct>(&constant.node);
  if (construct == nullptr || constant.type->kind == TypeKind::list) return nullptr;
  for (const auto& [index, value] : construct->arguments) {
    const bool is_vector = constant.type->kind == TypeKind::vec3;
    if (name == (is_vector ? vector_fields[index] : constant.type->members[index].name)) return value;
  }
  return nullptr;
}

// The longest start of the path that names a constant is taken for one, and the rest for its fields.
const model::Expression* constant_at(const std::string& path, const model::Program& script) {
  NameMatch match(path);
  for (size_t row = 0; row < script.constants.size(); ++row) match.consider(row, script.constants[row].name);
  if (const std::optional<size_t> row = match.result()) return script.constants[*row].value;
  const size_t dot = path.rfind('.');
  const model::Expression* owner = dot == std::string::npos ? nullptr : constant_at(path.substr(0, dot), script);
  return owner != nullptr ? field_of(*owner, std::string_view(path).substr(dot + 1)) : nullptr;
}

std::optional<Literal> parts_of(const model::Expression& constant, const model::Type& type,
                                const model::Program& script) {
  Literal whole;
  const auto* construct = std::get_if<model::Construct>(&constant.node);
  if (construct == nullptr) return whole;
  if (type.kind == TypeKind::list && construct->arguments.size() > type.capacity) return std::nullopt;
  whole.parts.resize(construct->arguments.size());
  for (const auto& [index, value] : construct->arguments) {
    std::optional<Literal> part =
        literal_of(*value, type.kind == TypeKind::list ? *type.element : *value->type, script);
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

std::optional<Literal> find_constant(std::string_view text, const model::Type& type, const model::Program* script) {
  const TypeKind kind = (type.kind == TypeKind::optional ? *type.element : type).kind;
  const bool is_number = type.kind == TypeKind::integer || type.kind == TypeKind::real || type.kind == TypeKind::time;
  const bool is_negated = is_number && text.starts_with('-');
  const std::string name(text.substr(is_negated ? 1 : 0));
  const model::Expression* constant = script != nullptr && is_dotted_name(name) ? constant_at(name, *script) : nullptr;
  if (constant == nullptr) return std::nullopt;
  std::optional<Literal> value = literal_of(*constant, type, *script);
  // Any word is a string, so only a constant string takes its place.
  if (!value && kind != TypeKind::string)
    throw Failure(fmt::format("`{}` is a constant of type `{}`, not `{}`", name, constant->type->name, type.name));
  if (is_negated)
    *value = {.integer = static_cast<int64_t>(0 - static_cast<uint64_t>(value->integer)), .real = 0 - value->real};
  return value;
}

std::optional<ruse_time> find_time(std::string_view text, const model::Program* script) {
  if (const std::optional<Literal> value = find_constant(trimmed(text), {TypeKind::time, "time"}, script))
    return value->integer;
  return parse_time(trimmed(text));
}

}  // namespace ruse::tools
