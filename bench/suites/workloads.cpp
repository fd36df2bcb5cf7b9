#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/engines/implementations.h"
#include "bench/report/summary.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"

namespace ruse::bench {
namespace {

std::vector<Row> measure_workload(const Workload& workload, uint32_t agents, const Settings& settings) {
  Game game(workload, agents);
  std::vector<Row> rows;
  std::vector<Trial> trials;
  uint64_t ends = 0;
  for (const Implementation& implementation : implementations()) {
    if (!implementation.runs(workload) || !settings.implementations.has(implementation.name)) continue;
    trials.emplace_back([&, index = rows.size()] {
      const std::unique_ptr<Minds> minds = implementation.make(game);
      const double time = nanoseconds_of([&] { rows[index].checksum = game.play(*minds); });
      rows[index].bytes_per_agent = static_cast<double>(minds->bytes()) / agents;
      const uint64_t own_ends = minds->checksum_of_ends();
      if (ends == 0) ends = own_ends;
      if (own_ends != 0 && own_ends != ends)
        throw std::runtime_error(
            fmt::format("`{}` ends other moves of `{}` than its peers do", implementation.name, workload.name));
      return time;
    });
    rows.push_back({workload.name, implementation.name, implementation.title, agents});
  }
  const std::vector<double> times = least_times(trials, settings.rounds);
  for (size_t index = 0; index < rows.size(); ++index) {
    rows[index].ns_per_agent_tick = times[index] / agents / ticks_per_run;
  }
  require_agreement(rows);
  return rows;
}

}  // namespace

bool Selection::has(std::string_view name) const {
  return names.empty() || std::find(names.begin(), names.end(), name) != names.end();
}

void measure_workloads(const Settings& settings, Report& report) {
  std::vector<uint32_t> sizes{1'000, usual_agent_count, crowd_agent_count};
  if (settings.agents || settings.brief) sizes = {settings.agent_count(usual_agent_count)};
  for (const Workload& workload : workloads) {
    if (!settings.workloads.has(workload.name)) continue;
    for (const uint32_t agents : sizes) {
      const std::vector<Row> rows = measure_workload(workload, agents, settings);
      report.rows.insert(report.rows.end(), rows.begin(), rows.end());
    }
  }
  if (!report.rows.empty()) summarise_workloads(report);
  if (settings.workloads.has(game_workload)) measure_game(settings, report);
  if (report.rows.empty()) throw std::runtime_error("none of those implementations runs those workloads");
}

}  // namespace ruse::bench
