// ../workloads/planner.ruse. An agent wakes only to plan or to lunge: a step whose end leads to nothing is not waited
// for.
#include <algorithm>
#include <cstdlib>

#include "bench/cpp/blocks.h"
#include "bench/cpp/links.h"
#include "bench/cpp/peers.h"
#include "bench/game/dice.h"

namespace ruse::bench::planner {
namespace {

// Each step has the number of its move. `lunge` stands for the whole charge.
enum Step : uint8_t { wander, flee, drink, shout, light, heavy, lunge, roll, nothing };

constexpr int period = ticks_per_second / 4;
constexpr float reach = 2;
constexpr uint32_t shouting = 1;  // its track

struct Agent {
  explicit Agent(uint32_t index) : dice(index) {}

  Dice dice;
  int step_end = 0, shout_end = 0;
  int drink_ready = 0, shout_ready = 0;
  Step step = nothing;  // besides the shout, at most one runs
  bool provoked = false;
  bool holds_plans = false, is_rolling = false;  // until its move is finished; only when it is not told
};

template <class Link>
class Bandits final : public Minds {
 public:
  explicit Bandits(const Game& game)
      : link_(game, 2),
        distances_(link_.senses().distances()),
        healths_(link_.senses().healths()),
        agents_(make_agents<Agent>(game.agent_count())),
        alarms_(make_alarms(game.agent_count())),
        approaching_(block_count(game.agent_count())) {}

  void tick(int tick, std::span<const Event> events) override {
    link_.begin_tick(tick, [&](uint32_t index, uint32_t track, bool /*succeeded*/) {
      Agent& agent = agents_[index];
      (track == shouting ? agent.shout_end : agent.step_end) = tick;
      if (track == shouting || !std::exchange(agent.holds_plans, false)) return;
      const int waited = unknown_length - static_cast<uint8_t>(alarms_[index] - tick);
      alarms_[index] = tick + (std::exchange(agent.is_rolling, false) ? 0 : std::max(period - waited, 0));
    });
    for (const Event& event : events) deliver(event, tick);
    const auto count = static_cast<uint32_t>(agents_.size());
    for (uint32_t first = 0; first < count; first += block_size) {
      uint64_t& approaching = approaching_[first / block_size];
      const uint64_t arrived = approaching & mask_at_most(distances_ + first, reach);
      approaching &= ~arrived;
      for_each_agent(arrived, first, [&](uint32_t index) {
        Agent& agent = agents_[index];
        if (tick < agent.step_end) agent.step_end = tick + std::abs(link_.start(index, lunge));
      });
      for_each_agent(mask_equal(alarms_.data() + first, tick) & mask_present(first, count), first,
                     [&](uint32_t index) { alarms_[index] = tick + plan(index, approaching, tick); });
    }
  }

  size_t bytes() override { return bytes_of(agents_, alarms_, approaching_) + link_.bytes(); }
  uint64_t checksum_of_ends() override { return link_.checksum_of_ends(); }

 private:
  void deliver(const Event& event, int tick) {
    Agent& agent = agents_[event.agent];
    if (event.kind == EventKind::damaged && event.amount > 10) agent.provoked = true;
    if (event.kind != EventKind::burning) return;
    agent.step_end = agent.shout_end = 0;
    link_.abort(event.agent, shouting);
    if (!Link::is_told) agent.holds_plans = agent.is_rolling = true;
    approaching_[event.agent / block_size] &= ~bit_of(event.agent);
    alarms_[event.agent] = tick + std::abs(link_.start(event.agent, roll));
  }

  // Gives the ticks until the next plan.
  [[gnu::always_inline]] int plan(uint32_t index, uint64_t& approaching, int tick) {
    Agent& agent = agents_[index];
    const float distance = distances_[index];
    const int32_t health = healths_[index];
    bool shouts = false;
    Step step = flee;
    if (health >= 24) {
      step = drink;
      if (health >= 64 || distance <= 5 || tick < agent.drink_ready) {
        shouts = agent.dice.chance(0.3F) && keep_shouting(agent, index, tick);
        const Step strike = agent.provoked ? heavy : light;
        step = distance <= reach ? strike : distance <= 6 ? lunge : shouts ? nothing : wander;
      }
    }
    if (!shouts) {
      agent.shout_end = 0;
      link_.abort(index, shouting);
    }
    if (step == agent.step && tick < agent.step_end) return period;
    return start(agent, index, step, approaching, tick);
  }

  bool keep_shouting(Agent& agent, uint32_t index, int tick) {
    if (tick < agent.shout_end) return true;
    if (tick < agent.shout_ready) return false;
    agent.shout_ready = tick + 2 * ticks_per_second;
    agent.shout_end = tick + std::abs(link_.start(index, shout, shouting));
    return true;
  }

  [[gnu::always_inline]] int start(Agent& agent, uint32_t index, Step step, uint64_t& approaching, int tick) {
    agent.step = step;
    link_.abort(index);
    if (step == lunge) {
      approaching |= bit_of(index);
      agent.step_end = tick + ticks_per_second;
      return period;
    }
    approaching &= ~bit_of(index);
    if (step == nothing) return period;
    const int length = std::abs(link_.start(index, step));
    agent.step_end = tick + length;
    if (step <= flee) return period;
    if (step == drink) {
      agent.drink_ready = tick + 5 * ticks_per_second;
    } else {
      agent.provoked = false;
    }
    if (!Link::is_told) agent.holds_plans = true;
    return std::max(period, length);
  }

  Link link_;
  const float* distances_;
  const int32_t* healths_;
  std::vector<Agent> agents_;
  std::vector<uint8_t> alarms_;
  std::vector<uint64_t> approaching_;
};

}  // namespace
}  // namespace ruse::bench::planner

std::unique_ptr<ruse::bench::Minds> ruse::bench::make_cpp_planner(const Game& game, Drive drive) {
  return make_linked<planner::Bandits>(game, drive);
}
