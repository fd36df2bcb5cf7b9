#include "bench/game/game.h"

#include <cstdlib>

#include "vm/core/random.h"

namespace ruse::bench {
namespace {

constexpr uint32_t agents_per_event = 200;

// `time` is in sixtieths of a second. Distance swings between 0 and 8 in 128 of those, and health falls from 127 to 0
// in 512.
#if defined(__x86_64__)
__attribute__((target_clones("avx2", "default")))
#endif
void update_senses(int time, uint32_t count, const int32_t* __restrict phases, float* __restrict distances,
                   int32_t* __restrict healths) {
  for (uint32_t agent = 0; agent < count; ++agent) {
    const int32_t phase = time + phases[agent];
    distances[agent] = static_cast<float>(64 - std::abs((phase & 127) - 64)) * 0.125F;
    healths[agent] = 127 - ((phase >> 2) & 127);
  }
}

}  // namespace

std::string_view name_of(Script script) {
  switch (script) {
    case Script::boss: return "boss";
    case Script::machine: return "machine";
    case Script::planner: return "planner";
  }
  return {};
}

[[gnu::noinline]] int start_move(uint32_t agent, uint32_t move) { return perform_move(agent, move); }

Game::Game(const Workload& workload, uint32_t agent_count)
    : workload_(workload),
      agent_count_(agent_count),
      phases_(agent_count),
      distances_(agent_count + 63),
      healths_(agent_count + 63),
      events_(size_t{agent_count / agents_per_event} * ticks_per_run) {
  uint64_t random = vm::first_random_state(2024, 0);
  const auto below = [&](uint32_t bound) { return vm::next_random(random) % bound; };
  for (int32_t& phase : phases_) phase = static_cast<int32_t>(below(512));
  for (Event& event : events_) {
    event = {below(agent_count), static_cast<EventKind>(below(4)), static_cast<float>(1 + below(20))};
  }
}

[[gnu::noinline]] uint64_t Game::play(Minds& minds) {
  checksum = 0;
  stage.shortest_move = workload_.shortest_move;
  stage.move_lengths = workload_.longest_move - workload_.shortest_move + 1;
  const size_t events_per_tick = agent_count_ / agents_per_event;
  for (int tick = 0; tick < ticks_per_run; ++tick) {
    stage.tick_bits = static_cast<uint64_t>(tick) << 4;
    update_senses(tick * (ticks_per_second / workload_.tick_rate), agent_count_, phases_.data(), distances_.data(),
                  healths_.data());
    // The agents start in the first tick, which brings no events.
    minds.tick(tick, std::span(events_).subspan(tick * events_per_tick, tick == 0 ? 0 : events_per_tick));
  }
  return checksum;
}

}  // namespace ruse::bench
