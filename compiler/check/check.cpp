#include "compiler/check/check.h"

#include "compiler/check/calls/calls.h"
#include "compiler/check/declarations/declarations.h"
#include "compiler/check/declarations/skipping.h"
#include "compiler/check/declarations/warnings.h"
#include "compiler/check/names/full_names.h"
#include "compiler/check/names/modules.h"
#include "compiler/check/names/renames.h"
#include "compiler/check/outline.h"
#include "compiler/check/spreadsheets/spreadsheets.h"

namespace ruse::check {
namespace {

template <class Visit>
void for_each_symbol(Checker& checker, const Visit& visit) {
  for (Module* module : checker.modules) {
    for (Symbol* symbol : module->symbols) visit(*symbol);
  }
}

// Checking one instance may call for others.
void check_instances(Checker& checker, bool with_test_functions) {
  while (!checker.unchecked.empty() || (with_test_functions && !checker.unchecked_test_functions.empty())) {
    std::deque<Instance*>& queue = checker.unchecked.empty() ? checker.unchecked_test_functions : checker.unchecked;
    Instance& instance = *queue.front();
    queue.pop_front();
    if (instance.symbol->module->is_skipped) {
      checker.skipped_instances.push_back(&instance);
      continue;
    }
    // Once the budget is spent, the copies that are still to come could only repeat the error.
    if ((checker.instance_budget >= 0 && checker.rereading_budget >= 0) || &instance == instance.symbol->general)
      check_instance(checker, instance);
  }
}

void add_default_instances(Checker& checker) {
  for_each_symbol(checker, [&](Symbol& symbol) {
    if (symbol.kind != SymbolKind::behaviour || !symbol.is_generic) return;
    // A parameter that has no default keeps what each caller gave it.
    std::vector<FixedArguments> versions{symbol.general->fixed};
    for (const Instance* instance : symbol.instances) versions.push_back(instance->fixed);
    for (FixedArguments& version : versions) {
      auto argument = version.begin();
      for (const Parameter& parameter : symbol.parameters) {
        if (!parameter.is_fixed()) continue;
        if (parameter.default_symbol) *argument = parameter.default_symbol;
        ++argument;
      }
      instantiate(checker, symbol, version, symbol.name.span);
    }
  });
  check_instances(checker, true);
}

void check_code_of_all(Checker& checker, const Options& options) {
  std::vector<Symbol*> agents;
  for_each_symbol(checker, [&](Symbol& symbol) {
    if (symbol.kind != SymbolKind::agent) return;
    symbol.agent = static_cast<int32_t>(agents.size());
    agents.push_back(&symbol);
  });
  checker.program.agents.resize(agents.size());
  checker.header_containers = checker.types.containers();
  if (options.reuse != nullptr) skip_unchanged_modules(checker, *options.reuse);
  // What a `replace` must copy is known only once all code has been read without any.
  const auto check_agents = [&](bool replacing) {
    for (Symbol* agent : agents) {
      if (!agent->module->is_skipped && replaces_something(*agent) == replacing) check_agent(checker, *agent);
    }
    check_instances(checker, false);
  };
  // Checked code may turn out to use a module that was skipped. That module is then checked too, and so on.
  const auto check_all_but_tests = [&] {
    do {
      do check_agents(false);
      while (stop_skipping_used_modules(checker));
      check_agents(true);
    } while (stop_skipping_used_modules(checker));
  };
  check_all_but_tests();
  for (const syntax::Decl* declaration : checker.main_module().tree->declarations) {
    if (const auto* test = declaration->as<syntax::TestDecl>()) check_test(checker, *test, options.load_scene);
  }
  check_instances(checker, true);
  while (stop_skipping_used_modules(checker)) {
    check_all_but_tests();
    check_instances(checker, true);
  }
  if (options.reuse != nullptr) finish_skipping(checker, *options.reuse);
}

Program assemble(Checker& checker) {
  Program& program = checker.program;
  for_each_symbol(checker, [&](const Symbol& symbol) {
    if (symbol.kind == SymbolKind::type) program.declared_types.push_back(symbol.type);
    if (symbol.kind == SymbolKind::constant && (!symbol.is_private || symbol.module->is_main)) {
      program.constants.push_back({symbol.full_name, symbol.value});
    }
    if (symbol.key) program.keys.push_back(symbol.key);
    if (symbol.event) program.events.push_back(symbol.event);
    for (const Instance* instance : symbol.instances) {
      if (instance->function) program.functions.push_back(instance->function);
      if (instance->behaviour) program.behaviours.push_back(instance->behaviour);
    }
  });
  program.names = list_game_names(checker);
  program.storage = checker.storage;
  return std::move(program);
}

}  // namespace

std::optional<Program> check_program(const syntax::Sources& sources, const ModuleFile& main_file,
                                     const ModuleLoader& load, syntax::Diagnostics& diagnostics,
                                     const Options& options) {
  Checker checker(sources, diagnostics, options.index);
  checker.is_partial = static_cast<bool>(options.skips_import);
  load_modules(checker, main_file, load, diagnostics, options);
  for (const Module* module : checker.modules) {
    checker.instance_budget += instance_bytes_per_source_byte * static_cast<int64_t>(module->tree->text.size());
    checker.rereading_budget += rereading_bytes_per_source_byte * static_cast<int64_t>(module->tree->text.size());
  }
  declare_symbols(checker);
  if (options.one_vocabulary) check_vocabulary(checker);
  shorten_names(checker);
  resolve_headers(checker);
  import_spreadsheets(checker, sources, options.load_spreadsheet);
  check_code_of_all(checker, options);
  if (options.default_instances) add_default_instances(checker);
  for (const auto& late_check : checker.late_checks) late_check();
  check_renames(checker);
  link_timers(checker);
  check_restricted_calls(checker);
  check_recursion(checker);

  checker.report.finish();
  checker.report.focus(nullptr, false);
  if (options.warnings) report_warnings(checker, sources, diagnostics);
  for (const Module* module : checker.modules) checker.indexer.define_module(*module);
  checker.indexer.finish();
  if (options.outline) *options.outline = outline_of(checker);
  if (options.index) options.index->module_paths.resize(sources.count());
  diagnostics.sort();
  if (options.index) options.index->main_tree = std::move(checker.main_module().tree);
  if (checker.report.has_errors()) return std::nullopt;
  return assemble(checker);
}

}  // namespace ruse::check
