// The runtime's own costs: threads, sleeping agents and snapshots.
#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include "bench/engines/implementations.h"
#include "bench/engines/programs.h"
#include "bench/engines/ruse_minds.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"

namespace ruse::bench {
namespace {

const Workload& boss_workload = workloads[0];
const Workload& dense_workload = workloads[1];

// Gives the nanoseconds of one call among many.
template <class Work>
Trial repeated(int count, Work work) {
  return [=] {
    return nanoseconds_of([&] {
             for (int turn = 0; turn < count; ++turn) work();
           }) /
           count;
  };
}

}  // namespace

void measure_threads(const Settings& settings, Report& report) {
  Game game(dense_workload, settings.agent_count(crowd_agent_count));
  const double agent_ticks = static_cast<double>(game.agent_count()) * ticks_per_run;
  Table table{{"", "one thread, ns", "two threads, ns", "speed-up"}};
  for (const Engine& engine : engines()) {
    if (!settings.implementations.has(engine.name)) continue;
    const driver::Program program = engine.load("boss");
    uint64_t checksums[2] = {};
    const auto trial = [&](Threads threads, uint64_t* sum) {
      return [&, threads, sum] {
        RuseMinds minds(game, program, threads);
        return nanoseconds_of([&] { *sum = game.play(minds); }, CLOCK_MONOTONIC);
      };
    };
    const auto times =
        least_times({trial(Threads::one, &checksums[0]), trial(Threads::two, &checksums[1])}, settings.rounds);
    if (checksums[0] != checksums[1]) throw std::runtime_error("two threads give another checksum than one");
    const double speed_up = times[0] / times[1];
    table.push_back({std::string(engine.title), figure(times[0] / agent_ticks), figure(times[1] / agent_ticks),
                     figure(speed_up) + "x"});
    report.targets.push_back(
        {fmt::format("{}: two threads over one", engine.title), "at least 1.7x", table.back().back(), speed_up >= 1.7});
  }
  report.sections.push_back({"threads", "`dense` on two threads, per agent per tick", table});
}

void measure_asleep(const Settings& settings, Report& report) {
  const uint32_t agents = settings.agent_count(crowd_agent_count);
  // Only the scheduler runs, and both engines have the same one.
  const World world(bytecode_program("asleep"), ruse_world_def_default());
  world.spawn(ruse_agent_type_find(world.program(), "Enemy"), agents);
  int tick = 0;
  world.tick(tick++);
  const double time = least_times({repeated(ticks_per_run, [&] { world.tick(tick++); })}, settings.rounds)[0];
  report.sections.push_back({"asleep",
                             "A tick in which every agent is asleep",
                             {{"agents", "microseconds"}, {figure(agents), figure(time / 1e3)}}});
  report.targets.push_back({"A sleeping agent, per tick", "under 0.2 ns", figure(time / agents), time / agents < 0.2});
}

void measure_snapshots(const Settings& settings, Report& report) {
  Game game(boss_workload, settings.agent_count(usual_agent_count));
  RuseMinds minds(game, bytecode_program("boss"));
  game.play(minds);
  const World& world = minds.world();

  ruse_snapshot* snapshot = nullptr;
  world.check(ruse_snapshot_take(world.get(), &snapshot));
  const std::unique_ptr<ruse_snapshot, decltype(&ruse_snapshot_destroy)> owner(snapshot, ruse_snapshot_destroy);
  // The agents' own bytes: the least that any snapshot must copy.
  ruse_agent_type_info type{};
  ruse_agent_type_describe(world.program(), 0, &type);
  const std::vector<char> original(size_t{type.size} * game.agent_count(), 1);
  std::vector<char> copy(original.size());
  // Through a pointer that the optimiser cannot see into, or it would drop the copy.
  void* (*volatile copy_memory)(void*, const void*, size_t) = std::memcpy;

  const int turns = settings.brief ? 1 : 50;
  const auto times = least_times({repeated(turns, [&] { copy_memory(copy.data(), original.data(), original.size()); }),
                                  repeated(turns, [&] { world.check(ruse_snapshot_take(world.get(), &snapshot)); }),
                                  repeated(turns, [&] { world.check(ruse_snapshot_restore(world.get(), snapshot)); }),
                                  repeated(turns, [&] { ruse_world_hash(world.get()); })},
                                 settings.rounds);
  const std::string names[] = {fmt::format("`memcpy` of the agents' {} kB", figure(original.size() / 1e3)),
                               "`ruse_snapshot_take`", "`ruse_snapshot_restore`", "`ruse_world_hash`"};
  Table table{{"", "microseconds", "over `memcpy`"}};
  for (size_t line = 0; line < times.size(); ++line) {
    table.push_back({names[line], figure(times[line] / 1e3), figure(times[line] / times[0]) + "x"});
  }
  report.sections.push_back({"snapshots", fmt::format("Rollback of {} bosses", game.agent_count()), table});
}

}  // namespace ruse::bench
