#include "tools/debug/local_feeds.h"

#include <fmt/format.h>

#include <map>

#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/debug/rerun.h"
#include "tools/debug/target.h"
#include "tools/debug/test_lines.h"
#include "tools/replay/recorder.h"
#include "tools/replay/work_refund.h"
#include "tools/simulation/values.h"
#include "tools/testing/runner.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// A recorder's sink may not throw, so the tape's complaint is kept for later.
class TapingFeed : public Feed {
 protected:
  Recorder::Sink sink() {
    return [this](std::string_view bytes) {
      try {
        tape_->append(std::string(bytes));
      } catch (const std::exception& failure) {
        problem_ = std::string(failure.what()) + '\n';
      }
      return problem_.empty();
    };
  }

  std::string problem_;
};

class RunFeed final : public TapingFeed {
 public:
  RunFeed(std::unique_ptr<driver::Compilation> compilation, const RunPlan& plan, const Settings& settings,
          ruse_time duration)
      : first_(std::move(compilation)),
        sources_(std::move(first_->sources)),
        plan_(plan),
        duration_(duration),
        setter_(plan.keys, plan.script),
        simulation_(plan.program, settings, {&recorder_, &setter_}, plan.scene.make_game()) {
    setter_.start(simulation_);
  }

  void fetch() override {
    if (tape_->is_closed()) return;
    if (problem_.empty() && simulation_.next_tick_time() < duration_ && !simulation_.game().is_over()) {
      simulation_.tick();
      simulation_.game().take_news();
      return;
    }
    recorder_.finish(simulation_);
    const std::string result = simulation_.game().result_text();
    finish(problem_ + (result.empty() ? "" : result + '\n'));
  }

  std::optional<Parcel> ask(GameProgress progress, const Query& query) override { return rerun_.ask(progress, query); }

  void set_key(const game_link::KeyWrite& write) override {
    if (tape_->is_closed()) throw Failure(unchangeable);
    change([write](Simulation& simulation) {
      if (const std::string refusal = game_link::carry_out(simulation.world(), write); !refusal.empty())
        throw Failure(refusal);
    });
  }

  void reload(driver::Compilation&& compilation) override {
    if (tape_->is_closed()) throw Failure(unchangeable);
    const driver::Program program = load_or_fail(compilation);
    // The recorder reads them only after a reload that is taken.
    sources_ = std::move(compilation.sources);
    change([program](Simulation& simulation) { simulation.reload(program); });
  }

 private:
  using Change = std::function<void(Simulation&)>;

  void change(Change make) {
    make(simulation_);
    changes_.emplace(ruse_world_tick_count(simulation_.world()), std::move(make));
  }

  void play_again(std::vector<Observer*> observers) const {
    KeySetter setter(plan_.keys, plan_.script);
    observers.push_back(&setter);
    Simulation again(plan_.program, simulation_.settings(), observers, plan_.scene.make_game());
    setter.start(again);
    for (uint64_t ticks = 0; ticks <= ruse_world_tick_count(simulation_.world()); ++ticks) {
      for (auto [next, end] = changes_.equal_range(ticks); next != end; ++next) next->second(again);
      again.tick();
    }
  }

  std::unique_ptr<driver::Compilation> first_;  // whose constants the settings may name
  syntax::Sources sources_;
  RunPlan plan_;
  ruse_time duration_;
  Recorder recorder_{sink(), sources_};
  KeySetter setter_;
  Simulation simulation_;
  std::multimap<uint64_t, Change> changes_;  // the user's, by the ticks before each
  Rerun rerun_{[this](const std::vector<Observer*>& observers) { play_again(observers); }};
};

uint32_t find_test(const Tables& tables, const std::string& name) {
  std::vector<std::string> fitting;
  uint32_t found = 0;
  for (uint32_t test = 0; test < tables.tests.size(); ++test) {
    const std::string whole = text_of(tables, tables.tests[test].name);
    if (whole == name) return test;
    if (whole.find(name) == std::string::npos) continue;
    fitting.push_back('"' + whole + '"');
    found = test;
  }
  if (fitting.empty()) throw Failure(fmt::format("no test's name holds `{}`", name));
  if (fitting.size() > 1) throw Failure(fmt::format("`{}` could be {}", name, joined(fitting, " or ")));
  return found;
}

class TestFeed final : public TapingFeed {
 public:
  TestFeed(const driver::Compilation& compilation, const std::string& name, const Settings& settings,
           driver::Engine engine)
      : run_{.program = load_or_fail(compilation, engine), .settings = settings, .path = compilation.sources.path(0)},
        test_(find_test(vm::image_of(run_.program.get()).tables, name)) {
    Recorder recorder(sink(), compilation.sources);
    TestLineRecorder lines;
    const std::vector<Problem> problems = play({&recorder, &lines});
    std::string verdict = problems.empty() ? "The test passed.\n" : "The test failed.\n";
    for (const Problem& problem : problems) verdict += render(problem, compilation.sources, syntax::Colour::off);
    if (lines.is_full()) problem_ += "The test has run so many lines that the debugger has kept only the first.\n";
    finish(problem_ + verdict);
    if (!tape_->can_be_played()) throw Failure(ending());
  }

  std::optional<Parcel> ask(GameProgress progress, const Query& query) override { return rerun_.ask(progress, query); }

 private:
  std::vector<Problem> play(const std::vector<Observer*>& observers) const {
    WorkRefund refund;
    TestRun run = run_;
    run.observers = observers;
    run.observers.push_back(&refund);
    return run_test(run, test_);
  }

  TestRun run_;
  uint32_t test_;
  Rerun rerun_{[this](const std::vector<Observer*>& observers) { play(observers); }};
};

}  // namespace

std::unique_ptr<Feed> feed_from_run(std::unique_ptr<driver::Compilation> compilation, const RunPlan& plan,
                                    const Settings& settings, ruse_time duration) {
  return std::make_unique<RunFeed>(std::move(compilation), plan, settings, duration);
}

std::unique_ptr<Feed> feed_from_test(driver::Compilation& compilation, const std::string& name,
                                     const Settings& settings, driver::Engine engine) {
  driver::generate(compilation, {.lowering = {.tracing = lower::Tracing::debug, .tests = true},
                                 .optimise = false,
                                 .keeps_ir = engine != driver::Engine::vm});
  require_compiled(compilation);
  return std::make_unique<TestFeed>(compilation, name, settings, engine);
}

}  // namespace ruse::tools
