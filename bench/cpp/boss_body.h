// The queue, the leaf goals and the scheduler of ../workloads/boss.ruse. What to do next is left to a `Brain`, which
// is C++ in the `cpp` peer and a script in the hybrids.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "bench/cpp/blocks.h"
#include "bench/cpp/links.h"
#include "bench/game/dice.h"
#include "bench/game/game.h"

namespace ruse::bench::boss {

// A decision, in hexadecimal digits from the lowest: the cooldown that it starts, then its steps. 0 changes nothing.
using Decision = uint32_t;
enum Cooldown : uint32_t { no_cooldown, light_cooldown, heavy_cooldown };
enum Step : uint32_t { ray = 1, leap, slam, light_start, light_again, light_end, heavy_start, heavy_end, approach };

inline constexpr float reach = 2;

struct Agent {
  explicit Agent(uint32_t index) : dice(index) {}

  Dice dice;
  int light_ready = 0;
  int heavy_ready = 0;
  uint32_t queue = 0;  // what follows the running step; empty if that is going to fail
};

// A Brain has `Decision activate(Agent&, uint32_t index, int tick)` and `Decision interrupt(Agent&, const Event&)`.
template <class Brain, int tick_rate, class Link = ByArrays>
class Body final : public Minds {
 public:
  explicit Body(const Game& game)
      : link_(game, 1),
        distances_(link_.senses().distances()),
        agents_(make_agents<Agent>(game.agent_count())),
        alarms_(make_alarms(game.agent_count())),
        approaching_(block_count(game.agent_count())),
        brain_(link_.senses(), agents_) {}

  void tick(int tick, std::span<const Event> events) override {
    link_.begin_tick(tick, [&](uint32_t index, uint32_t /*track*/, bool succeeded) {
      alarms_[index] = tick;
      if (!succeeded) agents_[index].queue = 0;
    });
    for (const Event& event : events) deliver(event, tick);
    Agent* const agents = agents_.data();
    uint8_t* const alarms = alarms_.data();
    const auto count = static_cast<uint32_t>(agents_.size());
    for (uint32_t first = 0; first < count; first += block_size) {
      uint64_t& approaching = approaching_[first / block_size];
      const uint64_t ringing = mask_equal(alarms + first, tick) & mask_present(first, count);
      for_each_agent(ringing & approaching, first, [&](uint32_t index) { agents[index].queue = 0; });
      const uint64_t due = ringing | (approaching & mask_at_most(distances_ + first, reach));
      approaching &= ~due;
      for_each_agent(due, first, [&](uint32_t index) {
        Agent& agent = agents[index];
        const uint32_t steps = agent.queue != 0 ? agent.queue : adopt(agent, brain_.activate(agent, index, tick), tick);
        alarms[index] = tick + start(agent, index, steps, approaching);
      });
    }
  }

  size_t bytes() override { return bytes_of(agents_, alarms_, approaching_) + brain_.bytes() + link_.bytes(); }
  uint64_t checksum_of_ends() override { return link_.checksum_of_ends(); }

 private:
  static constexpr int approach_lifetime = 1 * tick_rate, attack_lifetime = 2 * tick_rate;

  void deliver(const Event& event, int tick) {
    Agent& agent = agents_[event.agent];
    const Decision decision = brain_.interrupt(agent, event);
    if (decision == 0) return;
    uint64_t& approaching = approaching_[event.agent / block_size];
    approaching &= ~bit_of(event.agent);
    alarms_[event.agent] = tick + start(agent, event.agent, adopt(agent, decision, tick), approaching);
  }

  static uint32_t adopt(Agent& agent, Decision decision, int tick) {
    if ((decision & light_cooldown) != 0) agent.light_ready = tick + 8 * tick_rate;
    if ((decision & heavy_cooldown) != 0) agent.heavy_ready = tick + 10 * tick_rate;
    return decision >> 4;
  }

  // Starts the first of `steps`, and gives the ticks until it is over at the latest.
  [[gnu::always_inline]] int start(Agent& agent, uint32_t index, uint32_t steps, uint64_t& approaching) {
    agent.queue = steps >> 4;
    if ((steps & 15) == approach) {
      link_.abort(index);
      approaching |= bit_of(index);
      return approach_lifetime;
    }
    const int length = link_.start(index, (steps & 15) - ray);
    if (!Link::is_told) return attack_lifetime;
    if (length > 0 && length < attack_lifetime) return length;
    agent.queue = 0;
    return std::min(std::abs(length), attack_lifetime);
  }

  Link link_;
  const float* distances_;
  std::vector<Agent> agents_;
  std::vector<uint8_t> alarms_;
  std::vector<uint64_t> approaching_;
  Brain brain_;
};

}  // namespace ruse::bench::boss
