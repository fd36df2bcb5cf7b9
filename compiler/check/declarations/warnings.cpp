#include "compiler/check/declarations/warnings.h"

#include <algorithm>

#include "compiler/check/values/values.h"
#include "compiler/model/walk.h"
#include "compiler/warnings/names.h"
#include "compiler/warnings/warnings.h"

namespace ruse::check {
namespace {

// A file without an agent is a library: what it declares is there for others.
bool has_agent(const Module& module) {
  return std::any_of(module.symbols.begin(), module.symbols.end(),
                     [](const Symbol* symbol) { return symbol->kind == SymbolKind::agent; });
}

bool is_blank(const Expression& value) {
  if (const Constant* constant = as_scalar(&value)) return constant->integer == 0 && constant->real == 0;
  return std::holds_alternative<Empty>(value.node);
}

// Itself, or through a `ref` parameter that it is passed to, however many times it is passed on.
bool is_ever_written(const Symbol& key) {
  std::unordered_set<const Symbol*> seen;
  for (std::vector<const Symbol*> open{&key}; !open.empty();) {
    const Symbol* symbol = open.back();
    open.pop_back();
    if (symbol->is_written) return true;
    for (const Symbol* parameter : symbol->passed_to) {
      if (seen.insert(parameter).second) open.push_back(parameter);
    }
  }
  return false;
}

// A key with a value of its own is a setting, and so is one that a library explains to its users.
void warn_if_never_written(Checker& checker, const Symbol& symbol, bool is_library) {
  if (symbol.first_read.end == 0 || symbol.key->kind == vm::KeyKind::sense || symbol.key->kind == vm::KeyKind::world ||
      is_ever_written(symbol))
    return;
  if (symbol.field->value && !is_blank(*symbol.key->initial)) return;
  if (is_library && !(symbol.field->doc.empty() && symbol.declaration->doc.empty())) return;
  checker.report
      .warning(symbol.name.span, warnings::never_written,
               fmt::format("`{}` is read, but never written", symbol.name.text))
      .with_help("assign it somewhere; or, if the game writes it, declare it as a `sense`")
      .with_note(symbol.first_read, "it is read here");
}

void warn_of_symbols(Checker& checker, const Module& module) {
  const bool is_library = !has_agent(module);
  for (const Symbol* symbol : module.symbols) {
    const bool is_for_others = is_library && !symbol->is_private;
    if (symbol->key) warn_if_never_written(checker, *symbol, is_for_others);
    if (is_for_others || symbol->is_used || symbol->kind == SymbolKind::agent || symbol->name.text.starts_with('_'))
      continue;
    checker.report
        .warning(symbol->name.span, warnings::unused,
                 fmt::format("`{}` is {} that is never used", symbol->name.text, describe(*symbol)))
        .with_help("use it, or remove it");
  }
}

// Importing a module also adds its agents, and those of its own imports, to the program.
std::unordered_set<const Module*> modules_that_add_agents(const Checker& checker) {
  std::unordered_set<const Module*> adding;
  for (const Module* module : checker.modules) {
    const auto adds = [&](const Module::Import& import) { return adding.contains(import.module); };
    if (has_agent(*module) || std::any_of(module->imports.begin(), module->imports.end(), adds)) adding.insert(module);
  }
  return adding;
}

void warn_of_imports(Checker& checker, const Module& module) {
  // A file of nothing but imports is there to gather them.
  if (module.symbols.empty() && checker.program.tests.empty()) return;
  const std::unordered_set<const Module*> adding = modules_that_add_agents(checker);
  for (const auto& [written, imported] : module.imports) {
    if (module.used_imports.contains(imported) || adding.contains(imported)) continue;
    checker.report
        .warning(written->path.span, warnings::unused,
                 fmt::format("nothing of `{}` is used", syntax::spelling(written->path)))
        .with_help("remove this import")
        .with_fix(written->span, "");
  }
}

warnings::Subject subject_of(const Checker& checker, const Module& module) {
  warnings::Subject subject{.is_library = !has_agent(module)};
  for (const Symbol* symbol : module.symbols) {
    const Instance* instance = symbol->general;
    if (!instance) continue;
    if (instance->behaviour) subject.behaviours.push_back(instance->behaviour);
    if (instance->function)
      (instance->function->is_test ? subject.tests : subject.bodies).push_back(&instance->function->body);
    if (instance->subtree) subject.bodies.push_back(&instance->subtree->body);
    const void* code = instance->behaviour;
    if (!code) code = instance->function ? &instance->function->body : &instance->subtree->body;
    subject.texts.emplace(code, symbol->declaration->span);
  }
  for (const Test* test : checker.program.tests) subject.tests.push_back(&test->body);
  for (const Instance& instance : checker.instances) {
    if (instance.behaviour) subject.all_behaviours.push_back(instance.behaviour);
    const Function* function = instance.function;
    if (!function) continue;
    // Nothing is known of a function that is a parameter, or is given one.
    const bool changes = instance.is_abstract || (function->is_extern && !function->result) ||
                         instance.effects.has(Effect::writes_key) || instance.effects.has(Effect::commands);
    if (changes) subject.changing_functions.insert(function);
    if (instance.effects.has(Effect::draws)) subject.drawing_functions.insert(function);
  }
  return subject;
}

}  // namespace

void report_warnings(Checker& checker, const syntax::Sources& sources, syntax::Diagnostics& diagnostics) {
  // What a program with errors will do is anyone's guess.
  if (checker.report.has_errors()) return;
  const Module& module = checker.main_module();
  warn_of_symbols(checker, module);
  warn_of_imports(checker, module);
  warnings::Warnings found = checker.report.take_warnings();
  std::erase_if(found, [&](const Diagnostic& warning) {
    const bool is_for_variants =
        warning.name == warnings::unused && checker.used_by_variants.contains({warning.span.file, warning.span.begin});
    return warning.span.file != module.tree->file || is_for_variants;
  });
  warnings::find_warnings(subject_of(checker, module), found);
  warnings::apply_allowances(*module.tree, sources, found);

  std::multimap<uint32_t, Diagnostic*> in_order;
  for (Diagnostic& warning : found) in_order.emplace(warning.span.begin, &warning);
  for (const auto& [offset, warning] : in_order) diagnostics.add(std::move(*warning));
}

}  // namespace ruse::check
