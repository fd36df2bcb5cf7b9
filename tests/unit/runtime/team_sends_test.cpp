// `send team` reaches every other member of the sender's team, and nobody else.
#include <ctime>
#include <random>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const rallying = R"(
  sense calls = 0
  blackboard { heard = 0 }
  event Call
  event Rally(n: int)
  goal Main {
    activate { wait 1min }
    on Call { for i in 0..calls { send team Rally(1) } }
    on Rally(n) { heard += n }
  }
  agent A { run Main }
  agent B { run Main })";

void call(const Agent& agent, int times = 1) {
  agent.set("calls", times);
  agent.post("Call");
}

int heard_by(const Agent& agent) { return must(agent.get<int>("heard")); }

TEST(TeamSends, ReachTheOthersOnTheTeam) {
  Level level(rallying);
  Recording recording(level.handle());
  const Agent sender = level.spawn("A", 1), mate = level.spawn("B", 1), foe = level.spawn("A", 2);
  const Agent loner = level.spawn(), other_loner = level.spawn();
  level.tick();
  call(sender);
  call(loner);
  EXPECT_EQ(level.tick(2), Lines{});
  EXPECT_EQ(heard_by(mate), 1);
  EXPECT_EQ(heard_by(sender) + heard_by(foe) + heard_by(loner) + heard_by(other_loner), 0);
  recording.expect_the_same_in_a_replay();
}

TEST(TeamSends, FollowSpawnsDestroysTeamChangesAndRollbacks) {
  struct Member {
    ruse_entity entity;
    int32_t team;
    int heard;
  };
  std::mt19937 random(1);
  const auto below = [&](size_t count) { return static_cast<int32_t>(random() % count); };
  Level level(rallying);
  std::vector<Member> members, kept;
  Snapshot snapshot;
  for (int round = 0; round < 400; ++round) {
    for (int i = below(3); i >= 0; --i) {
      const int32_t team = below(4);
      members.push_back({level.spawn(below(2) == 0 ? "A" : "B", team).entity(), team, 0});
    }
    for (int i = below(4); i > 0 && members.size() > 1; --i) {
      const auto leaver = members.begin() + below(members.size());
      level.world.destroy(leaver->entity);
      members.erase(leaver);
    }
    Member& mover = members[below(members.size())];
    level.world.agent(mover.entity).set_team(mover.team = below(4));
    level.tick();

    const Member sender = members[below(members.size())];
    call(level.world.agent(sender.entity));
    level.tick(2);
    for (Member& member : members) {
      member.heard += member.team == sender.team && member.entity != sender.entity ? 1 : 0;
      ASSERT_EQ(heard_by(level.world.agent(member.entity)), member.heard) << round;
    }
    if (round % 50 == 20 && level.world.take_snapshot(snapshot)) kept = members;
    if (round % 50 == 30 && level.world.restore_snapshot(snapshot)) members = kept;
  }
}

TEST(TeamSends, GiveOneHashInAnyJobsAndAfterALoad) {
  std::vector<uint64_t> hashes;
  for (WorldDef def : with_each_kind_of_jobs()) {
    def.settings.max_requests = 1;
    Level level(rallying, def);
    std::vector<Agent> agents(150);
    for (size_t i = 0; i < agents.size(); ++i)
      agents[i] = level.spawn(i % 2 == 0 ? "B" : "A", static_cast<int32_t>(i % 3));
    level.tick();
    for (int round = 1; round <= 2; ++round) {
      for (const Agent& agent : agents) call(agent, 2);
      EXPECT_EQ(level.tick(), Lines{});
      if (round == 2) hashes.push_back(level.world.hash());
      level.tick();
      for (const Agent& agent : agents) ASSERT_EQ(heard_by(agent), round * 2 * 49);
      agents[0].set_team(1);
      agents[0].set_team(0);
      if (def.settings.job_count != 1) continue;
      // A loaded world lists its teams afresh, and must post in the same order.
      const std::vector<uint8_t> save = must(level.world.save());
      ASSERT_TRUE(level.world.load(save.data(), save.size()));
    }
  }
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

TEST(TeamSends, InALoopWithoutEndAreAFault) {
  Level level(rallying);
  const Agent sender = level.spawn("A", 1);
  Agent mate;
  for (int i = 0; i < 5000; ++i) mate = level.spawn("A", 1);
  level.tick();
  call(sender, 100'000);
  EXPECT_EQ(level.tick(2), Lines{"it sends more events than one agent may in a tick, or there is no memory for them"});
  EXPECT_GE(heard_by(mate), 16);
  EXPECT_LE(heard_by(mate), 20);
}

// The time for each of so many teams of two to lose a member, whose cleanup tells the team, and to gain one.
double seconds_for_each_team(int teams) {
  Level level("event Fell; action Live { defer { send team Fell }; wait 1min }; agent A { run Live }");
  std::vector<Agent> agents(2 * static_cast<size_t>(teams));
  for (size_t i = 0; i < agents.size(); ++i) agents[i] = level.spawn("A", static_cast<int32_t>(i / 2));
  level.tick();
  const std::clock_t start = std::clock();
  for (int team = 0; team < teams; ++team) {
    agents[2 * static_cast<size_t>(team)].destroy();
    level.spawn("A", team);
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / teams;
}

TEST(TeamSends, CostNoMoreInALargerWorld) { EXPECT_LT(seconds_for_each_team(20'000), 6 * seconds_for_each_team(1000)); }

}  // namespace
}  // namespace ruse::testing
