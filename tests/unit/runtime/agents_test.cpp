// What a game does with agents: spawning, assigning, teams, level of detail, and hearing of their ends.
#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

const char* const counter = R"(
  blackboard { ticks = 0 }
  event Poke
  goal Count {
    activate { ticks += 1; yield }
    on Poke { print("poked at {now}") }
  }
  agent A { run Count })";

int ticks_of(Agent agent) { return must(agent.get<int32_t>("ticks")); }

TEST(Agents, ADestroyedOneUnwindsAndItsHandleStaysStale) {
  Level level(R"(
    blackboard { friend: entity? }
    action Main { defer { print("{outcome}") }; wait until friend == none; print("alone"); wait 1min }
    agent A { run Main })");
  const Agent first = level.spawn(), second = level.spawn();
  first.set("friend", second.entity());
  second.set("friend", first.entity());
  EXPECT_EQ(level.tick(), Lines{});
  EXPECT_TRUE(second.destroy());
  EXPECT_EQ(level.log, Lines{"aborted"});

  const Agent third = level.spawn();
  third.set("friend", first.entity());
  EXPECT_EQ(ruse_entity_index(third.entity()), ruse_entity_index(second.entity()));
  EXPECT_FALSE(second.alive());
  EXPECT_EQ(must(first.get<std::optional<ruse_entity>>("friend")), std::nullopt);
  EXPECT_EQ(level.tick(), (Lines{"aborted", "alone"}));
  EXPECT_EQ(ruse_entity_next(level.handle(), first.entity()), third.entity());
  EXPECT_EQ(ruse_entity_next(level.handle(), third.entity()), RUSE_NO_ENTITY);
}

TEST(Agents, AssigningReplacesOneStackAndTheGameHearsOfEnds) {
  Lines ends;
  WorldDef def;
  def.hooks.on_ended = [&](Agent, uint32_t stack, const char* name, ruse_outcome outcome) {
    ends.push_back(std::to_string(stack) + " " + name + " " + std::to_string(outcome));
  };
  Level level(R"(
    action Hum { wait 1min }
    action Fight { wait 1min }
    action Surrender { wait 100ms; fail }
    agent A { run Hum; run Fight or Surrender })",
              def);
  const Agent agent = level.spawn();
  level.tick();
  EXPECT_TRUE(agent.assign("Surrender"));
  level.tick();
  EXPECT_TRUE(agent.is("Hum") && agent.is("Surrender") && !agent.is("Fight"));
  level.tick(3);
  EXPECT_EQ(ends.back(), "1 Surrender 1");
  EXPECT_EQ(agent.assign("Dance").message(), "no `run` line of `A` names `Dance`");
}

TEST(Agents, ATeamSharesKeysWhichOutliveItsMembers) {
  Level level("shared { alarm = 0 }\naction Main { wait until alarm > 0; print(\"{alarm}\") }\nagent A { run Main }");
  const Agent red = level.spawn("A", 1), other_red = level.spawn("A", 1), loner = level.spawn();
  level.tick();
  red.set("alarm", 3);
  EXPECT_EQ(level.tick(), (Lines{"3", "3"}));
  loner.set_team(1);
  EXPECT_EQ(level.tick(), Lines{"3"});

  EXPECT_EQ(ruse_team_forget(level.handle(), 1), RUSE_ERROR_ARGUMENT);
  for (const Agent agent : {red, other_red, loner}) agent.destroy();
  const Agent heir = level.spawn("A", 1);
  EXPECT_EQ(must(heir.get<int32_t>("alarm")), 3);
  heir.destroy();
  EXPECT_EQ(ruse_team_forget(level.handle(), 1), RUSE_OK);
  EXPECT_EQ(must(level.spawn("A", 1).get<int32_t>("alarm")), 0);
}

TEST(LevelOfDetail, SlowAgentsAreStaggered) {
  Level level(counter);
  std::vector<Agent> agents(8);
  for (Agent& agent : agents) (agent = level.spawn()).set_period(4);
  const auto total = [&] {
    int sum = 0;
    for (const Agent agent : agents) sum += ticks_of(agent);
    return sum;
  };
  for (int tick = 1; tick <= 12; ++tick) {
    level.tick();
    EXPECT_EQ(total(), 2 * tick);
  }
  for (const Agent agent : agents) EXPECT_EQ(ticks_of(agent), 3);
}

TEST(LevelOfDetail, AnEventReachesASlowAgentAtOnceAndAPausedOneNever) {
  Level level(counter);
  const Agent slow = level.spawn(), paused = level.spawn();
  level.tick();
  slow.set_period(200);
  paused.set_period(RUSE_PAUSED);
  slow.post("Poke");
  paused.post("Poke");
  EXPECT_EQ(level.tick(5), Lines{"poked at 0.1s"});
  EXPECT_EQ(ticks_of(paused), 1);
  paused.set_period(1);
  EXPECT_EQ(level.tick(2), Lines{});
  EXPECT_EQ(ticks_of(paused), 3);
  EXPECT_EQ(level.world.counts().missed_events, 1U);
}

TEST(Faults, EachEventThatAStoppedAgentWouldHaveHandledIsCounted) {
  Level level(R"(event Divide(by: int); event Unheard
    goal Main { activate { wait 100s }; on Divide(by) { print(10 / by) } }
    agent A { run Main })");
  const Agent agent = level.spawn();
  level.tick();
  for (const int by : {5, 0, 2, 1}) agent.post("Divide", by);
  agent.post("Unheard");
  EXPECT_EQ(level.tick(), (Lines{"2", "division by zero"}));
  EXPECT_EQ(level.world.counts().missed_events, 2U);
  agent.post("Divide", 1);
  agent.post("Unheard");
  level.tick(2);
  EXPECT_EQ(level.world.counts().missed_events, 3U);
}

TEST(Faults, TheGameGetsThePlaceAndTheStackAndOthersGoOn) {
  Lines faults;
  WorldDef def;
  def.settings.budget = 1000;
  def.hooks.on_fault = [&](const ruse_fault& fault) {
    faults.push_back(fault.position.file + (":" + std::to_string(fault.position.line)) + " " + fault.stack);
    EXPECT_EQ(fault.kind, RUSE_FAULT_OVER_BUDGET);
  };
  Level level(R"(blackboard { turns = 0 }
    action Spin(by: int) { while turns > 0 { turns += by } }
    action Main { do Spin(2); print("done") }
    agent A { run Main })",
              def);
  const Agent stuck = level.spawn();
  level.spawn();
  stuck.set("turns", 1);
  EXPECT_EQ(level.tick(2), Lines{"done"});
  EXPECT_EQ(faults, Lines{"a.ruse:2 Main\n  Spin(2)\n"});
  ruse_agent_info info;
  ASSERT_TRUE(ruse_agent_describe(level.handle(), stuck.entity(), &info));
  EXPECT_TRUE(info.faulted);
}

TEST(Inspection, ShowsStatesPlansArgumentsAndQueues) {
  Level level(R"(
    action Rest(length: time) { wait length }
    action Combo { push Rest(1s); push Rest(2s) }
    subtree Always { plan Combo }
    controller Think { subtree Always }
    machine Guard { state Fight { layer { state Close { do Think } } } }
    agent A { run Guard })");
  const Agent agent = level.spawn();
  level.tick();
  EXPECT_EQ(agent.format(),
            "Guard\n  Fight\n    Close\n      Think\n        Combo\n          Rest(1s)\n            wait length\n"
            "          queued: Rest(2s)\n");
  EXPECT_TRUE(agent.is("Guard.Fight.Close") && !agent.is("Guard.Close"));

  Lines seen;
  agent.inspect([&](const ruse_node& node) {
    ruse_variable_info variable;
    if (node.kind == RUSE_NODE_PLANNED) seen.emplace_back("a plan");
    if (ruse_variable_describe(level.handle(), &node, 0, &variable)) seen.emplace_back(variable.name);
  });
  EXPECT_EQ(seen, (Lines{"a plan", "length"}));

  char cut[4];
  EXPECT_EQ(ruse_agent_format(level.handle(), agent.entity(), cut, sizeof cut), agent.format().size());
  EXPECT_STREQ(cut, "Gua");
}

TEST(Inspection, AVariableThatHidesAnArgumentKeepsItsNameAndItsValue) {
  const std::string script = "goal G(heat: int) { var heat = heat + 1; activate { wait 1s } }\nagent A { run G(1) }\n";
  Level level(script);
  const Agent agent = level.spawn();
  level.tick();
  ASSERT_TRUE(level.world.reload(program_of(script + "agent B {}")));

  Lines seen;
  agent.inspect([&](const ruse_node& node) {
    ruse_variable_info variable;
    for (uint32_t index = 0; ruse_variable_describe(level.handle(), &node, index, &variable); ++index) {
      char value[16];
      ruse_value_format(level.handle(), variable.type, variable.value, value, sizeof value);
      seen.push_back(std::string(variable.name) + '=' + value);
    }
  });
  EXPECT_EQ(seen, (Lines{"heat=1", "heat=2"}));
}

}  // namespace
}  // namespace ruse::testing
