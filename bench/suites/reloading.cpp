// How long a designer waits after saving a file.
#include <fmt/format.h>

#include "bench/engines/programs.h"
#include "bench/host/world.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"

namespace ruse::bench {
namespace {

// As `ruse run --watch` builds it.
driver::Program build_watched(const Project& project) {
  return load_bytecode(
      compile_project(project, {.lowering = {.tracing = lower::Tracing::timeline}, .optimise = false}));
}

// Gives every agent a new key, so that all their frames move.
Project with_new_key(Project project) {
  project.files["common.ruse"] += "blackboard { edited = 0 }\n";
  for (auto& [path, text] : project.files) {
    // A variant has its base's keys.
    if (text.find("import common\n") != std::string::npos) text.insert(text.rfind('}'), "  edited = 1\n");
  }
  return project;
}

}  // namespace

void measure_reload(const Settings& settings, Report& report) {
  // So many types have 2,000 lines besides their comments and blank ones.
  const int types = settings.brief ? 3 : 28;
  const Project before = generate_project(types);
  const Project after = with_new_key(before);

  const driver::Program old_program = build_watched(before);

  driver::Program program;
  std::vector<Trial> trials = {
      [&] { return nanoseconds_of([&] { program = build_watched(after); }, CLOCK_PROCESS_CPUTIME_ID); }};
  std::vector<std::string> names = {fmt::format("Compile and verify {} lines", figure(before.line_count()))};
  for (const uint32_t agents : {100U, settings.agent_count(10'000)}) {
    names.push_back(fmt::format("`ruse_world_reload` of {} agents", figure(agents)));
    trials.emplace_back([&, agents] {
      const World world(old_program, ruse_world_def_default());
      for (int type = 0; type < types; ++type) world.spawn(type, (agents + type) / types);
      for (int tick = 0; tick < 30; ++tick) world.tick(tick);
      return nanoseconds_of([&] { world.check(ruse_world_reload(world.get(), program.get())); });
    });
  }
  const std::vector<double> times = least_times(trials, settings.rounds);
  Table table{{"", "milliseconds"}};
  for (size_t line = 0; line < times.size(); ++line) table.push_back({names[line], figure(times[line] / 1e6)});
  report.sections.push_back({"reload", "From saving a file to running it", table});
  const double whole = (times[0] + times[1]) / 1e6;
  report.targets.push_back({"Reload 2,000 lines of code, for 100 agents", "under 50 ms", figure(whole), whole < 50});
}

}  // namespace ruse::bench
