// The game's writes and finishes take a short way, which must do just what a request does.
#include <cmath>
#include <random>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const sensing = R"(
  enum Stance { low, high, wild = 7 }
  sense { distance = 9.0; ammo = 3; alert = false; stance = Stance.low; place: vec3; seen_at: time; foe: entity? }
  sense unread = 0.0
  sense unread_place: vec3
  shared { alarm = 0 }
  extern action Swing(n: int)
  action Near { wait until distance < 2; print("near"); wait until distance > 5; print("far") }
  action Arms { wait until ammo == 0 or alert; print("arms"); wait until stance == .wild; print("wild") }
  action Rest { wait until place.x > 6 or seen_at > 7s; print("rest"); wait until foe != none or alarm > 5; print("foe") }
  action Combo(n: int) { do Swing(n) for 300ms; try Swing(n + 1) }
  goal Fight { activate { choose { weight 1: Combo(1); weight 1: Swing(0) } } }
  action Sense { loop { try Near; try Arms; try Rest; wait 100ms } }
  agent A { run Sense; run Fight }
  agent B { run Near; run Fight })";

// Plays the same random calls, whatever the world makes of them. Gives its prints and its hashes.
Lines play_at_random(bool no_sleep, bool is_recorded) {
  std::vector<Ticket> tickets;
  WorldDef def;
  def.settings.no_sleep = no_sleep;
  def.action("Swing", [&](Agent, Ticket ticket, int32_t) {
    tickets.push_back(ticket);
    return ruse_action_running();
  });
  Level level(sensing, def);
  std::optional<Recording> recording;
  if (is_recorded) recording.emplace(level.handle());
  std::mt19937 random(3);
  const auto below = [&](size_t count) { return static_cast<int32_t>(random() % count); };
  const auto any_float = [&] { return below(20) == 0 ? -std::nanf("7") : static_cast<float>(below(9)); };
  std::vector<ruse_entity> agents;
  Lines seen;
  for (int tick = 0; tick < 200; ++tick) {
    // The columns move as they grow.
    agents.push_back(level.spawn(below(3) == 0 ? "B" : "A", below(3)).entity());
    if (below(4) == 0) level.world.destroy(agents[below(agents.size())]);
    if (below(9) == 0) level.world.agent(agents.back()).set_time_scale(0.5F);
    for (int call = 0; call < 60; ++call) {
      ruse_world* world = level.handle();
      const ruse_entity agent = agents[below(agents.size())];
      const float number = any_float();
      ruse_status status = RUSE_OK;
      switch (below(13)) {
        case 0: status = ruse_key_set_float(world, agent, level.key("distance"), number); break;
        case 1: status = ruse_key_write(world, agent, level.key("distance"), &number, sizeof number); break;
        case 2: status = level.world.agent(agent).set("distance", number).code(); break;
        case 3: status = ruse_key_set_int(world, agent, level.key("ammo"), below(3) - 1); break;
        case 4: status = ruse_key_set_bool(world, agent, level.key("alert"), below(2) == 0); break;
        case 5: status = ruse_key_set_int(world, agent, level.key("stance"), below(9)); break;
        case 6: status = ruse_key_set_vec3(world, agent, level.key("place"), {number, 1, number}); break;
        case 7: status = ruse_key_set_time(world, agent, level.key("seen_at"), below(9) * RUSE_SECOND); break;
        case 8: status = ruse_key_set_entity(world, agent, level.key("foe"), agents[below(agents.size())]); break;
        case 9: status = ruse_key_set_int(world, agent, level.key("alarm"), below(9)); break;
        case 10: status = ruse_key_set_float(world, agent, level.key("unread"), number); break;
        case 11: status = ruse_key_set_vec3(world, agent, level.key("unread_place"), {1, 2, number}); break;
        default:
          // Many of these are over, and other frames have their bytes.
          if (!tickets.empty()) level.world.finish(tickets[below(tickets.size())], number < 7);
      }
      if (status != RUSE_OK) seen.push_back(ruse_world_error(world));
    }
    for (const std::string& line : level.tick()) seen.push_back(line);
    seen.push_back(std::to_string(level.world.hash()));
  }
  // Only a save shows the keys that no script reads.
  const std::vector<uint8_t> save = must(level.world.save());
  seen.emplace_back(save.begin(), save.end());
  if (recording) recording->expect_the_same_in_a_replay();
  return seen;
}

TEST(Writes, DoWhatRequestsDoAndWakeWhoeverTheyMust) {
  const Lines direct = play_at_random(false, false);
  for (const char* line : {"near", "far", "arms", "wild", "rest", "foe"})
    EXPECT_GT(std::count(direct.begin(), direct.end(), line), 5) << line;
  EXPECT_TRUE(direct == play_at_random(false, true));
  EXPECT_TRUE(direct == play_at_random(true, false));
}

TEST(Writes, AreCheckedAgainOnceTheSenseIsBoundOrTheCallDiffers) {
  Level level(with_edit(sensing, "Swing(n: int)", "Swing(n: int) { wait 1s }"));
  const ruse_entity agent = level.spawn().entity();
  const float values[1] = {4};
  for (const char* name : {"distance", "unread"}) {
    const ruse_key key = level.key(name);
    for (int time = 0; time < 2; ++time) EXPECT_EQ(ruse_key_set_float(level.handle(), agent, key, 1), RUSE_OK);
    EXPECT_EQ(ruse_key_set_int(level.handle(), agent, key, 1), RUSE_ERROR_TYPE);
    EXPECT_EQ(ruse_key_write(level.handle(), agent, key, values, 8), RUSE_ERROR_TYPE);
    ASSERT_EQ(ruse_sense_bind(level.handle(), 0, key, values, 4, 4, 1), RUSE_OK);
    EXPECT_EQ(ruse_key_set_float(level.handle(), agent, key, 1), RUSE_ERROR_ARGUMENT);
    ASSERT_EQ(ruse_sense_bind(level.handle(), 0, key, nullptr, 0, 0, 0), RUSE_OK);
    EXPECT_EQ(ruse_key_set_float(level.handle(), agent, key, 1), RUSE_OK);
  }
}

TEST(Writes, ReachMoreKeysThanThereIsRoomToPlanFor) {
  std::string source = "action Main { wait until last > 0; print(\"{last}\") }; agent A { run Main }; sense last = 0\n";
  for (int key = 0; key < 100; ++key) source += "sense s" + std::to_string(key) + " = 0\n";
  Level level(source);
  const Agent agent = level.spawn();
  level.tick();
  for (int key = 0; key < 200; ++key) EXPECT_TRUE(agent.set(("s" + std::to_string(key % 100)).c_str(), key));
  for (int value = -1; value < 2; ++value) EXPECT_TRUE(agent.set("last", value));
  EXPECT_EQ(level.tick(), Lines{"1"});
}

TEST(Writes, GoToManyAgentsOfAnyTypes) {
  struct Body {
    int32_t ammo;
    float distance;
  };
  Level level(with_edit(sensing, "Swing(n: int)", "Swing(n: int) { wait 1s }"));
  const ruse_entity agents[] = {level.spawn("A").entity(), level.spawn("B").entity(), level.spawn("A").entity()};
  const Key<float> distance = level.world.program().key<float>("distance");
  const auto distance_of = [&](int index) { return must(level.world.agent(agents[index]).get(distance)); };
  level.tick();
  const Body bodies[] = {{7, 8}, {8, 1}, {9, 1.5F}};
  EXPECT_TRUE(level.world.set_many(agents, 3, distance, &bodies[0].distance, sizeof(Body)));
  EXPECT_EQ(level.tick(), (Lines{"near", "near"}));
  EXPECT_EQ(std::tuple(distance_of(0), distance_of(1), distance_of(2)), std::tuple(8, 1, 1.5));
  EXPECT_TRUE(level.world.set_many(agents, 3, level.world.program().key<int>("ammo"), &bodies[0].ammo, sizeof(Body)));
  EXPECT_EQ(must(level.world.agent(agents[2]).get<int>("ammo")), 9);

  Recording recording(level.handle());
  level.world.destroy(agents[1]);
  const float far = 6;
  EXPECT_EQ(ruse_key_write_many(level.handle(), agents, 3, distance.index, &far, sizeof far, 0), RUSE_ERROR_STALE);
  EXPECT_EQ(std::pair(distance_of(0), distance_of(2)), std::pair(far, far));
  EXPECT_EQ(level.tick(), Lines{"far"});
  recording.expect_the_same_in_a_replay();

  EXPECT_EQ(ruse_key_write_many(level.handle(), nullptr, 0, distance.index, nullptr, 4, 4), RUSE_OK);
  EXPECT_EQ(ruse_key_write_many(level.handle(), nullptr, 1, distance.index, &far, 4, 4), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(ruse_key_write_many(level.handle(), agents, 1, distance.index, &far, 4, 2), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(ruse_key_write_many(level.handle(), agents, 1, distance.index, &far, 2, 2), RUSE_ERROR_TYPE);
  EXPECT_EQ(ruse_key_write_many(nullptr, agents, 1, distance.index, &far, 4, 4), RUSE_ERROR_ARGUMENT);
}

TEST(Finishes, FindAnActionBelowANodeWithHundredsOfStates) {
  std::string source = "extern action Step(n: int)\nagent A { run Main }\naction Main {\n";
  for (int step = 0; step < 300; ++step) source += "do Step(" + std::to_string(step) + ")\n";
  Ticket latest;
  WorldDef def;
  def.action("Step", [&](Agent, Ticket ticket, int32_t) {
    latest = ticket;
    return ruse_action_running();
  });
  Level level(source + "print(\"done\") }", def);
  level.spawn();
  for (int step = 0; step < 300; ++step) {
    ASSERT_EQ(level.tick(), Lines{});
    level.world.finish({latest.agent, latest.number + 1}, false);
    level.world.finish(latest);
  }
  EXPECT_EQ(level.tick(), Lines{"done"});
}

}  // namespace
}  // namespace ruse::testing
