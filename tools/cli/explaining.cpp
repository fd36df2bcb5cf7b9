#include "tools/cli/explaining.h"

#include <fmt/format.h>

#include "tools/cli/compiling.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

Option& RecordingReader::describe(Options& options) {
  Option& recording = options.add("RECORDING", path_, "From --record, or from a game");
  recording.required = true;
  options.add("--source FILE", options_.source, "The script, if the recording does not hold it");
  add_engine_option(options, options_.engine);
  add_compiler_options(options, options_.compiler);
  return recording;
}

std::string RecordingReader::replay(std::vector<Observer*> observers, const std::function<void(Replay&)>& play) {
  std::string bytes = read_input(path_);
  try {
    Replay replay(std::move(bytes), std::move(observers), options_);
    if (!replay.is_recompiled()) throw Failure("it does not hold its script; name that with `--source FILE`");
    play(replay);
    const std::string now = format_time(ruse_world_now(replay.simulation().world()));
    std::string warning =
        replay.problem().empty() ? "" : fmt::format("the replay stops at {}: {}", now, replay.problem());
    is_sound_ = warning.empty() || replay.ending() == Replay::Ending::cut_short;
    if (replay.ending() == Replay::Ending::cut_short) warning = "the recording was cut short at " + now;
    if (!warning.empty()) Console::err.line(printable(fmt::format("{}: warning: {}", path_, warning)));
    return warning;
  } catch (const Failure& failure) {
    throw Failure(fmt::format("{}: {}", path_, failure.what()));
  }
}

}  // namespace ruse::tools
