#include "compiler/check/types/resolve.h"

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/names/lookup.h"

namespace ruse::check {
namespace {

// 0 if it is wrong.
uint32_t resolve_capacity(Body& body, const syntax::Expr& written) {
  const std::optional<int32_t> size = check_constant_int(body, written, "a size");
  if (size && *size < 1) body.error(written.span, "a size must be at least 1, but this is {}", *size);
  return size && *size > 0 ? *size : 0;
}

bool has_container_form(Body& body, const syntax::NamedType& written, size_t type_count) {
  if (written.arguments.size() != type_count + 1 || !written.arguments.back().size) return false;
  for (size_t i = 0; i < type_count; ++i) {
    if (!written.arguments[i].type) return false;
  }
  const auto* size = written.arguments.back().size->as<syntax::NameExpr>();
  return !size || !body.types.built_in(size->name.text) || names_value(body, size->name.text);
}

const Type* resolve_container(Body& body, const syntax::NamedType& written, bool is_map) {
  if (!has_container_form(body, written, is_map ? 2 : 1)) {
    if (is_map) {
      body.error(written.span, "a map needs the types of its keys and values, and the most that it can hold")
          .with_help("write it like `map<string, int, 8>`");
    } else {
      body.error(written.span, "a list needs the type of its items, and the most that it can hold")
          .with_help("write it like `list<int, 8>`");
    }
    return body.types.unknown;
  }
  const Type* first = resolve_type(body, *written.arguments[0].type);
  const Type* second = is_map ? resolve_type(body, *written.arguments[1].type) : nullptr;
  const uint32_t capacity = resolve_capacity(body, *written.arguments.back().size);
  if (capacity == 0) return body.types.unknown;
  return within_limits(body, is_map ? body.types.map(first, second, capacity) : body.types.list(first, capacity),
                       written.span);
}

const Type* resolve_named(Body& body, const syntax::NamedType& written) {
  const std::string_view name = written.path.last().text;
  const Type* type = nullptr;
  if (written.path.names.size() == 1 && !find_visible(body, name, Space::type)) {
    if (name == "list" || name == "map") return resolve_container(body, written, name == "map");
    type = body.types.built_in(name);
  }
  if (!type) {
    const Symbol* symbol = resolve(body, written.path.names, Space::type).symbol;
    if (!symbol) return body.types.unknown;
    type = symbol->type;
  }
  if (!written.arguments.empty()) body.error(written.span, "`{}` takes nothing between `<` and `>`", name);
  return type;
}

}  // namespace

const Type* resolve_type(Body& body, const syntax::Type& written) {
  if (const auto* named = written.as<syntax::NamedType>()) return resolve_named(body, *named);
  if (const auto* optional = written.as<syntax::OptionalType>()) {
    return body.types.optional(resolve_type(body, *optional->inner));
  }
  body.error(written.span, "only a parameter of a function or a behaviour can take a function or a behaviour");
  return body.types.unknown;
}

const Type* within_limits(Body& body, const Type* type, Span span) {
  if (facts(type).size > vm::max_agent_size) {
    body.error(span, "{} takes at least {} bytes, and the limit for a value, as for an agent, is 1 MiB", describe(type),
               facts(type).size)
        .with_help("make its lists and maps smaller");
  } else if (facts(type).depth > syntax::max_depth) {
    body.error(span, "this type is nested too deeply: the limit is {} levels", syntax::max_depth);
  } else {
    return type;
  }
  return body.types.unknown;
}

const Type* lasting_type(Body& body, const Type* type, const Name& name, const syntax::Type* written,
                         std::string_view holder) {
  if (type != body.types.entity) return type;
  Diagnostic& error = body.error(written ? written->span : name.span,
                                 "{} cannot be a plain `entity`, since the game may destroy what it holds", holder);
  const std::string declared = fmt::format("{}: entity?", name.text);
  error.with_help(fmt::format("write `{}`, which reads `none` once the entity is gone", declared));
  error.with_fix(error.span, written ? "entity?" : declared);
  return body.types.unknown;
}

}  // namespace ruse::check
