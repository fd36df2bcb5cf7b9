#include "compiler/check/names/modules.h"

#include <algorithm>

#include "compiler/syntax/parse.h"

namespace ruse::check {
namespace {

void link_imports(Module& module) {
  module.lacks_names = module.tree->lost_declarations;
  for (const Module::Import& import : module.imports) {
    const syntax::Path& path = import.declaration->path;
    module.qualifiers.emplace(path.last().text, &import);
    if (path.names.size() > 1) module.qualifiers.emplace(syntax::spelling(path), &import);
    if (import.module) module.imported.insert(import.module);
    if (!import.module || import.module->tree->lost_declarations) module.lacks_names = true;
  }
}

Symbol& declare(Checker& checker, Module& module, SymbolKind kind, const Name& name, const syntax::Decl& declaration) {
  Symbol& symbol = checker.symbols.emplace_back();
  symbol.kind = kind;
  symbol.name = name;
  symbol.module = &module;
  symbol.declaration = &declaration;
  symbol.unique_name = name.text;
  module.symbols.push_back(&symbol);
  const auto [entry, is_new] = module.names[static_cast<size_t>(space_of(kind))].emplace(name.text, &symbol);
  if (is_new) {
    checker.symbols_by_name[name.text].push_back(&symbol);
  } else {
    checker.report.error(name.span, "there is already {} called `{}`", describe(*entry->second), name.text)
        .with_help("give one of them another name")
        .with_note(entry->second->name.span, "the first is here");
  }
  return symbol;
}

void declare_keys(Checker& checker, Module& module, const syntax::KeysDecl& keys) {
  const vm::KeyKind kind = keys.scope == syntax::KeyScope::sense    ? vm::KeyKind::sense
                           : keys.scope == syntax::KeyScope::shared ? vm::KeyKind::shared
                                                                    : vm::KeyKind::blackboard;
  for (const syntax::Field& field : keys.keys) {
    Symbol& symbol = declare(checker, module, SymbolKind::key, field.name, keys);
    symbol.field = &field;
    symbol.key = checker.storage->keep(Key{.kind = kind, .span = field.name.span});
    checker.key_symbols[symbol.key] = &symbol;
  }
}

std::optional<SymbolKind> kind_declared_by(const syntax::Decl& declaration) {
  switch (declaration.kind) {
    case syntax::DeclKind::constant: return SymbolKind::constant;
    case syntax::DeclKind::enumeration:
    case syntax::DeclKind::structure: return SymbolKind::type;
    case syntax::DeclKind::event: return SymbolKind::event;
    case syntax::DeclKind::function: return SymbolKind::function;
    case syntax::DeclKind::agent: return SymbolKind::agent;
    case syntax::DeclKind::behaviour:
      return declaration.to<syntax::BehaviourDecl>().behaviour == syntax::BehaviourKind::subtree
                 ? SymbolKind::subtree
                 : SymbolKind::behaviour;
    default: return std::nullopt;
  }
}

// Where modules share a name, the main file keeps it and the others put their own before it.
void make_names_unique(const std::vector<Symbol*>& namesakes) {
  if (namesakes.size() == 1) return;
  const auto short_form = [](const Symbol& symbol) {
    const std::string& module = symbol.module->name;
    return fmt::format("{}.{}", module.substr(module.rfind('.') + 1), symbol.name.text);
  };
  std::map<std::pair<Space, std::string>, size_t> uses;
  for (const Symbol* symbol : namesakes) {
    ++uses[{space_of(symbol->kind), ""}];
    ++uses[{space_of(symbol->kind), short_form(*symbol)}];
  }
  for (Symbol* symbol : namesakes) {
    const Space space = space_of(symbol->kind);
    if (symbol->module->name.empty() || uses[{space, ""}] == 1) continue;
    symbol->unique_name = short_form(*symbol);
    if (uses[{space, symbol->unique_name}] > 1) {
      symbol->unique_name = fmt::format("{}.{}", symbol->module->name, symbol->name.text);
    }
    // Two folders may each import a `common` of their own.
    const size_t repeat = ++uses[{space, "#" + symbol->unique_name}];
    if (repeat > 1) symbol->unique_name += fmt::format("_{}", repeat);
  }
}

bool is_extern(const Symbol& symbol) {
  const auto* function = symbol.declaration->as<syntax::FunctionDecl>();
  const auto* behaviour = symbol.declaration->as<syntax::BehaviourDecl>();
  return (function && function->is_extern) || (behaviour && behaviour->is_extern);
}

// A function and an action may share a name, but a game has one binding for each name.
void refuse_extern_namesakes(Checker& checker) {
  std::unordered_map<std::string_view, const Symbol*> externs;
  for (const Symbol& symbol : checker.symbols) {
    if (!is_extern(symbol)) continue;
    const Symbol& first = *externs.emplace(symbol.unique_name, &symbol).first->second;
    if (first.kind == symbol.kind) continue;
    checker.report.focus(nullptr, symbol.is_damaged());
    checker.report.error(symbol.name.span, "there is already an extern called `{}`", symbol.name.text)
        .with_help("give one of them another name, since the game binds each by its name")
        .with_note(first.name.span, "the first is here");
  }
}

}  // namespace

void load_modules(Checker& checker, const syntax::Sources& sources, uint32_t main_file, const ModuleLoader& load,
                  syntax::Diagnostics& diagnostics) {
  std::unordered_map<uint32_t, Module*> by_file;
  std::vector<std::pair<Module*, size_t>> open;  // each with its next declaration
  const auto module_of = [&](uint32_t file, const std::string& name) {
    Module*& module = by_file[file];
    if (module) return module;
    module = &checker.all_modules.emplace_back();
    module->name = name;
    module->tree = syntax::parse(sources, file, diagnostics);
    open.emplace_back(module, 0);
    return module;
  };

  module_of(main_file, "");
  while (!open.empty()) {
    Module& module = *open.back().first;
    const size_t next = open.back().second++;
    if (next == module.tree->declarations.size()) {
      link_imports(module);
      checker.modules.push_back(&module);
      open.pop_back();
    } else if (const auto* import = module.tree->declarations[next]->as<syntax::ImportDecl>()) {
      if (import->path.names.empty()) continue;
      const std::string name = syntax::spelling(import->path);
      const std::optional<uint32_t> file = import->damaged ? std::nullopt : load({name, import->path.span});
      module.imports.push_back({import, file ? module_of(*file, name) : nullptr});
    }
  }
}

void declare_symbols(Checker& checker) {
  for (Module* module : checker.modules) {
    for (const syntax::Decl* declaration : module->tree->declarations) {
      checker.report.focus(nullptr, declaration->damaged);
      if (const auto* keys = declaration->as<syntax::KeysDecl>()) {
        declare_keys(checker, *module, *keys);
      } else if (const std::optional<SymbolKind> kind = kind_declared_by(*declaration); kind && declaration->name) {
        declare(checker, *module, *kind, declaration->name, *declaration);
      }
    }
  }
  for (const auto& [name, namesakes] : checker.symbols_by_name) make_names_unique(namesakes);
  refuse_extern_namesakes(checker);
}

}  // namespace ruse::check
