#include "compiler/check/names/modules.h"

#include <algorithm>

#include "compiler/syntax/parse.h"

namespace ruse::check {
namespace {

void link_imports(Module& module) {
  module.lacks_names = module.tree->lost_declarations;
  for (const Module::Import& import : module.imports) {
    const std::string written = syntax::spelling(import.declaration->path);
    for (const std::string& path : {written, import.module ? import.module->path : written}) {
      for (const std::string_view tail : tails_of(path)) {
        module.qualifiers.emplace(tail, Module::Qualifier{&import, tail == path});
      }
    }
    if (import.module) module.imported.insert(import.module);
    if (!import.module || import.module->tree->lost_declarations) module.lacks_names = true;
  }
}

void parse_all(const std::vector<std::pair<Module*, uint32_t>>& batch, const syntax::Sources& sources,
               syntax::Diagnostics& diagnostics, const Options& options) {
  // Fewer are parsed before a thread has started.
  constexpr size_t fewest_for_threads = 16;
  if (options.for_each && batch.size() >= fewest_for_threads) {
    options.for_each(batch.size(), [&](size_t number) {
      syntax::Diagnostics own;
      auto tree = syntax::parse(sources, batch[number].second, own);
      if (own.all().empty()) batch[number].first->tree = std::move(tree);
    });
  }
  // A file with mistakes is parsed again here, so that they are reported in order.
  for (const auto& [module, file] : batch) {
    if (!module->tree) module->tree = syntax::parse(sources, file, diagnostics);
  }
}

// Depth first, so that each comes after those that it imports.
void order_modules(Checker& checker) {
  std::vector<std::pair<Module*, size_t>> open{{&checker.main_module(), 0}};  // each with its next import
  while (!open.empty()) {
    Module& module = *open.back().first;
    const size_t next = open.back().second++;
    if (next == module.imports.size()) {
      link_imports(module);
      checker.modules.push_back(&module);
      open.pop_back();
    } else if (Module* imported = module.imports[next].module;
               imported && !imported->is_main && !imported->first_importer) {
      imported->first_importer = &module;
      open.emplace_back(imported, 0);
    }
  }
}

Symbol& declare(Checker& checker, Module& module, SymbolKind kind, const Name& name, const syntax::Decl& declaration) {
  Symbol& symbol = checker.symbols.emplace_back();
  symbol.kind = kind;
  symbol.name = name;
  symbol.module = &module;
  symbol.declaration = &declaration;
  symbol.full_name = module.is_main ? std::string(name.text) : fmt::format("{}.{}", module.path, name.text);
  symbol.short_name = symbol.full_name;
  symbol.is_private = declaration.is_private;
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
                           : keys.scope == syntax::KeyScope::world  ? vm::KeyKind::world
                           : keys.scope == syntax::KeyScope::shared ? vm::KeyKind::shared
                                                                    : vm::KeyKind::blackboard;
  for (const syntax::Field& field : keys.keys) {
    Symbol& symbol = declare(checker, module, SymbolKind::key, field.name, keys);
    symbol.field = &field;
    symbol.is_private |= field.is_private;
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
      switch (declaration.to<syntax::BehaviourDecl>().behaviour) {
        case syntax::BehaviourKind::subtree: return SymbolKind::subtree;
        case syntax::BehaviourKind::options: return SymbolKind::table;
        default: return SymbolKind::behaviour;
      }
    default: return std::nullopt;
  }
}

void refuse_private(Checker& checker, Span span, std::string_view what, std::string help) {
  constexpr auto word_size = static_cast<uint32_t>(std::string_view("private").size());
  span.end = span.begin + word_size;
  checker.report.error(span, "{} cannot be `private`", what).with_help(std::move(help)).with_fix(span, "");
}

void refuse_stray_private(Checker& checker, const syntax::Decl& written) {
  if (const auto* structure = written.as<syntax::StructDecl>()) {
    for (const syntax::Field& field : structure->fields) {
      if (!field.is_private) continue;
      refuse_private(checker, field.span, "a struct's field", "remove the word, or put it before `struct`");
    }
  }
  if (!written.is_private) return;
  if (written.as<syntax::ImportDecl>() || written.as<syntax::SpreadsheetDecl>()) {
    refuse_private(checker, written.span, "an import", "remove the word: a file's imports are never passed on");
  } else if (written.as<syntax::TestDecl>()) {
    refuse_private(checker, written.span, "a test", "remove the word: a file's tests are never imported");
  } else if (written.as<syntax::RenamedDecl>()) {
    refuse_private(checker, written.span, "a `renamed` line", "put the word before the declaration itself");
  }
}

}  // namespace

void load_modules(Checker& checker, const ModuleFile& main_file, const ModuleLoader& load,
                  syntax::Diagnostics& diagnostics, const Options& options) {
  std::unordered_map<uint32_t, Module*> by_file;
  std::vector<std::pair<Module*, uint32_t>> unparsed;  // each with its file
  const auto module_of = [&](const ModuleFile& found) {
    Module*& module = by_file[found.file];
    if (module) return module;
    module = &checker.all_modules.emplace_back();
    module->path = found.path;
    unparsed.emplace_back(module, found.file);
    return module;
  };

  // Breadth first, so that all the files which one imports can be parsed side by side.
  module_of(main_file)->is_main = true;
  while (!unparsed.empty()) {
    const auto batch = std::exchange(unparsed, {});
    parse_all(batch, checker.sources, diagnostics, options);
    for (const auto& [module, file] : batch) {
      for (const syntax::Decl* declaration : module->tree->declarations) {
        const auto* import = declaration->as<syntax::ImportDecl>();
        if (import == nullptr || import->path.names.empty()) continue;
        const std::string name = syntax::spelling(import->path);
        if (options.skips_import && options.skips_import(module->is_main ? "" : module->path, name)) continue;
        const std::optional<ModuleFile> found = import->damaged ? std::nullopt : load({name, import->path.span});
        module->imports.push_back({import, found ? module_of(*found) : nullptr});
      }
    }
  }
  order_modules(checker);
}

void declare_symbols(Checker& checker) {
  for (Module* module : checker.modules) {
    for (const syntax::Decl* declaration : module->tree->declarations) {
      checker.report.focus(nullptr, declaration->damaged);
      refuse_stray_private(checker, *declaration);
      if (const auto* keys = declaration->as<syntax::KeysDecl>()) {
        declare_keys(checker, *module, *keys);
      } else if (const std::optional<SymbolKind> kind = kind_declared_by(*declaration); kind && declaration->name) {
        declare(checker, *module, *kind, declaration->name, *declaration);
      }
    }
  }
}

}  // namespace ruse::check
