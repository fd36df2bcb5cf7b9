#include "bench/report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>
#include <thread>

#include "bench/game/game.h"

namespace ruse::bench {
namespace {

// A line for each implementation and a column for each workload.
Table tabulate(const Report& report, uint32_t agents, double Row::* value) {
  Table table{{""}};
  for (const Workload& workload : workloads) table[0].push_back(fmt::format("`{}`", workload.name));
  std::set<std::string_view> listed;
  for (const Row& first : report.rows) {
    if (first.agents != agents || !listed.insert(first.implementation).second) continue;
    table.push_back({std::string(first.title)});
    for (const Workload& workload : workloads) {
      const Row* row = report.find(workload.name, first.implementation, agents);
      table.back().push_back(row != nullptr ? figure(row->*value) : "");
    }
  }
  return table;
}

struct Side {
  std::vector<std::string_view> implementations;  // the fastest counts
  uint32_t agents = usual_agent_count;

  std::optional<double> time(const Report& report, std::string_view workload) const {
    std::optional<double> least;
    for (const std::string_view implementation : implementations) {
      const Row* row = report.find(workload, implementation, agents);
      if (row != nullptr && (!least || row->ns_per_agent_tick < *least)) least = row->ns_per_agent_tick;
    }
    return least;
  }
};

// A bound on the time of `above` divided by that of `below`.
struct Comparison {
  std::string_view what;
  Side above, below;
  enum : uint8_t { at_most, at_least, unbounded } relation;
  double bound;
  std::vector<std::string_view> only_workloads;  // empty for all
};

std::vector<Comparison> comparisons() {
  const Side aot{{"ruse-aot"}};
  const Side through_c{{"ruse-c"}};
  const Side vm{{"ruse-vm"}};
  const Side any_lua{{"lua", "luajit", "lua-hybrid", "luajit-hybrid"}};
  const Side by_hand{{"cpp"}};
  const Side csharp{{"csharp"}};
  const Side lua{{"lua"}};
  const Side luajit{{"luajit"}};
  const Side finishing_aot{{"ruse-aot-finishes"}};
  const Side finishing_by_hand{{"cpp-finishes"}};
  const Side crowded_aot{{"ruse-aot"}, crowd_agent_count};
  const Side crowded_vm{{"ruse-vm"}, crowd_agent_count};
  return {{"Native: time over that of C++ by hand", aot, by_hand, Comparison::at_most, 1.4},
          {"The same, with finishes", finishing_aot, finishing_by_hand, Comparison::at_most, 2},
          {"Native: speed over the fastest Lua or LuaJIT", any_lua, aot, Comparison::at_least, 1},
          {"Native: speed over C# on Mono", csharp, aot, Comparison::at_least, 1},
          {"Through C: time over that through LLVM", through_c, aot, Comparison::at_most, 1.15},
          {"VM: speed over C# on Mono", csharp, vm, Comparison::unbounded},
          {"VM: speed over tuned Lua 5.4", lua, vm, Comparison::at_least, 4},
          {"VM: time over that of LuaJIT", vm, luajit, Comparison::at_most, 1, {"boss", "machine", "planner"}},
          {"The same, where no agent sleeps", vm, luajit, Comparison::at_most, 1.4, {"dense"}},
          {"Native: time at 100,000 agents over 10,000", crowded_aot, aot, Comparison::at_most, 1.3},
          {"VM: time at 100,000 agents over 10,000", crowded_vm, vm, Comparison::at_most, 1.5}};
}

void compare(const Comparison& comparison, Report& report) {
  const bool at_most = comparison.relation == Comparison::at_most;
  Target target{std::string(comparison.what), "", "", true};
  if (comparison.relation != Comparison::unbounded) {
    target.goal = fmt::format("at {} {}x", at_most ? "most" : "least", comparison.bound);
  }
  for (const Workload& workload : workloads) {
    const std::optional<double> above = comparison.above.time(report, workload.name);
    const std::optional<double> below = comparison.below.time(report, workload.name);
    const std::vector<std::string_view>& only = comparison.only_workloads;
    if (!above || !below || (!only.empty() && std::ranges::count(only, workload.name) == 0)) continue;
    const double ratio = *above / *below;
    target.measured += fmt::format("{}{} {}x", target.measured.empty() ? "" : ", ", workload.name, figure(ratio));
    target.met &= at_most ? ratio <= comparison.bound : ratio >= comparison.bound;
  }
  if (!target.measured.empty()) report.targets.push_back(target);
}

std::string processor_name() {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

}  // namespace

void summarise_workloads(Report& report) {
  std::set<uint32_t> sizes;
  for (const Row& row : report.rows) sizes.insert(row.agents);
  for (const uint32_t agents : sizes) {
    report.sections.push_back({fmt::format("time-{}", agents),
                               fmt::format("Nanoseconds per agent per tick, {} agents", agents),
                               tabulate(report, agents, &Row::ns_per_agent_tick)});
  }
  const uint32_t agents = sizes.contains(usual_agent_count) ? usual_agent_count : *sizes.rbegin();
  report.sections.push_back({"memory", "Bytes per agent", tabulate(report, agents, &Row::bytes_per_agent)});

  for (const Comparison& comparison : comparisons()) compare(comparison, report);
  if (const Row* boss = report.find("boss", "ruse-vm", usual_agent_count)) {
    report.targets.push_back({"Memory of a `boss` agent, with its scheduler", "at most 80 bytes",
                              figure(boss->bytes_per_agent), boss->bytes_per_agent <= 80});
  }
}

void conclude(Report& report) {
  Table targets{{"", "target", "measured", "met"}};
  for (const Target& target : report.targets) {
    targets.push_back({target.what, target.goal, target.measured,
                       target.goal.empty() ? ""
                       : target.met        ? "yes"
                                           : "no"});
  }
  if (!report.targets.empty()) report.sections.push_back({"targets", "Targets", targets});
  report.sections.push_back(
      {"machine",
       "Measured on",
       {{"processor", "cores", "build"},
        {processor_name(), std::to_string(std::thread::hardware_concurrency()), RUSE_BENCH_BUILD}}});
}

}  // namespace ruse::bench
