#include "tools/replay/replay.h"

#include <fmt/format.h>

#include "tools/cli/compiling.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/simulation/changes.h"
#include "tools/simulation/values.h"
#include "tools/timeline/timeline.h"

namespace ruse::tools {
namespace {

// The timeline, with what `ruse run` would have announced.
class RecordedTimeline : public Timeline {
 public:
  RecordedTimeline() : Timeline(Console::out) {}

  void on_change(Simulation& simulation, const ruse_change& change) override { changes_.on_change(simulation, change); }

  void after_reload(Simulation& simulation) override {
    Timeline::after_reload(simulation);
    announce(simulation, "reloaded");
    for (const std::string& line : changes_.take_lines()) announce(simulation, "  " + line);
  }

  void after_load(Simulation& simulation) override {
    changes_.take_lines();
    restart(simulation);
    announce(simulation, "the game went back to a save or a snapshot");
  }

 private:
  ChangeReport changes_;
};

class ReplayCommand : public Command {
  void describe(Options& options) override {
    options.add("RECORDING", path_, "From --record, or from a game").required = true;
    options.add("--timeline", shows_timeline_, "Print what the agents did");
    options.add("--source FILE", options_.source, "Play under this source, to find where an edit first matters");
    add_engine_option(options, options_.engine);
    add_compiler_options(options, options_.compiler);
  }

  bool run() override {
    std::string bytes = read_input(path_);
    try {
      play(std::move(bytes));
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}: {}", path_, failure.what()));
    }
    return true;
  }

  void play(std::string bytes) {
    RecordedTimeline timeline;
    std::vector<Observer*> observers;
    if (shows_timeline_) observers.push_back(&timeline);
    if (shows_timeline_) options_.tracing = lower::Tracing::timeline;
    Replay replay(std::move(bytes), observers, options_);
    while (replay.step()) {
      if (Console::out.failure() != 0) return;
    }

    Simulation& simulation = replay.simulation();
    const std::string now = format_time(ruse_world_now(simulation.world()));
    if (shows_timeline_) timeline.flush(simulation);
    if (!replay.problem().empty()) throw Failure(fmt::format("at {}, {}", now, printable(replay.problem())));
    const std::string result = simulation.game().result_text();
    if (shows_timeline_ && !result.empty()) timeline.announce(simulation, result);
    if (replay.ending() == Replay::Ending::cut_short)
      Console::err.line(fmt::format("{}: warning: the recording was cut short at {}", printable(path_), now));
    Console::out.line(
        fmt::format("replayed {}, up to {}, with no difference", counted(replay.steps_played(), "tick"), now));
  }

  std::string path_;
  bool shows_timeline_ = false;
  ReplayOptions options_;
};

const Registration<ReplayCommand> replay_command("replay", "Play a recording without its game, and check every tick");

}  // namespace
}  // namespace ruse::tools
