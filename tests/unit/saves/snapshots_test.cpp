#include <gtest/gtest.h>

#include "tests/unit/saves/skirmish.h"

namespace ruse::tests {
namespace {

struct Snapshot {
  ~Snapshot() { ruse_snapshot_destroy(taken); }

  void take(Skirmish& game) {
    game.check(ruse_snapshot_take(game.world, &taken));
    ledger = game.ledger;
  }
  void restore(Skirmish& game) const {
    game.check(ruse_snapshot_restore(game.world, taken));
    game.ledger = ledger;
  }

  ruse_snapshot* taken = nullptr;
  Skirmish::Ledger ledger;
};

TEST(Skirmish, ReachesEveryPartOfItsScript) {
  Skirmish game(skirmish());
  game.populate();
  std::string seen;
  while (game.ledger.tick < fight_ticks) {
    game.tick();
    for (const ruse_entity soldier : game.ledger.soldiers) seen += game.stack(soldier);
    seen += game.stack(game.ledger.beast);
  }
  for (const char* part : {"Combo", "wait pause", "Stalk", "interrupt", "Roar", "Glare", "Calm", "Forage", "Doze"})
    EXPECT_NE(seen.find(part), std::string::npos) << part;
  EXPECT_FALSE(game.ledger.log.empty());
}

TEST(Snapshots, ARollbackAtEveryTickLeavesNoTrace) {
  Skirmish game(skirmish());
  game.populate();
  Snapshot snapshot;
  for (int tick = 0; tick < fight_ticks; ++tick) {
    snapshot.take(game);
    game.play_to(tick + 5);
    game.disband();
    game.check(ruse_agent_spawn(game.world, 0, 7, nullptr));
    snapshot.restore(game);
    game.tick();
    ASSERT_EQ(game.hash(), unbroken_hashes()[tick]) << "tick " << tick;
  }
}

TEST(Snapshots, AllocateNothingOnceTheyHaveRoom) {
  Skirmish game(skirmish());
  game.populate();
  game.play_to(1);
  Snapshot snapshot;
  snapshot.take(game);
  snapshot.restore(game);
  game.play_to(5);
  const int64_t granted = game.memory.granted;
  snapshot.take(game);
  snapshot.restore(game);
  EXPECT_EQ(game.memory.granted, granted);
}

TEST(Snapshots, GoToAnotherWorldOnAnotherEngine) {
  Skirmish first(skirmish());
  first.populate();
  first.play_to(20);
  Snapshot snapshot;
  snapshot.take(first);
  Skirmish second(skirmish(driver::Engine::jit));
  snapshot.restore(second);
  second.play_to(fight_ticks);
  EXPECT_EQ(second.hash(), unbroken_hashes().back());
}

TEST(Snapshots, AreRefusedAfterAReload) {
  Skirmish game(skirmish());
  game.populate();
  Snapshot snapshot;
  snapshot.take(game);
  game.reload(compile_skirmish(patch));
  const uint64_t hash = game.hash();
  EXPECT_EQ(ruse_snapshot_restore(game.world, snapshot.taken), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(game.error(), "the snapshot was taken under another program; only a save outlives a reload");
  EXPECT_EQ(game.hash(), hash);
  snapshot.take(game);
  snapshot.restore(game);
}

TEST(StateHash, IsTheSameWithJobsAndWithTraceHooks) {
  Skirmish game(compile_skirmish({}, driver::Engine::vm, lower::Tracing::explain), 3);
  game.populate();
  for (const uint64_t hash : unbroken_hashes()) {
    game.tick();
    ASSERT_EQ(game.hash(), hash) << "tick " << game.ledger.tick - 1;
  }
}

TEST(StateHash, ShowsEachKindOfDesync) {
  Skirmish game(skirmish());
  game.populate();
  game.play_to(10);
  const ruse_entity soldier = game.ledger.soldiers[0];
  const int32_t odd = 77;
  const ruse_string cry = 0;
  std::set<uint64_t> hashes = {game.hash()};
  const auto expect_new_hash = [&](ruse_status status) {
    game.check(status);
    EXPECT_TRUE(hashes.insert(game.hash()).second) << "change " << hashes.size();
  };
  expect_new_hash(ruse_key_write_named(game.world, soldier, "rage", &odd, sizeof odd));
  expect_new_hash(ruse_key_write_named(game.world, soldier, "blows", &odd, sizeof odd));
  expect_new_hash(ruse_event_post(game.world, soldier, ruse_event_find(game.program.get(), "Rally"), &cry, sizeof cry));
  expect_new_hash(ruse_entity_spawn(game.world, &game.ledger.player));
  expect_new_hash(ruse_agent_set_period(game.world, soldier, 2));
  expect_new_hash(ruse_agent_set_team(game.world, soldier, 2));
  game.ledger.distances[0] += 1;
  expect_new_hash(RUSE_OK);
}

}  // namespace
}  // namespace ruse::tests
