// A death is searched for only if a script has seen the entity, so no way of seeing one may be missed.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

struct Sighting {
  const char* way;
  const char* declarations;
  const char* finding;  // sets `found`
  const char* victims_part;
  void (*games_part)(Level&, Agent holder, ruse_entity victim);
};

void write_foe(Level& level, Agent holder, ruse_entity victim) {
  // The first write leaves a plan, which the second follows.
  for (const ruse_entity foe : {ruse_entity{RUSE_NO_ENTITY}, victim})
    EXPECT_EQ(ruse_key_set_entity(level.handle(), holder.entity(), level.key("foe"), foe), RUSE_OK);
}

const Sighting sightings[] = {
    {"a key", "sense foe: entity?", "let found = foe", "", write_foe},
    {"a shared key", "shared { foe: entity? }", "let found = foe", "", write_foe},
    {"a key, from a callback", "sense foe: entity?; extern fn look()", "look(); let found = foe", "", nullptr},
    {"a world sense", "world sense foe: entity?", "let found = foe", "",
     [](Level& level, Agent, ruse_entity victim) { level.world.set("foe", std::optional(victim)); }},
    {"a query", "extern fn nearest() -> entity?", "let found = nearest()", "", nullptr},
    {"a query's list", "extern fn around() -> list<entity, 2>", "let found = around()[0]", "", nullptr},
    {"a result", "extern action Scout -> entity?", "let found = do Scout", "", nullptr},
    {"an event", "event Met(who: entity)", "wait on Met(who); let found = who", "",
     [](Level& level, Agent holder, ruse_entity victim) {
       level.tick(2);
       holder.post("Met", victim);
     }},
    {"a send of `self`", "event Met(who: entity)", "wait on Met(who); let found = who",
     "wait 200ms; send team Met(self)", nullptr},
    {"`self` in a shared key", "shared { foe: entity? }", "let found = foe", "foe = self", nullptr},
    {"a spawn", "", "let found = spawn Victim", "", nullptr},
};

enum class Detour : uint8_t { none, rollback, save, reload };

void expect_a_death_to_be_noticed(const Sighting& sighting, WorldDef def, Detour detour) {
  ruse_entity victim = RUSE_NO_ENTITY;
  def.function("nearest", [&](Agent) { return std::optional(victim); });
  def.function("around", [&](Agent) { return List<ruse_entity, 2>{1, {victim}}; });
  def.function("look", [&](Agent self) { self.set("foe", std::optional(victim)); });
  def.action("Scout", [&](Agent self, TicketFor<std::optional<ruse_entity>> ticket) {
    self.set_result(ticket, victim);
    return ruse_action_succeeds_after(RUSE_MILLISECOND);
  });
  def.hooks.on_script_spawn = [&](Agent agent, const ruse_script_spawn&) { return (victim = agent.entity()) != 0; };
  Level level(std::string(sighting.declarations) + R"(
    blackboard { held: entity? }
    action Find { wait 100ms; )" +
                  sighting.finding + R"(; held = found }
    goal Follow(who: entity) { activate { print("follows"); wait 1min } }
    action Hold { do Find; try Follow(held); print("lost {held}") }
    action Live { )" +
                  sighting.victims_part + R"(
      wait 1min }
    agent A { run Hold }
    agent Victim { run Live })",
              def);
  const Agent holder = level.spawn("A", 1);
  victim = level.spawn("Victim", 1).entity();
  if (sighting.games_part != nullptr) sighting.games_part(level, holder, victim);
  ASSERT_EQ(level.tick(6), Lines{"follows"});

  Snapshot snapshot;
  ASSERT_TRUE(level.world.take_snapshot(snapshot));
  const std::vector<uint8_t> save = must(level.world.save());
  if (detour == Detour::rollback || detour == Detour::save) level.world.destroy(victim);
  ASSERT_TRUE(detour == Detour::rollback ? level.world.restore_snapshot(snapshot)
              : detour == Detour::save   ? level.world.load(save.data(), save.size())
              : detour == Detour::reload ? level.world.reload(level.world.program())
                                         : Status());
  ASSERT_TRUE(level.world.destroy(victim));
  EXPECT_EQ(level.tick(), Lines{"lost none"});
}

TEST(Sightings, ADeathIsNoticedHoweverTheEntityWasSeen) {
  for (const Sighting& sighting : sightings) {
    SCOPED_TRACE(sighting.way);
    expect_a_death_to_be_noticed(sighting, with_each_kind_of_jobs().back(), Detour::none);
    for (const Detour detour : {Detour::rollback, Detour::save, Detour::reload})
      expect_a_death_to_be_noticed(sighting, {}, detour);
  }
}

TEST(Sightings, AWriteThatWaitsItsTurnLosesAnEntityThatDiesBeforeIt) {
  ruse_entity other = RUSE_NO_ENTITY, bullet = RUSE_NO_ENTITY;
  WorldDef def;
  def.function("act", [&](Agent self) {
    self.other(bullet).destroy();
    self.other(other).set("foe", std::optional(bullet));
  });
  Level level(R"(
    sense foe: entity?
    extern fn act()
    action Act { act() }
    action Look { wait 100ms; print("{foe}") }
    agent A { run Act }
    agent B { run Look })",
              def);
  level.spawn("A");
  other = level.spawn("B").entity();
  bullet = must(level.world.spawn_entity());
  EXPECT_EQ(level.tick(2), Lines{"none"});
}

TEST(Sightings, ALoadedWorldKnowsWhatWasNotSeen) {
  Level level("sense foe: entity?; action Main { wait until foe != none }; agent A { run Main }");
  level.spawn();
  ruse_entity bullet = RUSE_NO_ENTITY;
  for (int count = 0; count < 20; ++count) bullet = must(level.world.spawn_entity());
  const std::vector<uint8_t> save = must(level.world.save());
  level.world.destroy(bullet);
  const uint64_t hash = level.world.hash();
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  level.world.destroy(bullet);
  EXPECT_EQ(level.world.hash(), hash);
}

}  // namespace
}  // namespace ruse::testing
