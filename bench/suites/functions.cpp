// Plain function code, beside the interpreters of Lua 5.4 and LuaJIT.
#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "bench/engines/implementations.h"
#include "bench/host/world.h"
#include "bench/lua/peers.h"
#include "bench/suites/suites.h"
#include "bench/suites/timing.h"

namespace ruse::bench {
namespace {

struct Kernel {
  const char* name;
  const char* title;
  int size;
  int brief_size;
  double tolerance;  // Ruse's floats have 32 bits, and Lua's have 64
};

constexpr Kernel kernels[] = {{"Loops", "Loops: primes by trial division", 100'000, 2'000, 0},
                              {"Calls", "Calls: recursive Fibonacci", 29, 15, 0},
                              {"Floats", "Floats: the Mandelbrot set", 256, 64, 1e-3},
                              {"Vectors", "Vectors: steering", 5'000, 20, 1e-3},
                              {"Containers", "Containers: sort a list, tally in a map", 5'000, 20, 0}};

[[gnu::noinline]] void play_kernel(const std::function<void()>& kernel) { kernel(); }

double time_ruse_kernel(const driver::Program& program, const Kernel& kernel, int size, double& result) {
  const ruse_binding binding{"report", "fn(float)", &result, [](void* user, ruse_entity, const void* arguments, void*) {
                               *static_cast<double*>(user) = *static_cast<const float*>(arguments);
                             }};
  ruse_world_def def = ruse_world_def_default();
  def.bindings = &binding;
  def.binding_count = 1;
  def.budget = 1'000'000'000;
  const World world(program, def);
  const ruse_entity agent = world.spawn(ruse_agent_type_find(world.program(), kernel.name), 1).front();
  world.check(ruse_key_set_int(world.get(), agent, ruse_key_find(world.program(), "size"), size));
  return nanoseconds_of([&] { play_kernel([&] { world.tick(0); }); });
}

struct Runner {
  std::string_view name;
  std::string_view title;
  std::function<double(const Kernel& kernel, int size, double& result)> time;
};

std::vector<Runner> kernel_runners(const Selection& selection) {
  std::vector<Runner> runners;
  for (const Engine& engine : engines()) {
    runners.push_back({engine.name, engine.title, std::bind_front(time_ruse_kernel, engine.load("functions"))});
  }
  const auto on_lua = [](const LuaPeers& peers) {
    return [&peers](const Kernel& kernel, int size, double& result) {
      const std::function<double()> run = peers.kernel(kernel.name, size);
      return nanoseconds_of([&] { play_kernel([&] { result = run(); }); });
    };
  };
  runners.push_back({"luajit", "LuaJIT's interpreter", on_lua(lua_jit_peers)});
  runners.push_back({"lua", "Lua 5.4", on_lua(lua_5_4_peers)});
  std::erase_if(runners, [&](const Runner& runner) { return !selection.has(runner.name); });
  return runners;
}

std::vector<double> time_kernel(const Kernel& kernel, const std::vector<Runner>& runners, const Settings& settings) {
  const int size = settings.brief ? kernel.brief_size : kernel.size;
  std::vector<double> results(runners.size(), NAN);
  std::vector<Trial> trials;
  trials.reserve(runners.size());
  for (size_t index = 0; index < runners.size(); ++index) {
    trials.emplace_back([&, index] { return runners[index].time(kernel, size, results[index]); });
  }
  std::vector<double> times = least_times(trials, settings.rounds);
  for (size_t index = 0; index < runners.size(); ++index) {
    if (std::abs(results[index] - results.back()) <= kernel.tolerance * results.back()) continue;
    throw std::runtime_error(fmt::format("{} gives {} on {}, but {} on {}", kernel.name, results[index],
                                         runners[index].name, results.back(), runners.back().name));
  }
  return times;
}

}  // namespace

void measure_functions(const Settings& settings, Report& report) {
  const std::vector<Runner> runners = kernel_runners(settings.implementations);
  Table table{{""}};
  for (const Runner& runner : runners) table[0].emplace_back(runner.title);
  Target target{"VM: speed of plain functions over the faster Lua interpreter", "at least 1x", "", true};
  for (const Kernel& kernel : kernels) {
    const std::vector<double> times = time_kernel(kernel, runners, settings);
    table.push_back({kernel.title});
    for (const double time : times) table.back().push_back(figure(time / 1e6));
    if (!settings.implementations.names.empty()) continue;
    // The VM and the two Luas are the last three.
    const double ratio = std::min(times.end()[-1], times.end()[-2]) / times.end()[-3];
    target.measured += fmt::format("{}{} {}x", target.measured.empty() ? "" : ", ", kernel.name, figure(ratio));
    target.met &= ratio >= 1;
  }
  report.sections.push_back({"functions", "Plain function code, in milliseconds", table});
  if (!target.measured.empty()) report.targets.push_back(target);
}

}  // namespace ruse::bench
