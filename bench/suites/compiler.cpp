// How fast the compiler is, on a game with many enemy types.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/engines/programs.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"
#include "compiler/native/native.h"

namespace ruse::bench {
namespace {

double line_count(const Project& project) { return static_cast<double>(project.line_count()); }

[[gnu::noinline]] void play_compiler(const Project& project) { compile_project(project); }

}  // namespace

void measure_compiler(const Settings& settings, Report& report) {
  const std::vector<int> type_counts = settings.brief ? std::vector{3, 6} : std::vector{20, 60, 300, 1200};
  std::vector<Project> projects;
  std::vector<Trial> trials;
  for (const int types : type_counts) {
    trials.emplace_back([&, index = projects.size()] {
      return nanoseconds_of([&] { play_compiler(projects[index]); }, CLOCK_PROCESS_CPUTIME_ID);
    });
    projects.push_back(generate_project(types));
  }
  const std::vector<double> times = least_times(trials, settings.rounds);

  Table table{{"enemy types", "lines", "milliseconds", "lines a second"}};
  std::vector<double> speeds;
  for (size_t index = 0; index < projects.size(); ++index) {
    speeds.push_back(line_count(projects[index]) / times[index] * 1e9);
    table.push_back({std::to_string(type_counts[index]), figure(line_count(projects[index])),
                     figure(times[index] / 1e6), figure(speeds.back())});
  }
  report.sections.push_back({"compiler", "From source to bytecode", table});
  const double slowest = *std::min_element(speeds.begin(), speeds.end());
  report.targets.push_back(
      {"Source to bytecode, at the slowest size", "200,000 lines a second", figure(slowest), slowest >= 200'000});
  const double growth = speeds.front() / speeds.back();
  report.targets.push_back(
      {"Time for a line of the largest source over the smallest", "at most 1.5x", figure(growth) + "x", growth <= 1.5});
}

void measure_native_build(const Settings& settings, Report& report) {
  if (!native::is_built_in()) return;
  const int types = settings.brief ? 1 : 100;
  const Project project = generate_project(types);
  size_t bytecode_size = 0;
  native::Result<std::string> object;
  const double time = nanoseconds_of(
      [&] {
        const driver::Compilation compilation = compile_project(project, {.keeps_ir = true});
        bytecode_size = compilation.image.size();
        object = native::emit(*compilation.module, compilation.image, {.debug_info = false});
      },
      CLOCK_PROCESS_CPUTIME_ID);
  if (!object) throw std::runtime_error(object.error);
  report.sections.push_back({"native",
                             "From source to an object file",
                             {{"enemy types", "lines", "seconds", "object file, kB", "of which bytecode, kB"},
                              {std::to_string(types), figure(line_count(project)), figure(time / 1e9),
                               figure(object.value.size() / 1e3), figure(bytecode_size / 1e3)}}});
}

}  // namespace ruse::bench
