#include "tools/debug/local_feeds.h"

#include <fmt/format.h>

#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/replay/recorder.h"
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

  void set_key(const game_link::KeyWrite& write) override {
    if (tape_->is_closed()) throw Failure(unchangeable);
    if (const std::string refusal = game_link::carry_out(simulation_.world(), write); !refusal.empty())
      throw Failure(refusal);
  }

  void reload(driver::Compilation&& compilation) override {
    if (tape_->is_closed()) throw Failure(unchangeable);
    const driver::Program program = load_or_fail(compilation);
    // The recorder reads them only after a reload that is taken.
    sources_ = std::move(compilation.sources);
    simulation_.reload(program);
  }

 private:
  std::unique_ptr<driver::Compilation> first_;  // whose constants the settings may name
  syntax::Sources sources_;
  ruse_time duration_;
  Recorder recorder_{sink(), sources_};
  KeySetter setter_;
  Simulation simulation_;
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
           driver::Engine engine) {
    struct Printer : Observer {
      void on_print(Simulation& /*simulation*/, ruse_entity agent, std::string_view text) override {
        if (agent == RUSE_NO_ENTITY) lines.append(text) += '\n';
      }
      std::string lines;
    } printer;
    Recorder recorder(sink(), compilation.sources);
    const TestRun run{.program = load_or_fail(compilation, engine),
                      .settings = settings,
                      .path = compilation.sources.path(0),
                      .observers = {&recorder, &printer}};
    const std::vector<Problem> problems = run_test(run, find_test(vm::image_of(run.program.get()).tables, name));
    std::string verdict = problems.empty() ? "The test passed.\n" : "The test failed.\n";
    for (const Problem& problem : problems) verdict += render(problem, compilation.sources, syntax::Colour::off);
    finish(problem_ + printer.lines + verdict);
    if (!tape_->can_be_played()) throw Failure(ending());
  }
};

}  // namespace

std::unique_ptr<Feed> feed_from_run(std::unique_ptr<driver::Compilation> compilation, const RunPlan& plan,
                                    const Settings& settings, ruse_time duration) {
  return std::make_unique<RunFeed>(std::move(compilation), plan, settings, duration);
}

std::unique_ptr<Feed> feed_from_test(const driver::Compilation& compilation, const std::string& name,
                                     const Settings& settings, driver::Engine engine) {
  return std::make_unique<TestFeed>(compilation, name, settings, engine);
}

}  // namespace ruse::tools
