#include "compiler/check/names/lookup.h"

#include <algorithm>

namespace ruse::check {
namespace {

Symbol* find_imported(const Body& body, std::string_view name, Space space, const Symbol* other_than) {
  const auto found = body.checker.symbols_by_name.find(name);
  if (found == body.checker.symbols_by_name.end()) return nullptr;
  if (found->second.size() > body.module.imports.size()) {
    for (const Module::Import& import : body.module.imports) {
      Symbol* symbol = import.module ? import.module->find(name, space) : nullptr;
      if (symbol && symbol != other_than) return symbol;
    }
    return nullptr;
  }
  for (Symbol* symbol : found->second) {
    const bool visible = space_of(symbol->kind) == space && body.module.imported.contains(symbol->module);
    if (visible && symbol != other_than) return symbol;
  }
  return nullptr;
}

std::string dotted(Names names) { return syntax::spelling(syntax::Path{names, {}}); }

Symbol* resolve_plain(Body& body, const Name& name, Space space) {
  if (Symbol* own = body.module.find(name.text, space)) return own;
  Symbol* symbol = find_imported(body, name.text, space, nullptr);
  if (!symbol) {
    report_unknown(body, name, space);
    return nullptr;
  }
  const Symbol* rival = find_imported(body, name.text, space, symbol);
  if (!rival) return symbol;
  body.error(name.span, "both `{}` and `{}` have a `{}`", symbol->module->name, rival->module->name, name.text)
      .with_help(fmt::format("write `{}` or `{}`", symbol->unique_name, rival->unique_name));
  return nullptr;
}

Symbol* resolve_qualified(Body& body, Names path, Space space) {
  const Names qualifier = path.first(path.size() - 1);
  const Span span = join(qualifier.front().span, qualifier.back().span);
  const Module::Import* import = find_qualifier(body.module, qualifier);
  if (!import) {
    if (body.module.lacks_names) return nullptr;
    body.error(span, "there is no module `{}` among this file's imports", dotted(qualifier));
    return nullptr;
  }
  body.checker.indexer.refer(qualifier.back().span, import->declaration->name.span);
  Symbol* symbol = find_visible(body, path, space);
  if (!symbol && import->module) report_unknown(body, path.back(), space, import->module);
  return symbol;
}

}  // namespace

Symbol* find_visible(const Body& body, std::string_view name, Space space) {
  Symbol* own = body.module.find(name, space);
  return own ? own : find_imported(body, name, space, nullptr);
}

Symbol* find_visible(const Body& body, Names path, Space space) {
  if (path.size() == 1) return find_visible(body, path[0].text, space);
  // `a.common` and `b.common` are both `common`.
  const auto [first, last] = body.module.qualifiers.equal_range(dotted(path.first(path.size() - 1)));
  for (auto entry = first; entry != last; ++entry) {
    const Module* module = entry->second->module;
    if (Symbol* symbol = module ? module->find(path.back().text, space) : nullptr) return symbol;
  }
  return nullptr;
}

bool names_value(const Body& body, std::string_view name) {
  return body.find_local(name) || find_visible(body, name, Space::value);
}

const Module::Import* find_qualifier(const Module& module, Names names) {
  if (module.qualifiers.empty()) return nullptr;
  const auto found = module.qualifiers.find(dotted(names));
  return found == module.qualifiers.end() ? nullptr : found->second;
}

std::vector<Name> as_path(const syntax::Expr& expression) {
  std::vector<Name> names;
  const syntax::Expr* rest = &expression;
  while (const auto* member = rest->as<syntax::MemberExpr>()) {
    names.push_back(member->name);
    rest = member->object;
  }
  const auto* root = rest->as<syntax::NameExpr>();
  if (!root) return {};
  names.push_back(root->name);
  std::reverse(names.begin(), names.end());
  return names;
}

std::vector<Name> as_symbol_path(const Body& body, const syntax::Expr& expression) {
  std::vector<Name> path = as_path(expression);
  if (path.size() <= 1) return path;
  if (body.find_local(path[0].text) || !find_qualifier(body.module, Names(path).first(path.size() - 1))) return {};
  if (!find_visible(body, path[0].text, Space::value)) return path;
  // A key may be called what a module is.
  const auto has_it = [&](Space space) { return find_visible(body, path, space) != nullptr; };
  return std::any_of(all_spaces.begin(), all_spaces.end(), has_it) ? path : std::vector<Name>{};
}

bool use_symbol(Body& body, Symbol& symbol, Span span) {
  if (&symbol != body.owner) symbol.is_used = true;
  if (symbol.module != &body.module) body.module.used_imports.insert(symbol.module);
  body.checker.indexer.refer(span, symbol.name.span);
  if (symbol.progress == Symbol::Progress::resolved) return true;
  if (symbol.kind == SymbolKind::type) {
    body.error(span, "`{}` cannot contain itself, or depend on itself", symbol.name.text)
        .with_help("values are copied whole, so each type must have a fixed size");
  } else {
    body.error(span, "`{}` is defined in terms of itself", symbol.name.text);
  }
  return false;
}

Resolved resolve(Body& body, Names path, Space space) {
  Local* local = path.size() == 1 ? body.find_local(path[0].text) : nullptr;
  if (local && local->fixed && space_of(local->fixed->kind) == space) {
    body.use(*local, path[0].span);
    return {local->fixed, local->placeholder};
  }
  Symbol* symbol = path.size() == 1 ? resolve_plain(body, path[0], space) : resolve_qualified(body, path, space);
  if (!symbol || !use_symbol(body, *symbol, path.back().span)) return {};
  return {symbol};
}

}  // namespace ruse::check
