// What the benchmark measures. Each suite throws a std::runtime_error if implementations disagree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/report/report.h"

namespace ruse::bench {

// The names that the command line chose; none stands for all.
struct Selection {
  std::vector<std::string> names;

  bool has(std::string_view name) const;
};

struct Settings {
  Selection workloads;
  Selection implementations;
  std::optional<uint32_t> agents;
  int rounds = 9;
  bool brief = false;  // small inputs, to see that everything runs and agrees

  // What was asked for, or else `usual`.
  uint32_t agent_count(uint32_t usual) const { return agents.value_or(brief ? 1'000 : usual); }
};

void measure_workloads(const Settings& settings, Report& report);
// One of the workloads, which has no peers and sizes of its own.
inline constexpr std::string_view game_workload = "game";
void measure_game(const Settings& settings, Report& report);
void measure_threads(const Settings& settings, Report& report);
void measure_asleep(const Settings& settings, Report& report);
void measure_snapshots(const Settings& settings, Report& report);
void measure_reload(const Settings& settings, Report& report);
void measure_functions(const Settings& settings, Report& report);
void measure_compiler(const Settings& settings, Report& report);
void measure_native_build(const Settings& settings, Report& report);

struct Suite {
  std::string_view name;
  void (*measure)(const Settings&, Report&);
};

inline constexpr Suite suites[] = {{"workloads", measure_workloads}, {"threads", measure_threads},
                                   {"asleep", measure_asleep},       {"snapshots", measure_snapshots},
                                   {"reload", measure_reload},       {"functions", measure_functions},
                                   {"compiler", measure_compiler},   {"native", measure_native_build}};

}  // namespace ruse::bench
