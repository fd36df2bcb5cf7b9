// How long a designer waits after saving a file.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/engines/programs.h"
#include "bench/engines/world.h"
#include "bench/suites/bestiary.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"

namespace ruse::bench {
namespace {

// As `ruse run --watch` builds it.
driver::Program build_watched(const std::string& text) {
  driver::Options options{.reads_disk = false, .lowering = {.tracing = lower::Tracing::timeline}, .optimise = false};
  options.overlay = [&](const std::string&) { return text; };
  const driver::Compilation compilation = driver::compile("bestiary.ruse", options);
  std::string error = syntax::render(compilation.diagnostics, compilation.sources);
  driver::Program program = compilation.succeeded() ? driver::load_bytecode(compilation.image, error) : nullptr;
  if (!program) throw std::runtime_error(error);
  return program;
}

ruse_action_reply take_a_second(void* /*user*/, ruse_entity /*agent*/, uint32_t /*ticket*/, const void* /*arguments*/) {
  return ruse_action_succeeds_after(RUSE_SECOND);
}

// The bestiary's externs are all actions.
std::vector<ruse_binding> idle_bindings(const ruse_program* program) {
  std::vector<ruse_binding> bindings;
  ruse_extern_info info;
  while (ruse_extern_describe(program, static_cast<ruse_extern>(bindings.size()), &info)) {
    bindings.push_back({.name = info.name, .start = take_a_second});
  }
  return bindings;
}

}  // namespace

void measure_reload(const Settings& settings, Report& report) {
  const auto lines_of = [](const std::string& text) { return std::count(text.begin(), text.end(), '\n'); };
  int types = 3;
  while (!settings.brief && lines_of(bestiary(types)) < 2'000) ++types;
  const std::string before = bestiary(types);
  // A new key that every agent carries, so that all their frames move.
  std::string after = "blackboard { edited = 0 }\n" + before;
  for (size_t at = 0; (at = after.find("\nagent ", at)) != std::string::npos;)
    after.insert(at = after.find('{', at) + 1, " edited = 1;");

  const driver::Program old_program = build_watched(before);
  const std::vector<ruse_binding> bindings = idle_bindings(old_program.get());
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings.data();
  def.binding_count = bindings.size();

  driver::Program program;
  std::vector<Trial> trials = {[&] { return nanoseconds_of([&] { program = build_watched(after); }); }};
  std::vector<std::string> names = {fmt::format("Compile and verify {} lines", figure(lines_of(before)))};
  for (const uint32_t agents : {100U, settings.agent_count(10'000)}) {
    names.push_back(fmt::format("`ruse_world_reload` of {} agents", figure(agents)));
    trials.emplace_back([&, agents] {
      const World world(old_program, def);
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
