// ../workloads/machine.ruse, with its layers flattened. Every polled condition is tested 64 agents at a time.
#include <cstdlib>

#include "bench/cpp/blocks.h"
#include "bench/cpp/links.h"
#include "bench/cpp/peers.h"
#include "bench/game/dice.h"

namespace ruse::bench::machine {
namespace {

// What an agent does when it next wakes. The first twelve play the move of that number.
// clang-format off
enum Next : uint8_t {
  look, stagger, shove, fall, shoot, volley, reload, slash, thrust, kick, block, counter,
  guard, fight, rise, follow_shot, closing, recover, end_fight
};
// clang-format on

struct Sequel {
  Next done, failed;
};
constexpr Sequel sequels[] = {{guard, guard},         {fight, fight},         {fight, fight},
                              {rise, rise},           {follow_shot, recover}, {reload, reload},
                              {end_fight, end_fight}, {thrust, block},        {recover, recover},
                              {recover, recover},     {counter, end_fight},   {end_fight, end_fight}};

// The top layer's state, as far as events and overrides care.
enum class Top : uint8_t { guarding, fighting, shoving, downed, other };

struct Agent {
  explicit Agent(uint32_t index) : dice(index) {}

  Dice dice;
  int until = 0;
  Next next = guard;
  Next next_on_failure = guard;  // only when it is not told
  Top top = Top::guarding;
};

struct Block {
  uint64_t weak = 0, crowded = 0;  // where each override held in the last tick
  uint64_t guarding = 0, closing = 0;
};

template <class Link>
class Knights final : public Minds {
 public:
  explicit Knights(const Game& game)
      : link_(game, 1),
        distances_(link_.senses().distances()),
        healths_(link_.senses().healths()),
        agents_(make_agents<Agent>(game.agent_count())),
        alarms_(make_alarms(game.agent_count())),
        blocks_(block_count(game.agent_count())) {}

  void tick(int tick, std::span<const Event> events) override {
    link_.begin_tick(tick, [&](uint32_t index, uint32_t /*track*/, bool succeeded) {
      sleep(index, tick, succeeded ? agents_[index].next : agents_[index].next_on_failure);
    });
    for (const Event& event : events) deliver(event, tick);
    const auto count = static_cast<uint32_t>(agents_.size());
    for (uint32_t first = 0; first < count; first += block_size) {
      Block& masks = blocks_[first / block_size];
      const uint64_t weak = mask_below(healths_ + first, 8);
      const uint64_t crowded = mask_below(distances_ + first, 0.25F);
      const uint64_t due = mask_present(first, count) &
                           (mask_equal(alarms_.data() + first, tick) | (weak ^ masks.weak) | (crowded ^ masks.crowded) |
                            (masks.guarding & mask_below(distances_ + first, 7.0F)) |
                            (masks.closing & mask_at_most(distances_ + first, 2)));
      masks = {weak, crowded, masks.guarding & ~due, masks.closing & ~due};
      for_each_agent(due & weak, first, [&](uint32_t index) { hijack(index, Top::downed, fall, tick); });
      for_each_agent(due & crowded & ~weak, first, [&](uint32_t index) { hijack(index, Top::shoving, shove, tick); });
      for_each_agent(due & ~(weak | crowded), first, [&](uint32_t index) { resume(index, masks, tick); });
    }
  }

  size_t bytes() override { return bytes_of(agents_, alarms_, blocks_) + link_.bytes(); }
  uint64_t checksum_of_ends() override { return link_.checksum_of_ends(); }

 private:
  void deliver(const Event& event, int tick) {
    const Top top = agents_[event.agent].top;
    if (event.kind == EventKind::noise && top == Top::guarding) hijack(event.agent, Top::other, look, tick);
    if (event.kind == EventKind::damaged && top == Top::fighting && event.amount > 10) {
      hijack(event.agent, Top::other, stagger, tick);
    }
  }

  void hijack(uint32_t index, Top top, Next move, int tick) {
    if (agents_[index].top == top) return;
    agents_[index].top = top;
    play(index, move, tick);
  }

  void sleep(uint32_t index, int until, Next next) {
    agents_[index].until = until;
    agents_[index].next = next;
    alarms_[index] = until;
  }

  void play(uint32_t index, Next move, int tick) {
    const int length = link_.start(index, move);
    if (!Link::is_told) agents_[index].next_on_failure = sequels[move].failed;
    sleep(index, tick + std::abs(length), length > 0 ? sequels[move].done : sequels[move].failed);
  }

  [[gnu::always_inline]] void resume(uint32_t index, Block& masks, int tick) {
    Agent& agent = agents_[index];
    if (tick < agent.until && agent.next != closing) return;
    const float distance = distances_[index];
    switch (agent.next) {
      case end_fight:
        if (distance < 7) return sleep(index, tick + 1, guard);
        [[fallthrough]];
      case guard:
        if (distance >= 7) {
          agent.top = Top::guarding;
          agent.next = guard;
          masks.guarding |= bit_of(index);
          return;
        }
        [[fallthrough]];
      case fight:
        agent.top = Top::fighting;
        if (distance > 4) return sleep(index, tick + 6, shoot);
        if (agent.dice.roll(4) >= 3) return play(index, block, tick);
        sleep(index, tick + ticks_per_second, closing);
        [[fallthrough]];
      case closing:
        if (tick >= agent.until) return play(index, block, tick);
        if (distance <= 2) return play(index, agent.dice.roll(4) < 3 ? slash : kick, tick);
        masks.closing |= bit_of(index);
        return;
      case rise: agent.top = Top::other; return sleep(index, tick + 12, guard);
      case follow_shot: return play(index, agent.dice.roll(3) < 2 ? reload : volley, tick);
      case recover: return sleep(index, tick + 6, end_fight);
      default: return play(index, agent.next, tick);
    }
  }

  Link link_;
  const float* distances_;
  const int32_t* healths_;
  std::vector<Agent> agents_;
  std::vector<uint8_t> alarms_;
  std::vector<Block> blocks_;
};

}  // namespace
}  // namespace ruse::bench::machine

std::unique_ptr<ruse::bench::Minds> ruse::bench::make_cpp_machine(const Game& game, Drive drive) {
  return make_linked<machine::Knights>(game, drive);
}
