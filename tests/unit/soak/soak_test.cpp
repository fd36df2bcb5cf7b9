// Long games and odd clocks.
#include <algorithm>
#include <cstdlib>

#include "tests/fuzz/game/dice.h"
#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

constexpr ruse_time hour = 3600 * RUSE_SECOND, day = 24 * hour;

// A patch adds a wait to `Hunt`, which changes its shape.
std::string herd(const std::string& patch) {
  return R"(
    sense threat: entity?
    blackboard { grudges: map<entity, int, 4> }
    shared { alarms = 0 }
    event Hurt(by: entity)
    extern action Walk(metres: int)
    action Hunt(prey: entity) cooldown 20s { defer { alarms += 1 }; do Walk(3); )" +
         patch + R"( wait 2s }
    machine Graze {
      state Eat { after random(5s, 30s) -> Move }
      state Move { do Walk(1); when done or failed -> Eat }
    }
    goal Live {
      activate { choose { weight 3: Graze for 1min; if let t = threat { weight 5: Hunt(t) } } }
      interrupt Hurt(by) resume { grudges[by] += 1; do Hunt(by) }
    }
    agent Beast { run Live })";
}

struct Soak {
  Soak() {
    const ruse_action_start_fn start = [](void* soak, ruse_entity, uint32_t, const void*) {
      ++static_cast<Soak*>(soak)->starts;
      return ruse_action_succeeds_after(4 * RUSE_SECOND);
    };
    const ruse_action_end_fn end = [](void* soak, ruse_entity, uint32_t, ruse_outcome) {
      ++static_cast<Soak*>(soak)->ends;
    };
    const ruse_binding walk{"Walk", "action(int)", this, nullptr, start, end};
    ruse_world_def def = ruse_world_def_default();
    def.bindings = &walk;
    def.binding_count = 1;
    def.hooks.on_fault = [](void*, const ruse_fault* fault) { FAIL() << fault->message; };
    def.allocator.user = &held;
    def.allocator.allocate = [](void* total, size_t size) {
      *static_cast<size_t*>(total) += size;
      return std::malloc(size);
    };
    def.allocator.release = [](void* total, void* memory, size_t size) {
      *static_cast<size_t*>(total) -= size;
      std::free(memory);
    };
    EXPECT_EQ(ruse_world_create(programs[0].handle(), &def, &world, nullptr), RUSE_OK);
    for (ruse_entity& beast : beasts) spawn(beast);
  }

  void spawn(ruse_entity& beast) { ASSERT_EQ(ruse_agent_spawn(world, 0, dice.between(0, 99), &beast), RUSE_OK); }

  void play_minute(int minute) {
    for (int tick = 0; tick < 600; ++tick) {
      if (tick % 10 == 0) {
        for (int i = 0; i < 10; ++i) {
          ruse_entity& beast = beasts[dice.below(beasts.size())];
          ASSERT_EQ(ruse_entity_destroy(world, beast), RUSE_OK);
          spawn(beast);
        }
      }
      for (int i = 0; i < 5; ++i) {
        const ruse_entity victim = dice.pick(beasts), culprit = dice.pick(beasts);
        ASSERT_EQ(ruse_event_post(world, victim, 0, &culprit, sizeof culprit), RUSE_OK);
        ASSERT_EQ(ruse_key_write_named(world, culprit, "threat", &victim, sizeof victim), RUSE_OK);
      }
      ASSERT_EQ(ruse_world_tick(world, (minute * 600 + tick) * 100 * RUSE_MILLISECOND), RUSE_OK);
    }
    ASSERT_EQ(ruse_world_reload(world, programs[(minute + 1) % 2].handle()), RUSE_OK);
  }

  Program programs[2] = {program_of(herd("")), program_of(herd("yield;"))};
  fuzz::Dice dice{1};
  std::vector<ruse_entity> beasts = std::vector<ruse_entity>(10'000);
  ruse_world* world = nullptr;
  size_t held = 0;
  uint64_t starts = 0, ends = 0;
};

TEST(Soak, TenThousandAgentsLiveForAnHourInFlatMemory) {
  Soak soak;
  std::vector<size_t> held;
  for (int minute = 0; minute < 60; ++minute) {
    ASSERT_NO_FATAL_FAILURE(soak.play_minute(minute));
    held.push_back(soak.held);
  }
  // The two programs take turns, and may differ in size.
  for (size_t minute = 2; minute < held.size(); ++minute) EXPECT_EQ(held[minute], held[minute % 2]) << minute;
  for (const ruse_entity beast : soak.beasts) ruse_entity_destroy(soak.world, beast);
  EXPECT_GT(soak.starts, 1'000'000U);
  EXPECT_EQ(soak.ends, soak.starts);
  ruse_world_destroy(soak.world);
  EXPECT_EQ(soak.held, 0U);
  std::printf("%zu bytes held, %zu actions\n", held.back(), static_cast<size_t>(soak.starts));
}

Lines log_at(Level& level, ruse_time now) {
  EXPECT_TRUE(level.world.tick(now));
  return std::exchange(level.log, {});
}

TEST(Clock, MayStartAnywhere) {
  for (const ruse_time start : {ruse_time{0}, 100 * day + 1, 200 * 365 * day}) {
    Level level(R"(
      action Roar cooldown 1s {}
      action Live { print("{ready(Roar)}"); do Roar; wait until ready(Roar); print("{since(Roar)}"); wait 3min; print("late") }
      agent A { run Live })");
    level.spawn();
    EXPECT_EQ(log_at(level, start), Lines{"true"});
    EXPECT_EQ(log_at(level, start + RUSE_SECOND - 1), Lines{});
    EXPECT_EQ(log_at(level, start + RUSE_SECOND), Lines{"1s"});
    EXPECT_EQ(log_at(level, start + 181 * RUSE_SECOND - 1), Lines{});
    EXPECT_EQ(log_at(level, start + 181 * RUSE_SECOND), Lines{"late"});
  }
}

TEST(Clock, MayJumpAheadAndDropsTheBeatsThatItMissed) {
  Level level(R"(
    action Beat { every 1s { print("beat") } }
    action Sleep { wait 288000min; print("woke") }
    agent A { run Beat }
    agent B { run Sleep })");
  level.spawn("A");
  level.spawn("B");
  EXPECT_EQ(log_at(level, 0), Lines{"beat"});
  EXPECT_EQ(log_at(level, 100 * day + RUSE_SECOND / 2), Lines{"beat"});
  EXPECT_EQ(log_at(level, 100 * day + RUSE_SECOND - 1), Lines{});
  EXPECT_EQ(log_at(level, 100 * day + RUSE_SECOND), Lines{"beat"});
  EXPECT_EQ(log_at(level, 200 * day - 1), Lines{"beat"});
  EXPECT_EQ(log_at(level, 200 * day), (Lines{"beat", "woke"}));
}

TEST(Clock, MayStandStillButNotGoBack) {
  Level level(R"(
    action Live { yield; print("next tick"); wait 1ms; print("later") }
    agent A { run Live })");
  level.spawn();
  EXPECT_EQ(log_at(level, day), Lines{});
  EXPECT_EQ(log_at(level, day), Lines{"next tick"});
  EXPECT_EQ(log_at(level, day), Lines{});
  EXPECT_EQ(ruse_world_tick(level.handle(), day - 1), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(log_at(level, day + RUSE_MILLISECOND), Lines{"later"});
}

}  // namespace
}  // namespace ruse::testing
