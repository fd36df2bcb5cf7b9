// The `game` workload: a frame of a whole game, with all its calls.
#include <fmt/format.h>

#include <stdexcept>

#include "bench/engines/implementations.h"
#include "bench/engines/programs.h"
#include "bench/host/frame_timer.h"
#include "bench/suites/suites.h"

namespace ruse::bench {
namespace {

driver::Program game_program(int types, Language language, driver::Engine engine) {
  const driver::Compilation compilation =
      compile_project(generate_project(types, language), {.keeps_ir = engine != driver::Engine::vm});
  std::string error;
  driver::Program program = driver::load_program(compilation, engine, error);
  if (!program) throw std::runtime_error(error);
  return program;
}

// Release 0.1's figures are for the same game only if this holds. Twenty types include a variant of each kind.
void require_same_game_without_variants(int frames) {
  const auto checksum_of = [&](Language language) {
    FrameTimer timer(game_program(20, language, driver::Engine::vm), frames);
    timer.play_round();
    return timer.checksum();
  };
  if (checksum_of(Language::current) != checksum_of(Language::release_0_1)) {
    throw std::runtime_error("`game` plays differently when its variants are written out");
  }
}

}  // namespace

void measure_game(const Settings& settings, Report& report) {
  // Native code is slow to build, so a brief run has one type of each family.
  const int types = settings.brief ? 8 : game_type_count;
  const int frames = settings.brief ? game_frame_count / 2 : game_frame_count;
  std::vector<FrameTimer> timers;
  std::vector<Row> rows;
  for (const Engine& engine : engines()) {
    if (!settings.implementations.has(engine.name)) continue;
    timers.emplace_back(game_program(types, Language::current, engine.kind), frames);
    rows.push_back({game_workload, engine.name, engine.title});
  }
  if (rows.empty()) return;
  for (int round = 0; round < settings.rounds; ++round) {
    for (FrameTimer& timer : timers) timer.play_round();
  }

  Table table{{"", "senses", "finishes and events", "tick", "the whole frame"}};
  for (size_t index = 0; index < rows.size(); ++index) {
    const FrameTimer& timer = timers[index];
    const FrameTime time = timer.least();
    Row& row = rows[index];
    row.agents = timer.agent_count();
    row.ns_per_agent_tick = time.whole() / row.agents;
    row.bytes_per_agent = static_cast<double>(timer.world_bytes()) / row.agents;
    row.checksum = timer.checksum();
    table.push_back({std::string(row.title), figure(time.senses / 1e3), figure(time.news / 1e3),
                     figure(time.tick / 1e3), figure(time.whole() / 1e3)});
  }
  require_agreement(rows);
  require_same_game_without_variants(frames);
  report.rows.insert(report.rows.end(), rows.begin(), rows.end());
  report.sections.push_back(
      {"game", fmt::format("Microseconds in a frame of `game`, {} types of {} agents", types, game_agents_per_type),
       table});
}

}  // namespace ruse::bench
