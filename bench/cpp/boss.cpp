// The decisions of ../workloads/boss.ruse.
#include <initializer_list>

#include "bench/cpp/boss_body.h"
#include "bench/cpp/peers.h"

namespace ruse::bench::boss {
namespace {

constexpr uint32_t sequence(std::initializer_list<Step> steps) {
  uint32_t packed = 0;
  for (const Step* step = steps.end(); step != steps.begin();) packed = packed << 4 | *--step;
  return packed;
}

constexpr Decision decide(uint32_t steps, Cooldown cooldown = no_cooldown) { return steps << 4 | cooldown; }

constexpr uint32_t short_combo = sequence({light_start, light_again, light_end});
constexpr uint32_t long_combo = sequence({light_start, light_again, light_again, light_end});
constexpr uint32_t heavy_combo = sequence({heavy_start, heavy_end});
constexpr uint32_t frenzy = sequence({light_start, heavy_start, light_start, heavy_start});

// In the order in which the script first names the options.
struct Weights {
  int ray, leap, light, heavy, slam;
};
constexpr Weights bands[] = {{15, 65, 10, 10, 0}, {0, 0, 60, 35, 5}, {0, 0, 40, 40, 20}};

class CppBrain {
 public:
  CppBrain(const auto& senses, std::span<Agent> /*agents*/)
      : distances_(senses.distances()), healths_(senses.healths()) {}

  Decision activate(Agent& agent, uint32_t index, int tick) const {
    const float distance = distances_[index];
    const Weights& weights = bands[int{distance <= 6} + int{distance <= 1.5F}];
    const int to_ray = weights.ray + (healths_[index] < 32 ? 20 : 0);
    const int to_leap = to_ray + weights.leap;
    const int to_light = to_leap + (tick < agent.light_ready ? 0 : weights.light);
    const int to_heavy = to_light + (tick < agent.heavy_ready ? 0 : weights.heavy);
    const int roll = agent.dice.roll(to_heavy + weights.slam);
    const int option = int{roll >= to_ray} + int{roll >= to_leap} + int{roll >= to_light} + int{roll >= to_heavy};
    if (option == 2) return light_combo(agent, distance);
    if (option == 3) return decide(from_afar(heavy_combo, distance), heavy_cooldown);
    return decide(ray + (option + 1) / 2);
  }

  Decision interrupt(Agent& agent, const Event& event) const {
    const float distance = distances_[event.agent];
    switch (event.kind) {
      case EventKind::burning: return decide(frenzy);
      case EventKind::used_item: return agent.dice.chance(0.5F) ? light_combo(agent, distance) : 0;
      case EventKind::damaged: return agent.dice.chance(0.8F) && distance < 1 ? decide(slam) : 0;
      default: return 0;
    }
  }

  static size_t bytes() { return 0; }

 private:
  static uint32_t from_afar(uint32_t steps, float distance) { return distance > reach ? steps << 4 | approach : steps; }

  static Decision light_combo(Agent& agent, float distance) {
    return decide(from_afar(agent.dice.chance(0.2F) ? long_combo : short_combo, distance), light_cooldown);
  }

  const float* distances_;
  const int32_t* healths_;
};

template <class Link>
using Usual = Body<CppBrain, ticks_per_second, Link>;
template <class Link>
using Dense = Body<CppBrain, dense_ticks_per_second, Link>;

}  // namespace
}  // namespace ruse::bench::boss

std::unique_ptr<ruse::bench::Minds> ruse::bench::make_cpp_boss(const Game& game, Drive drive) {
  if (game.workload().tick_rate == dense_ticks_per_second) return make_linked<boss::Dense>(game, drive);
  return make_linked<boss::Usual>(game, drive);
}
