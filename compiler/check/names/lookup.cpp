#include "compiler/check/names/lookup.h"

#include <algorithm>

namespace ruse::check {
namespace {

// What a name could mean. With a rival, it is ambiguous.
struct Meanings {
  Symbol* first = nullptr;
  Symbol* rival = nullptr;

  void add(Symbol* symbol) {
    if (symbol && symbol != first && !rival) (first ? rival : first) = symbol;
  }
};

Symbol* find_public(const Module* module, std::string_view name, Space space) {
  Symbol* symbol = module ? module->find(name, space) : nullptr;
  return symbol && !symbol->is_private ? symbol : nullptr;
}

Meanings meanings_of_name(const Body& body, std::string_view name, Space space) {
  Meanings meanings{body.module.find(name, space)};
  if (meanings.first) return meanings;
  const auto found = body.checker.symbols_by_name.find(name);
  if (found == body.checker.symbols_by_name.end()) return meanings;
  if (found->second.size() > body.module.imports.size()) {
    for (const Module::Import& import : body.module.imports) meanings.add(find_public(import.module, name, space));
    return meanings;
  }
  for (Symbol* symbol : found->second) {
    const bool is_imported = space_of(symbol->kind) == space && body.module.imported.contains(symbol->module);
    if (is_imported && !symbol->is_private) meanings.add(symbol);
  }
  return meanings;
}

std::string dotted(Names names) { return syntax::spelling(syntax::Path{names, {}}); }

Names qualifier_of(Names path) { return path.first(path.size() - 1); }

// Any other meaning of the first name comes before the file's own path: in `Mood.ruse`, `Mood.calm` is a member.
bool is_in_own_module(const Body& body, Names path) {
  const std::string& own = body.module.path;
  const std::string qualifier = dotted(qualifier_of(path));
  if (own != qualifier && !own.ends_with('.' + qualifier)) return false;
  return std::ranges::none_of(all_spaces, [&](Space space) { return find_visible(body, path[0].text, space); });
}

// A module's whole path comes before a tail, which `a.common` and `b.common` may share.
Meanings meanings_of(const Body& body, Names path, Space space) {
  const std::string_view name = path.back().text;
  if (path.size() == 1) return meanings_of_name(body, name, space);
  Meanings by_whole_path;
  Meanings by_tail;
  const auto [first, last] = body.module.qualifiers.equal_range(dotted(qualifier_of(path)));
  for (auto entry = first; entry != last; ++entry) {
    (entry->second.is_whole ? by_whole_path : by_tail).add(find_public(entry->second.import->module, name, space));
  }
  if (by_whole_path.first) return by_whole_path;
  if (!by_tail.first && is_in_own_module(body, path)) by_tail.add(body.module.find(name, space));
  return by_tail;
}

// The shortest way to write an imported name that its rival does not share.
std::string tell_apart(const Symbol& symbol, const Symbol& rival) {
  const std::vector<std::string_view> tails = tails_of(symbol.module->path);
  const std::vector<std::string_view> shared = tails_of(rival.module->path);
  const auto own = std::ranges::find_first_of(tails, shared);
  return fmt::format("{}.{}", own == tails.begin() ? *own : own[-1], symbol.name.text);
}

void report_ambiguous(Body& body, Span span, const Symbol& one, const Symbol& other) {
  body.error(span, "both `{}` and `{}` have a `{}`", one.module->path, other.module->path, one.name.text)
      .with_help(fmt::format("write `{}` or `{}`", tell_apart(one, other), tell_apart(other, one)));
}

// Of the imports that the qualifier fits, the one that declares the name, or else the first.
const Module::Import* find_import(const Module& module, Names path, Space space, const Symbol* meant) {
  const auto [first, last] = module.qualifiers.equal_range(dotted(qualifier_of(path)));
  for (auto entry = first; entry != last; ++entry) {
    const Module* imported = entry->second.import->module;
    const Symbol* declared = imported ? imported->find(path.back().text, space) : nullptr;
    if (declared && (!meant || declared == meant)) return entry->second.import;
  }
  return first == last || meant ? nullptr : first->second.import;
}

void report_unknown_path(Body& body, Names path, Space space, const Module::Import* import) {
  if (path.size() == 1) {
    report_unknown(body, path[0], space);
  } else if (import) {
    if (import->module) report_unknown(body, path.back(), space, import->module);
  } else if (is_in_own_module(body, path)) {
    report_unknown(body, path.back(), space, &body.module);
  } else if (!body.module.lacks_names) {
    const Names qualifier = qualifier_of(path);
    body.error(join(qualifier.front().span, qualifier.back().span), "there is no module `{}` among this file's imports",
               dotted(qualifier));
  }
}

}  // namespace

Symbol* find_visible(const Body& body, std::string_view name, Space space) {
  return meanings_of_name(body, name, space).first;
}

Symbol* find_visible(const Body& body, Names path, Space space) { return meanings_of(body, path, space).first; }

Symbol* find_or_report(Body& body, Names path, Space space) {
  const auto [symbol, rival] = meanings_of(body, path, space);
  const Module::Import* import = path.size() > 1 ? find_import(body.module, path, space, symbol) : nullptr;
  if (import) body.checker.indexer.refer(qualifier_of(path).back().span, import->declaration->name.span);
  if (!symbol) report_unknown_path(body, path, space, import);
  if (rival) report_ambiguous(body, join(path.front().span, path.back().span), *symbol, *rival);
  return rival ? nullptr : symbol;
}

bool names_value(const Body& body, std::string_view name) {
  return body.find_local(name) || find_visible(body, name, Space::value);
}

bool is_in_module(const Body& body, Names path) {
  if (body.module.qualifiers.contains(dotted(qualifier_of(path)))) return true;
  const auto declares = [&](Space space) { return body.module.find(path.back().text, space) != nullptr; };
  return std::ranges::any_of(all_spaces, declares) && is_in_own_module(body, path);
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
  if (body.find_local(path[0].text) || !is_in_module(body, path)) return {};
  if (!find_visible(body, path[0].text, Space::value)) return path;
  // A key may be called what a module is.
  const auto has_it = [&](Space space) { return find_visible(body, path, space) != nullptr; };
  return std::any_of(all_spaces.begin(), all_spaces.end(), has_it) ? path : std::vector<Name>{};
}

bool use_symbol(Body& body, Symbol& symbol, Span span) {
  if (&symbol != body.owner) symbol.is_used = true;
  if (symbol.module != &body.module) body.module.used_imports.insert(symbol.module);
  const bool is_code = symbol.kind == SymbolKind::function || space_of(symbol.kind) == Space::behaviour;
  if (symbol.module != &body.module && is_code) body.module.code_imports.insert(symbol.module);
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
  Symbol* symbol = find_or_report(body, path, space);
  if (!symbol || !use_symbol(body, *symbol, path.back().span)) return {};
  const bool has_code =
      symbol->kind != SymbolKind::constant && symbol->kind != SymbolKind::key && space != Space::agent;
  if (has_code && body.owner && body.checker.report.is_first_reading()) body.owner->mentions.push_back(symbol);
  Symbol* meant = after_replacements(body, symbol);
  return {.symbol = meant, .replaced = meant == symbol ? nullptr : symbol};
}

Symbol* after_replacements(const Body& body, Symbol* mentioned) {
  if (!body.replacements) return mentioned;
  const Symbol* checked = body.instance ? body.instance->symbol : nullptr;
  const Symbol* ancestor = checked;
  while (ancestor && ancestor != body.owner) ancestor = ancestor->base;
  return body.replacements->meaning(mentioned, body.owner, ancestor ? checked : body.owner);
}

}  // namespace ruse::check
