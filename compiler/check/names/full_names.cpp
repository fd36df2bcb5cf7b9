#include "compiler/check/names/full_names.h"

#include <map>

namespace ruse::check {
namespace {

// "a sense"; empty for what is no part of the vocabulary.
std::string_view vocabulary_kind(const Symbol& symbol) {
  if (symbol.is_extern()) return "an extern";
  if (symbol.key && (symbol.key->kind == vm::KeyKind::sense || symbol.key->kind == vm::KeyKind::world))
    return "a sense";
  return symbol.kind == SymbolKind::event || symbol.kind == SymbolKind::agent ? describe(symbol) : "";
}

bool is_in_library(const Symbol& symbol) { return !symbol.module->is_main && symbol.module->path.starts_with("std."); }

// The error stands at `symbol`.
void report_clash(Checker& checker, const Symbol& symbol, const Symbol& other) {
  checker.report.focus(nullptr, symbol.is_damaged());
  const std::string& module = other.module->path;
  const bool is_imported = symbol.module->imported.contains(other.module);
  const std::string use = is_imported             ? "remove this one and use that"
                          : other.module->is_main ? "move that one to a module that both files import"
                                                  : fmt::format("remove this one and add `import {}`", module);
  checker.report
      .error(symbol.name.span, "`{}` already has {} called `{}`, and the game could not tell the two apart", module,
             vocabulary_kind(symbol), symbol.name.text)
      .with_help(use + "; or rename one of them; or put `private` before this one")
      .with_note(other.name.span, "the other is here");
}

// A function and an action may share a name, but a game has one binding for each name.
void report_extern_namesake(Checker& checker, const Symbol& symbol, const Symbol& first) {
  checker.report.focus(nullptr, symbol.is_damaged());
  checker.report.error(symbol.name.span, "there is already an extern called `{}`", symbol.name.text)
      .with_help("give one of them another name, since the game binds each by its name")
      .with_note(first.name.span, "the first is here");
}

// Gives each of the namesakes the shortest tail that fits no other. A private one keeps its full name, and only that
// is in the way of the others.
void shorten(const std::vector<Symbol*>& namesakes, std::string Symbol::* short_name) {
  std::unordered_map<std::string_view, size_t> uses;
  for (const Symbol* symbol : namesakes) {
    for (const std::string_view tail : tails_of(symbol->full_name)) {
      if (!symbol->is_private || tail == symbol->full_name) ++uses[tail];
    }
  }
  for (Symbol* symbol : namesakes) {
    symbol->*short_name = symbol->full_name;
    for (const std::string_view tail : tails_of(symbol->full_name)) {
      if (!symbol->is_private && uses[tail] == 1) symbol->*short_name = tail;
    }
  }
}

}  // namespace

void check_vocabulary(Checker& checker) {
  std::map<std::pair<std::string_view, std::string_view>, const Symbol*> words;
  std::unordered_map<std::string_view, const Symbol*> externs;  // by full name
  for (const Symbol& symbol : checker.symbols) {
    const std::string_view kind = vocabulary_kind(symbol);
    // A second of one kind in one file has been reported.
    if (kind.empty() || symbol.module->find(symbol.name.text, space_of(symbol.kind)) != &symbol) continue;
    if (symbol.is_extern() && !externs.emplace(symbol.full_name, &symbol).second) {
      report_extern_namesake(checker, symbol, *externs[symbol.full_name]);
      continue;
    }
    if (symbol.is_private) continue;
    const Symbol& first = *words.try_emplace({kind, symbol.name.text}, &symbol).first->second;
    if (&first == &symbol) continue;
    // The library is not the user's to change.
    const bool blames_first = is_in_library(symbol) && !is_in_library(first);
    report_clash(checker, blames_first ? first : symbol, blames_first ? symbol : first);
  }
}

void shorten_names(Checker& checker) {
  for (const auto& [name, namesakes] : checker.symbols_by_name) {
    std::map<SymbolKind, std::vector<Symbol*>> by_kind;
    std::vector<Symbol*> externs;
    for (Symbol* symbol : namesakes) {
      by_kind[symbol->kind].push_back(symbol);
      if (symbol->is_extern()) externs.push_back(symbol);
    }
    for (const auto& [kind, symbols] : by_kind) shorten(symbols, &Symbol::short_name);
    shorten(externs, &Symbol::extern_name);
  }
}

std::vector<GameName> list_game_names(const Checker& checker) {
  // A key is added before the timer of a behaviour with its name, and stays.
  std::map<std::pair<std::string, vm::NameKind>, GameName> found;
  bool is_from_code = false;
  const auto add = [&](vm::NameKind kind, const std::string& full_name, const std::string& name, bool is_private) {
    if (!is_private && full_name.find('.') == std::string::npos) return;
    found.try_emplace({full_name, kind}, GameName{kind, full_name, name, is_private, is_from_code});
  };
  for (const Symbol& symbol : checker.symbols) {
    if (const auto kind = name_kind_of(symbol)) add(*kind, symbol.full_name, symbol.short_name, symbol.is_private);
    if (symbol.is_extern()) add(vm::NameKind::external, symbol.full_name, symbol.extern_name, symbol.is_private);
  }
  for (const Type* type : checker.header_containers) add(vm::NameKind::type, type->full_name, type->name, false);
  is_from_code = true;
  for (const Symbol& symbol : checker.symbols) {
    if (symbol.kind != SymbolKind::behaviour || !symbol.is_generic) continue;
    for (const Instance* instance : symbol.instances) {
      add(vm::NameKind::behaviour, instance->behaviour->full_name, instance->behaviour->name, symbol.is_private);
    }
  }
  for (const auto& [identity, timer] : checker.timers) {
    add(vm::NameKind::key, timer->full_name, timer->name, identity.second.first->is_private);
  }
  for (const Type* type : checker.types.containers()) add(vm::NameKind::type, type->full_name, type->name, false);

  std::vector<GameName> names;
  names.reserve(found.size());
  for (auto& [identity, name] : found) names.push_back(std::move(name));
  return names;
}

std::optional<vm::NameKind> name_kind_of(const Symbol& symbol) {
  switch (symbol.kind) {
    case SymbolKind::key: return vm::NameKind::key;
    case SymbolKind::type: return vm::NameKind::type;
    case SymbolKind::event: return vm::NameKind::event;
    case SymbolKind::behaviour: return vm::NameKind::behaviour;
    case SymbolKind::agent: return vm::NameKind::agent;
    default: return std::nullopt;
  }
}

}  // namespace ruse::check
