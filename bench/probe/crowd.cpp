#include "bench/probe/crowd.h"

#include <random>
#include <stdexcept>
#include <vector>

namespace ruse::bench {
namespace {

constexpr uint32_t calls_per_round = 100;

class Crowd {
 public:
  Crowd(const Program& program, uint32_t agent_count)
      : world_(program, ruse_world_def_default()),
        agents_(world_.spawn(0, agent_count)),
        target_(ruse_key_find(program.get(), "target")),
        harm_(ruse_key_find(program.get(), "harm")),
        damaged_(ruse_event_find(program.get(), "Damaged")) {
    world_.check(ruse_entity_spawn(world_.get(), &player_));
    for (const ruse_entity agent : agents_) world_.check(ruse_key_set_entity(world_.get(), agent, target_, player_));
    world_.tick(now_++);
  }

  [[gnu::noinline]] void idle_round() { world_.tick(now_++); }

  [[gnu::noinline]] void replace_round() {
    for (uint32_t call = 0; call < calls_per_round; ++call) {
      ruse_entity& agent = any_agent();
      world_.check(ruse_entity_destroy(world_.get(), agent));
      world_.check(ruse_agent_spawn(world_.get(), 0, RUSE_NO_TEAM, &agent));
      world_.check(ruse_key_set_entity(world_.get(), agent, target_, player_));
    }
    world_.tick(now_++);
  }

  [[gnu::noinline]] void post_round() {
    const float amount = 1;
    for (uint32_t call = 0; call < calls_per_round; ++call) {
      world_.check(ruse_event_post(world_.get(), any_agent(), damaged_, &amount, sizeof(amount)));
    }
    world_.tick(now_++);
  }

  // One death in a tick, since several could share one search for those who hold them.
  [[gnu::noinline]] void death_round() {
    ruse_entity bullet = RUSE_NO_ENTITY;
    world_.check(ruse_entity_spawn(world_.get(), &bullet));
    world_.check(ruse_entity_destroy(world_.get(), bullet));
    world_.tick(now_++);
  }

  // Release 0.1 has neither of these calls.
  void write_distances() {
#if __has_include("ruse/layouts.h")
    static constexpr ruse_layout a_float = {RUSE_TYPE_FLOAT, sizeof(float)};
    const ruse_key key = ruse_key_find(world_.program(), "distance");
    const std::vector<float> distances(agents_.size(), 5);
    world_.check(ruse_key_write_many(world_.get(), agents_.data(), agents_.size(), key, distances.data(), sizeof(float),
                                     sizeof(float)));
    const float distance = 6;
    for (const ruse_entity agent : agents_)
      world_.check(ruse_key_write_as(world_.get(), agent, key, &a_float, &distance));
#endif
  }

  bool someone_is_harmed() const {
    float harm = 0;
    for (size_t index = 0; index < agents_.size() && harm == 0; ++index) {
      world_.check(ruse_key_get_float(world_.get(), agents_[index], harm_, &harm));
    }
    return harm > 0;
  }

 private:
  ruse_entity& any_agent() { return agents_[random_() % agents_.size()]; }

  World world_;
  std::vector<ruse_entity> agents_;
  ruse_key target_, harm_;
  ruse_event damaged_;
  ruse_entity player_ = RUSE_NO_ENTITY;
  std::minstd_rand random_;
  int now_ = 0;
};

}  // namespace

uint32_t play_crowd_rounds(const Program& program, uint32_t agent_count) {
  constexpr int rounds = 20;
  Crowd crowd(program, agent_count);
  for (const auto play : {&Crowd::replace_round, &Crowd::post_round, &Crowd::death_round, &Crowd::idle_round}) {
    for (int round = 0; round < rounds; ++round) (crowd.*play)();
  }
  crowd.write_distances();
  if (!crowd.someone_is_harmed()) throw std::runtime_error("no event arrived");
  return calls_per_round;
}

}  // namespace ruse::bench
