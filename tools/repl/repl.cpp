#include "tools/repl/repl.h"

#include <fmt/format.h>

#include "compiler/check/built_ins.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/terminal/interruption.h"
#include "tools/testing/runner.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

Repl::Repl(const ReplOptions& options) : options_(options), workspace_(options.compiler, options.engine) {
  draft_ = workspace_.with_files({});
  start_world(draft_.program, std::nullopt);
}

bool Repl::enter(const std::string& input) {
  const Interruption interruption;
  Interruption::clear();
  try {
    if (trimmed(input).starts_with(':')) {
      run_directive(trimmed(input));
    } else if (const std::string directive = as_directive(trimmed(input)); !directive.empty()) {
      run_directive(directive);
    } else if (!trimmed(input).empty()) {
      return run_code(input);
    }
    return true;
  } catch (const Failure& failure) {
    if (*failure.what() != '\0') report_error(failure.what());
    return false;
  }
}

std::string Repl::as_directive(std::string_view word) const {
  if (variables_.contains(std::string(word)) || workspace_.names().contains(std::string(word))) return "";
  return word == "exit" || word == "quit" ? ":quit" : word == "help" || word == "?" ? ":help" : "";
}

bool Repl::run_code(const std::string& input) {
  adopt(workspace_.with_input(input, variables_));
  bool is_sound = true;
  for (uint32_t test = 0; test < draft_.typed_tests; ++test) is_sound = run_typed_test(test) && is_sound;
  if (!draft_.line) return is_sound;

  const std::vector<Problem> problems = run(*simulation_, draft_.typed_tests);
  if (shows_timeline_) timeline_.flush(*simulation_);
  for (const Problem& problem : problems) workspace_.show(problem, draft_);
  return is_sound && problems.empty();
}

bool Repl::run_typed_test(uint32_t test) {
  struct Interrupter : Observer {
    void after_tick(Simulation& /*simulation*/) override {
      if (Interruption::requested()) throw Failure("stopped by Ctrl-C");
    }
  } interrupter;
  const TestRun run{.program = workspace_.on_engine(draft_),
                    .settings = simulation_->settings(),
                    .print = [](std::string_view text) { Console::out.line(text); },
                    .observers = {&interrupter}};
  const std::vector<Problem> problems = run_test(run, test);
  for (const Problem& problem : problems) workspace_.show(problem, draft_);
  const Tables& tables = simulation_->tables();
  Console::out.line(
      fmt::format("{}  {}", problems.empty() ? "ok  " : "FAIL", printable(text_of(tables, tables.tests[test].name))));
  return problems.empty();
}

void Repl::adopt(Draft draft) {
  // Every line is a new program, but only a declaration may be the fix for an agent that has stopped on a fault.
  vm::keep_faults(simulation_->world(), !draft.declares);
  simulation_->reload(draft.program);
  vm::keep_faults(simulation_->world(), true);
  workspace_.accept(draft);
  draft_ = std::move(draft);
  // In a world where nothing has happened yet, a new world sense is no news.
  const bool is_untouched = ruse_world_tick_count(simulation_->world()) == 0 && simulation_->agents().empty();
  if (draft_.declares && !is_untouched) report_changes();
  changes_.take_lines();
  report_remarks();
}

void Repl::report_remarks() const {
  for (const std::string& remark : draft_.remarks) Console::out.line(remark);
}

void Repl::report_changes() {
  for (const std::string& line : changes_.take_lines()) Console::out.line(Console::out.painter()(Style::faint, line));
}

void Repl::start_world(const driver::Program& program, const std::optional<Scene>& scene) {
  simulation_ =
      std::make_unique<Simulation>(program, options_.settings, std::vector<Observer*>{this, &changes_, &history_},
                                   scene ? scene->make_game() : nullptr);
  vm::keep_faults(simulation_->world(), true);
  timeline_.restart(*simulation_);
  if (shows_timeline_) simulation_->add_observer(timeline_);
  past_.forget();
  saved_.reset();
  std::erase_if(variables_, [](const auto& entry) { return entry.second.layout.find("entity") != std::string::npos; });
}

void Repl::carry_out(Simulation& simulation, const vm::TestStepInfo& step, const Values& values) {
  const bool reads = step.kind == vm::TestStepKind::read_key;
  const vm::KeyInfo* key =
      reads || step.kind == vm::TestStepKind::write_key ? &simulation.tables().keys[step.subject] : nullptr;
  std::optional<Line::Slot> slot = key ? draft_.line->slot_of(text_of(simulation.tables(), key->name)) : std::nullopt;
  if (!slot) return Tester::carry_out(simulation, step, values);
  if (reads) return variables_.at(slot->name).value.copy_to(simulation.world(), values[1]);

  slot->variable.value = StoredValue(simulation.world(), key->type, values[1]);
  const ruse_entity entity = slot->variable.value.entity();
  if (ruse_agent_info info;
      slot->name.empty() && ruse_agent_describe(simulation.world(), entity, &info) && !has_variable(entity)) {
    name_agent(entity);
  } else if (slot->name.empty()) {
    Console::out.line(describe(slot->variable.value));
  } else {
    variables_[slot->name] = std::move(slot->variable);
  }
}

void Repl::advance(Simulation& simulation, uint64_t ticks) {
  if (ticks == 0) return;
  past_.remember(simulation);
  if (options_.engine == driver::Engine::vm) return tick(simulation, ticks);
  // Agents change engine for the ticks, and come back to the program that the rest of the line is part of.
  const auto change_to = [&](driver::Program program) {
    simulation.reload(std::move(program));
    changes_.take_lines();
  };
  change_to(workspace_.declarations_on_engine());
  try {
    tick(simulation, ticks);
  } catch (const Failure&) {
    change_to(draft_.program);
    throw;
  }
  change_to(draft_.program);
}

void Repl::tick(Simulation& simulation, uint64_t ticks) const {
  const bool was_over = simulation.game().is_over();
  for (uint64_t i = 0; i < ticks; ++i) {
    if (Interruption::requested()) throw Failure("stopped by Ctrl-C");
    simulation.tick();
    if (!shows_timeline_) simulation.game().take_news();
  }
  if (!was_over && simulation.game().is_over()) Console::out.line(printable(simulation.game().result_text()));
}

void Repl::on_print(Simulation& /*simulation*/, ruse_entity agent, std::string_view text) {
  if (!shows_timeline_ || agent == RUSE_NO_ENTITY) Console::out.line(text);
}

std::vector<std::string> Repl::completions(std::string_view start) const {
  std::set<std::string> words = workspace_.names();
  for (const syntax::Keyword& keyword : syntax::keywords()) words.emplace(keyword.word);
  for (const check::BuiltIn& built_in : check::built_ins()) words.emplace(built_in.name);
  for (const auto& [name, variable] : variables_) words.insert(name);
  for (const Directive& directive : directives()) words.insert(directive.name);
  const std::string normal = syntax::to_nfc(start);
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(normal); });
  return {words.begin(), words.end()};
}

}  // namespace ruse::tools
