// Names, fields and items.
#include <algorithm>

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/names/lookup.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

const Expression* read_symbol(Body& body, Symbol& symbol, Span span, Access access) {
  if (symbol.kind == SymbolKind::constant) return placed_at(body, symbol.value, span);
  if (symbol.kind == SymbolKind::key) {
    if (body.context.code == CodeKind::test && symbol.key->kind == vm::KeyKind::world) {
      return make(body, symbol.type, span, ReadKey{symbol.key});
    }
    if (body.context.code == CodeKind::test) {
      body.error(span, "a test must say whose `{}` it means", symbol.name.text)
          .with_help(fmt::format("spawn an agent, as in `let a = spawn ...`, and write `a.{}`", symbol.name.text));
      return wrong(body, span);
    }
    note_effect(body, Effect::needs_agent, span);
    const bool is_first = symbol.first_read.end == 0 && &body.module == &body.checker.main_module();
    if (access == Access::read && is_first) symbol.first_read = span;
    return make(body, symbol.type, span, ReadKey{symbol.key});
  }
  const std::string text = body.text(span);
  Diagnostic& error = body.error(span, "`{}` is {}, not a value", text, describe(symbol));
  if (symbol.kind != SymbolKind::function) {
    error.with_help(fmt::format("run it with `do {}`", text));
  } else if (symbol.parameters.empty()) {
    advise(error, span, text + "()");
  } else {
    error.with_help(fmt::format("call it with its arguments: `{}(...)`", text));
  }
  return wrong(body, span);
}

const Expression* read_local(Body& body, Local& local, Span span, Access access) {
  body.use(local, span);
  if (local.fixed) return read_symbol(body, *local.fixed, span, access);
  if (local.constant) return placed_at(body, local.constant, span);
  return make(body, local.variable->type, span, ReadVariable{local.variable});
}

std::optional<uint32_t> find_member(const Type* type, std::string_view name) {
  if (const Symbol* symbol = facts(type).symbol) {
    const auto found = symbol->positions.find(name);
    return found == symbol->positions.end() ? std::nullopt : std::optional(found->second);
  }
  for (uint32_t i = 0; i < type->members.size(); ++i) {
    if (type->members[i].name == name) return i;
  }
  return std::nullopt;
}

bool report_slip(Body& body, const Name& name, const Type* hint) {
  const Type* wanted = without_optional(hint);
  if (is(wanted, TypeKind::enumeration) && find_member(wanted, name.text)) {
    advise(body.error(name.span, "`{}` is a member of `{}`, so it needs a dot", name.text, wanted->name), name.span,
           fmt::format(".{}", name.text));
    return true;
  }
  const BuiltIn* function = find_built_in(BuiltIn::Kind::function, name.text);
  if (!function) return false;
  body.error(name.span, "`{}` is a function, not a value", name.text)
      .with_help(fmt::format("call it, as in `{}`", function->signature));
  return true;
}

// The game's view of an agent knows nothing of imports, and neither need a test. These are the keys of the whole
// program that the path fits best.
std::vector<Symbol*> keys_for_game(const Checker& checker, Names path) {
  const auto namesakes = checker.symbols_by_name.find(path.back().text);
  if (namesakes == checker.symbols_by_name.end()) return {};
  const std::string written = syntax::spelling(syntax::Path{path, {}});
  std::vector<Symbol*> keys;
  for (Symbol* symbol : namesakes->second) {
    if (symbol->kind != SymbolKind::key) continue;
    if (symbol->full_name == written) return {symbol};
    if (!symbol->is_private && symbol->full_name.ends_with('.' + written)) keys.push_back(symbol);
  }
  return keys;
}

const Expression* read_agent_key(Body& body, const Expression* agent, Names path, Span span) {
  if (body.context.code != CodeKind::test) {
    const bool is_own = body.text(agent->span) == "self";
    Diagnostic& error = is_own ? body.error(span, "an agent's own keys need no `self.`")
                               : body.error(span, "only a test can look inside an entity");
    if (is_own) {
      advise(error, span, std::string(path.back().text));
    } else {
      error.with_help(
          fmt::format("ask the game, with a query such as `extern fn {}_of(e: entity) -> ...`", path.back().text));
    }
    return wrong(body, span);
  }
  const Symbol* key = find_agent_key(body, path);
  return key ? make(body, key->type, span, ReadKey{key->key, key->key->kind == vm::KeyKind::world ? nullptr : agent})
             : wrong(body, span);
}

// `boss.combat.moveset`, `boss.std.combat.moveset`
const Expression* read_qualified_key(Body& body, const syntax::MemberExpr& written) {
  const std::vector<Name> names = body.context.code == CodeKind::test ? as_path(written) : std::vector<Name>{};
  if (names.size() < 3) return nullptr;
  const Local* agent = body.find_local(names[0].text);
  const Names path = Names(names).subspan(1);
  if (!agent || !agent->variable || without_optional(agent->variable->type) != body.types.entity) return nullptr;
  const bool is_visible = find_visible(body, path, Space::value) != nullptr;
  // `boss.target.x` is a field of the key `target`, unless that is also an import.
  if (!is_visible && !keys_for_game(body.checker, path.first(1)).empty()) return nullptr;
  if (!is_visible && keys_for_game(body.checker, path).empty()) return nullptr;
  const syntax::Expr* root = &written;
  while (const auto* member = root->as<syntax::MemberExpr>()) root = member->object;
  return read_agent_key(body, check_value(body, *root), path, written.span);
}

void refer_to_member(Body& body, const Type* type, uint32_t index, Span span) {
  const Symbol* symbol = facts(type).symbol;
  if (!symbol) return;
  const auto* enumeration = symbol->declaration->as<syntax::EnumDecl>();
  body.checker.indexer.refer(span,
                             enumeration ? enumeration->members[index].name.span : symbol->parameters[index].name.span);
}

}  // namespace

const Type* named_enum(Body& body, const syntax::Expr& written) {
  const std::vector<Name> path = as_symbol_path(body, written);
  if (path.empty() || (path.size() == 1 && names_value(body, path[0].text))) return nullptr;
  const Symbol* symbol = find_visible(body, path, Space::type);
  if (!symbol) return path.size() == 1 && path[0].text == body.types.outcome->name ? body.types.outcome : nullptr;
  if (!symbol->declaration->as<syntax::EnumDecl>()) return nullptr;
  return resolve(body, path, Space::type).symbol ? symbol->type : body.types.unknown;
}

Symbol* find_agent_key(Body& body, Names path) {
  const auto keys = find_visible(body, path, Space::value) ? std::vector<Symbol*>{} : keys_for_game(body.checker, path);
  if (keys.size() == 1) return use_symbol(body, *keys[0], path.back().span) ? keys[0] : nullptr;
  if (!keys.empty()) {
    body.error(join(path.front().span, path.back().span), "both `{}` and `{}` have a `{}`", keys[0]->module->path,
               keys[1]->module->path, path.back().text)
        .with_help(fmt::format("write `{}` or `{}`", keys[0]->short_name, keys[1]->short_name));
    return nullptr;
  }
  Symbol* symbol = resolve(body, path, Space::value).symbol;
  if (!symbol || symbol->kind == SymbolKind::key) return symbol;
  body.error(path.back().span, "`{}` is {}, not a key or a sense", path.back().text, describe(*symbol));
  return nullptr;
}

const Expression* check_name(Body& body, const Name& name, const Type* hint, Access access) {
  if (Local* local = body.find_local(name.text)) return read_local(body, *local, name.span, access);
  if (body.context.state && (name.text == "done" || name.text == "failed")) {
    return make(body, body.types.boolean, name.span, StateResult{body.context.state, name.text == "failed"});
  }
  if (!find_visible(body, name.text, Space::value)) {
    if (name.text == "now") {
      note_effect(body, Effect::needs_world, name.span);
      return make_operation(body, body.types.time, name.span, Operator::now, {});
    }
    if (report_slip(body, name, hint)) return wrong(body, name.span);
  }
  Symbol* symbol = resolve(body, Names(&name, 1), Space::value).symbol;
  return symbol ? read_symbol(body, *symbol, name.span, access) : wrong(body, name.span);
}

const Expression* check_enum_member(Body& body, const Type* type, const Name& name, Span span) {
  if (is_unknown(type)) return wrong(body, span);
  if (const std::optional<uint32_t> index = find_member(type, name.text)) {
    refer_to_member(body, type, *index, name.span);
    return make_integral(body, type, span, type->members[*index].value);
  }
  report_no_member(body, make_integral(body, type, span, 0), name);
  return wrong(body, span);
}

void report_no_member(Body& body, const Expression* object, const Name& name) {
  const Type* type = object->type;
  if (is_unknown(type) || !name || (facts(type).symbol && facts(type).symbol->is_damaged())) return;
  if (is(type, TypeKind::optional)) return report_maybe_none(body, object);
  Diagnostic& error = body.error(name.span, "{} has no `{}`", describe(type), name.text);
  if (!body.checker.report.shows_errors()) return;
  std::vector<std::string_view> names;
  names.reserve(type->members.size());
  for (const Member& member : type->members) names.push_back(member.name);
  for (const BuiltIn& built_in : built_ins()) {
    if ((built_in.kind == BuiltIn::Kind::list_member && type->kind == TypeKind::list) ||
        (built_in.kind == BuiltIn::Kind::map_member && type->kind == TypeKind::map)) {
      names.push_back(built_in.name);
    }
  }
  const std::string_view native = native_member(name.text);
  if (std::find(names.begin(), names.end(), native) != names.end()) {
    advise(error, name.span, std::string(native));
  } else if (type->element && !advice_for_foreign(name.text).empty()) {
    error.with_help(std::string(advice_for_foreign(name.text)));
  } else {
    suggest_among(error, name, names);
  }
}

const Expression* check_member(Body& body, const syntax::MemberExpr& written, Access access) {
  if (const std::vector<Name> path = as_symbol_path(body, written); !path.empty()) {
    Symbol* symbol = resolve(body, path, Space::value).symbol;
    return symbol ? read_symbol(body, *symbol, written.span, access) : wrong(body, written.span);
  }
  if (const Type* type = named_enum(body, *written.object))
    return check_enum_member(body, type, written.name, written.span);
  if (const Expression* key = read_qualified_key(body, written)) return key;

  const Expression* object = check_access(body, *written.object, access);
  const Type* type = object->type;
  if (without_optional(type) == body.types.entity && written.name) {
    if (access == Access::write) object = check_value(body, *written.object);
    return read_agent_key(body, object, Names(&written.name, 1), written.span);
  }
  if ((is(type, TypeKind::list) || is(type, TypeKind::map)) && written.name.text == "count") {
    return make_operation(body, body.types.integer, written.span, Operator::count, {object});
  }
  const bool has_fields = is(type, TypeKind::structure) || is(type, TypeKind::vec3);
  if (const std::optional<uint32_t> index = has_fields ? find_member(type, written.name.text) : std::nullopt) {
    refer_to_member(body, type, *index, written.name.span);
    return make_member(body, written.span, object, *index);
  }
  if (is(type, TypeKind::list) && find_built_in(BuiltIn::Kind::list_member, written.name.text)) {
    body.error(written.name.span, "`{0}` must be called, as in `{0}(...)`", written.name.text);
  } else if (is(type, TypeKind::enumeration)) {
    body.error(written.name.span, "a member of an enum has no fields");
  } else {
    report_no_member(body, object, written.name);
  }
  return wrong(body, written.span);
}

const Expression* check_index(Body& body, const syntax::IndexExpr& written, Access access) {
  const Expression* object = check_access(body, *written.object, access);
  const Type* type = object->type;
  if (is(type, TypeKind::list)) {
    return make_operation(body, type->element, written.span, Operator::item,
                          {object, check_as(body, *written.index, body.types.integer)});
  }
  if (is(type, TypeKind::map)) {
    return make_operation(body, access == Access::write ? type->element : body.types.optional(type->element),
                          written.span, Operator::lookup, {object, check_as(body, *written.index, type->key)});
  }
  if (is(type, TypeKind::optional)) {
    report_maybe_none(body, object);
  } else if (!is_unknown(type)) {
    body.error(object->span, "only a list or a map has items, and this is {}", describe(type));
  }
  check_value(body, *written.index, body.types.unknown);
  return wrong(body, written.span);
}

const Expression* check_access(Body& body, const syntax::Expr& written, Access access) {
  if (access == Access::read) return check_value(body, written);
  const Expression* place = nullptr;
  if (const auto* name = written.as<syntax::NameExpr>()) place = check_name(body, name->name, nullptr, access);
  if (const auto* member = written.as<syntax::MemberExpr>()) place = check_member(body, *member, access);
  if (const auto* index = written.as<syntax::IndexExpr>()) place = check_index(body, *index, access);
  if (!place) return check_value(body, written);
  body.checker.indexer.note_type(written.span, place->type);
  return place;
}

}  // namespace ruse::check
