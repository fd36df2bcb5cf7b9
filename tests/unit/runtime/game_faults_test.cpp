// The game can fault an agent, with a message of its own.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const asking = R"(blackboard { answer = 0; refuses = false }
extern fn ask() -> int
extern fn tidy()
extern action Swing
action Work {
  defer { tidy(); print("tidied") }
  answer = ask()
  do Swing
  print("swung")
  wait until refuses and answer == 0
}
agent A { run Work })";

// Has one of the callbacks fault each agent whose `refuses` is set.
WorldDef faulting_in(const std::string& culprit, Lines* ends = nullptr) {
  const auto refuses = [culprit](Agent agent, const char* callback) {
    return culprit == callback && *agent.get<bool>("refuses");
  };
  WorldDef def;
  def.function("ask", [=](Agent agent) {
    EXPECT_TRUE(!refuses(agent, "ask") || agent.fault_extern("no answer"));
    return 7;
  });
  def.function("tidy", [=](Agent agent) { EXPECT_TRUE(!refuses(agent, "tidy") || agent.fault_extern("no broom")); });
  def.action(
      "Swing",
      [=](Agent agent, Ticket) {
        EXPECT_TRUE(!refuses(agent, "start") || agent.fault_extern("no sword"));
        return ruse_action_succeeds_after(0);
      },
      [=](Agent agent, Ticket, ruse_outcome outcome) {
        if (ends != nullptr) ends->push_back(outcome == RUSE_OUTCOME_ABORTED ? "aborted" : "ended");
        EXPECT_TRUE(!refuses(agent, "end") || agent.fault("no sheath"));
        EXPECT_TRUE(!refuses(agent, "misused end") || agent.fault_extern("too late"));
      });
  return def;
}

Agent refusing_agent(Level& level) {
  const Agent agent = level.spawn();
  agent.set("refuses", true);
  return agent;
}

TEST(GameFaults, AQueryStopsTheScriptAtItsLineBeforeTheAnswerIsUsed) {
  Level level(asking, faulting_in("ask"));
  Recording recording(level.handle());
  const Agent faulted = refusing_agent(level), other = level.spawn();
  EXPECT_EQ(level.tick(2), (Lines{"no answer", "tidied", "swung"}));
  EXPECT_STREQ(ruse_world_error(level.handle()), "a.ruse:7:12: `A` #0 faulted: no answer");
  EXPECT_EQ(must(faulted.get<int>("answer")), 0);
  EXPECT_EQ(must(other.get<int>("answer")), 7);
  recording.expect_the_same_in_a_replay();
}

TEST(GameFaults, AStartIsStillEndedOnce) {
  Lines ends;
  Level level(asking, faulting_in("start", &ends));
  Recording recording(level.handle());
  refusing_agent(level);
  EXPECT_EQ(level.tick(2), (Lines{"no sword", "tidied"}));
  EXPECT_EQ(ends, Lines{"aborted"});
  recording.expect_the_same_in_a_replay();
}

TEST(GameFaults, FromAnEndItComesAfterTheVisit) {
  for (const auto& [culprit, message] : {std::pair{"end", "no sheath"}, std::pair{"misused end", "too late"}}) {
    Level level(asking, faulting_in(culprit));
    Recording recording(level.handle());
    refusing_agent(level);
    EXPECT_EQ(level.tick(2), (Lines{"swung", message, "tidied"}));
    EXPECT_EQ(level.world.counts().faults, 1U);
    recording.expect_the_same_in_a_replay();
  }
}

TEST(GameFaults, InCleanupOnlyTheRestOfTheBlockIsLost) {
  std::vector<bool> in_cleanup;
  WorldDef def = faulting_in("tidy");
  def.hooks.on_fault = [&](const ruse_fault& fault) {
    EXPECT_EQ(fault.kind, RUSE_FAULT_BY_GAME);
    in_cleanup.push_back(fault.in_cleanup);
  };
  Level level(asking, def);
  const Agent agent = refusing_agent(level);
  EXPECT_EQ(level.tick(2), Lines{"swung"});
  EXPECT_TRUE(agent.assign("Work"));
  EXPECT_EQ(in_cleanup, std::vector<bool>{true});
  EXPECT_EQ(level.tick(2), Lines{"swung"});
}

TEST(GameFaults, TheOldCleanupOfASaveCanBeFaultedToo) {
  Level before(asking, faulting_in(""));
  before.spawn();
  before.tick(2);
  const std::vector<uint8_t> save = must(before.world.save());
  WorldDef def = faulting_in("");
  def.function("tidy", [](Agent agent) { EXPECT_TRUE(agent.fault_extern("no broom")); });
  Level after(with_edit(asking, "do Swing", "wait 1s; do Swing"), def);
  ASSERT_TRUE(after.world.load(save.data(), save.size()));
  EXPECT_EQ(after.log, Lines{"no broom"});
}

TEST(GameFaults, BetweenTicksTheAgentUnwindsAtOnceAndOnlyOnce) {
  Level level(asking, faulting_in(""));
  Recording recording(level.handle());
  const Agent agent = level.spawn();
  level.tick(2);
  EXPECT_TRUE(agent.fault("out of the level"));
  EXPECT_TRUE(agent.fault("again"));
  EXPECT_STREQ(ruse_world_error(level.handle()), "a.ruse:12:7: `A` #0 faulted: out of the level");
  EXPECT_EQ(level.tick(), (Lines{"out of the level", "tidied"}));
  agent.restart();
  EXPECT_EQ(level.tick(2), Lines{"swung"});
  recording.expect_the_same_in_a_replay();
}

TEST(GameFaults, AreTheSameForAnyJobs) {
  for (const char* culprit : {"ask", "start", "end"}) {
    std::vector<std::pair<uint64_t, std::string>> results;
    for (const WorldDef& def : with_each_kind_of_jobs(faulting_in(culprit))) {
      World world = must(World::create(program_of(asking), def));
      for (int i = 0; i < 300; ++i) must(world.spawn("A")).set("refuses", i % 3 == 0);
      EXPECT_TRUE(world.tick(0) && world.tick(1));
      EXPECT_EQ(world.counts().faults, 100U);
      results.emplace_back(world.hash(), ruse_world_error(world.handle()));
      EXPECT_EQ(results.back(), results.front());
    }
  }
}

TEST(GameFaults, ALongMessageIsCutBetweenCharacters) {
  Level level(asking, faulting_in(""));
  std::string message;
  for (int i = 0; i < 1000; ++i) message += "é";
  level.spawn().fault(message.c_str());
  EXPECT_EQ(level.log, Lines{message.substr(0, 254)});
}

TEST(GameFaults, MisuseIsRefused) {
  ruse_entity bystander = RUSE_NO_ENTITY;
  WorldDef def = faulting_in("");
  def.function("ask", [&](Agent agent) {
    EXPECT_EQ(agent.fault_extern(nullptr).code(), RUSE_ERROR_ARGUMENT);
    EXPECT_EQ(agent.other(bystander).fault_extern("not mine").code(), RUSE_ERROR_ARGUMENT);
    return 1;
  });
  Level level(asking, def);
  const Agent agent = level.spawn();
  bystander = must(level.world.spawn_entity());
  EXPECT_EQ(agent.fault_extern("early").message(), "this agent is not calling an extern: use ruse_agent_fault");
  EXPECT_EQ(agent.fault(nullptr).message(), "`message` is NULL");
  EXPECT_EQ(agent.other(bystander).fault("mindless").code(), RUSE_ERROR_STALE);
  EXPECT_EQ(ruse_extern_fault(nullptr, agent.entity(), ""), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(level.tick(2), Lines{"swung"});
}

}  // namespace
}  // namespace ruse::testing
