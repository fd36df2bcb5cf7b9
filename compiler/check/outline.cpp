#include "compiler/check/outline.h"

#include <algorithm>

#include "compiler/check/state/checker.h"

namespace ruse::check {
namespace {

std::string key_of(const Module* module) { return module == nullptr || module->is_main ? "" : module->path; }

bool has_spreadsheet(const Module& module) {
  return std::ranges::any_of(module.tree->declarations,
                             [](const syntax::Decl* each) { return each->as<syntax::SpreadsheetDecl>() != nullptr; });
}

void add_symbols(const Module& module, ModuleOutline& outline) {
  for (const Symbol* symbol : module.symbols) {
    const auto is_key = [&](vm::KeyKind kind) { return symbol->key != nullptr && symbol->key->kind == kind; };
    const bool is_word = symbol->kind == SymbolKind::agent || symbol->kind == SymbolKind::event ||
                         symbol->is_extern() || is_key(vm::KeyKind::sense);
    const bool is_shared = is_key(vm::KeyKind::shared) || is_key(vm::KeyKind::world);
    const bool is_value = symbol->kind == SymbolKind::constant || symbol->kind == SymbolKind::type;
    outline.reaches_others |= is_shared;
    if (is_word || is_value)
      (symbol->kind == SymbolKind::agent ? outline.agents : outline.names).emplace_back(symbol->name.text);
    if (!symbol->is_private) outline.exports.emplace_back(symbol->name.text);
    if (const auto* enumeration = symbol->declaration->as<syntax::EnumDecl>()) {
      for (const syntax::EnumMember& member : enumeration->members) outline.exports.emplace_back(member.name.text);
    }
    if (is_word || is_shared)
      outline.surface += fmt::format("{} {} {}\n", describe(*symbol), symbol->name.text, symbol->is_private);
  }
}

}  // namespace

Outline outline_of(const Checker& checker) {
  Outline all;
  for (const Module* module : checker.modules) {
    ModuleOutline& outline = all.modules[key_of(module)];
    outline.file = checker.sources.path(module->tree->file);
    outline.first_importer = key_of(module->first_importer);
    for (const auto& [declaration, imported] : module->imports) {
      const std::string written = syntax::spelling(declaration->path);
      outline.imports[written] = key_of(imported);
      outline.surface += written + '\n';
    }
    for (const Module* used : module->used_imports) outline.uses.push_back(key_of(used));
    for (const syntax::Decl* declaration : module->tree->declarations) {
      if (const auto* sheet = declaration->as<syntax::SpreadsheetDecl>())
        outline.surface += fmt::format("{}\n", sheet->path);
    }
    outline.reaches_others = has_spreadsheet(*module) || module->renames_imports;
    add_symbols(*module, outline);
    if (!outline.agents.empty()) all.last_with_agents = key_of(module);
    outline.surface += outline.reaches_others ? '+' : '-';
  }
  return all;
}

}  // namespace ruse::check
