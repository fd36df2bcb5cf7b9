#include <gtest/gtest.h>

#include <cstring>

#include "tests/unit/saves/skirmish.h"
#include "vm/format/checksum.h"
#include "vm/runtime/saves/format.h"

namespace ruse::tests {
namespace {

using driver::Engine;

TEST(Saves, AFightGoesOnInAFreshWorldOnTheNextEngineAtEveryTick) {
  constexpr Engine engines[] = {Engine::jit, Engine::aot, Engine::vm};
  auto game = std::make_unique<Skirmish>(skirmish());
  game->populate();
  for (int tick = 0; tick < fight_ticks; ++tick) {
    auto next = std::make_unique<Skirmish>(skirmish(engines[tick % 3]));
    next->load(game->save(), game->ledger);
    ASSERT_EQ(next->picked_up.size(), game->ledger.running.size());
    ASSERT_EQ(next->ledger.running, game->ledger.running);
    ASSERT_EQ(next->save(), game->save());
    game = std::move(next);
    game->tick();
    ASSERT_EQ(game->hash(), unbroken_hashes()[tick]) << "tick " << tick;
  }
}

TEST(Saves, OutliveAPatchAsAReloadDoesAlsoInAnAotBuild) {
  const driver::Program patched = compile_skirmish(patch);
  const driver::Program shipped = compile_skirmish(patch, Engine::aot);
  std::set<std::string> changes;
  for (int tick = 0; tick < fight_ticks; ++tick) {
    SCOPED_TRACE(tick);
    Skirmish reloaded(skirmish());
    reloaded.populate();
    reloaded.play_to(tick);
    Skirmish loaded(shipped);
    loaded.load(reloaded.save(), reloaded.ledger);
    reloaded.reload(patched);
    ASSERT_EQ(loaded.changes, reloaded.changes);
    ASSERT_EQ(loaded.ledger.running, reloaded.ledger.running);
    ASSERT_EQ(loaded.ledger.tokens, reloaded.ledger.tokens);
    changes.merge(loaded.changes);
    loaded.play_to(tick + 10);
    reloaded.play_to(tick + 10);
    ASSERT_EQ(loaded.hash(), reloaded.hash());
  }
  for (const char* change : {"kept Battle", "restarted Combo", "kept Roar", "added motto", "kept Hit"})
    EXPECT_TRUE(changes.contains(change)) << change;
}

class BadSaves : public ::testing::Test {
 protected:
  BadSaves() {
    game.populate();
    game.play_to(13);
    save = game.save();
    agent_save = game.save(game.ledger.soldiers[0]);
    game.play_to(20);
  }

  // Whatever was tried, the fight ends as if it had not been.
  void TearDown() override {
    EXPECT_TRUE(game.picked_up.empty() && game.changes.empty());
    game.play_to(fight_ticks);
    EXPECT_EQ(game.hash(), unbroken_hashes().back());
  }

  std::string refusal_of(const std::string& bytes) const {
    EXPECT_EQ(ruse_world_load(game.world, bytes.data(), bytes.size()), RUSE_ERROR_FORMAT);
    return game.error();
  }

  static void reseal(std::string& bytes) {
    auto* start = reinterpret_cast<uint8_t*>(bytes.data());
    const uint64_t sum = vm::checksum(start + vm::save_checksum_start, bytes.size() - vm::save_checksum_start);
    std::memcpy(start + offsetof(vm::SaveHeader, checksum), &sum, sizeof sum);
  }

  static size_t body_of(const std::string& bytes) {
    return sizeof(vm::SaveHeader) + vm::load<vm::SaveHeader>(bytes.data()).bytecode_size;
  }

  Skirmish game{skirmish()};
  std::string save, agent_save;
};

TEST_F(BadSaves, AreRefusedWithTheirCause) {
  EXPECT_EQ(refusal_of(""), "the save is empty");
  EXPECT_EQ(refusal_of("agent Boss { run Battle }"), "this is not a Ruse save");
  EXPECT_EQ(refusal_of(agent_save), "this is not the save of a world");
  EXPECT_TRUE(refusal_of(save + '\n').starts_with("the save is corrupt: it has"));
  EXPECT_EQ(ruse_agent_load(game.world, save.data(), save.size(), nullptr, nullptr, nullptr), RUSE_ERROR_FORMAT);
  EXPECT_EQ(game.error(), "this is not the save of one agent");
  ++save[offsetof(vm::SaveHeader, version)];
  EXPECT_EQ(refusal_of(save), "the save is of a newer version, 3; this runtime reads up to version 2");
}

TEST_F(BadSaves, EveryTruncationIsRefused) {
  for (size_t size = 1; size < save.size(); ++size)
    ASSERT_TRUE(refusal_of(save.substr(0, size)).starts_with("the save is truncated")) << size;
}

TEST_F(BadSaves, AFlippedBitIsRefused) {
  for (size_t at = 0; at < save.size(); at += at < sizeof(vm::SaveHeader) || at >= body_of(save) ? 1 : 61) {
    std::string damaged = save;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
    const std::string cause = refusal_of(damaged);
    if (at >= sizeof(vm::SaveHeader)) {
      ASSERT_EQ(cause, "the save is corrupt: its checksum is wrong") << at;
    }
  }
}

TEST_F(BadSaves, AnEditedSaveIsRefusedOrRunsSafely) {
  const driver::Program patched = compile_skirmish(patch);
  ruse_world_def def = ruse_world_def_default();
  def.unbound = RUSE_UNBOUND_FAULTS;
  int refused = 0, loaded = 0;
  for (const std::string* whole : {&save, &agent_save}) {
    for (size_t at = body_of(*whole); at < whole->size(); ++at) {
      std::string edited = *whole;
      edited[at] = static_cast<char>(edited[at] + (at % 3 == 0 ? 1 : 0x81));
      reseal(edited);
      ruse_world* world = nullptr;
      ASSERT_EQ(ruse_world_create(at % 7 == 0 ? patched.get() : game.program.get(), &def, &world, nullptr), RUSE_OK);
      const uint64_t empty = ruse_world_hash(world);
      const ruse_status status = whole == &save
                                     ? ruse_world_load(world, edited.data(), edited.size())
                                     : ruse_agent_load(world, edited.data(), edited.size(), nullptr, nullptr, nullptr);
      ++(status == RUSE_OK ? loaded : refused);
      EXPECT_TRUE(status == RUSE_OK || (status == RUSE_ERROR_FORMAT && ruse_world_hash(world) == empty)) << at;
      for (int tick = 0; tick < 3; ++tick)
        EXPECT_EQ(ruse_world_tick(world, ruse_world_now(world) + 4 * tick_length), RUSE_OK);
      ruse_world_destroy(world);
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(loaded, 0);
}

TEST(Saves, RunningOutOfMemoryAtAnyPointChangesNothing) {
  const driver::Program patched = compile_skirmish(patch);
  Skirmish other(patched);
  other.populate();
  other.play_to(9);
  const std::string foreign = other.save(), agent = other.save(other.ledger.soldiers[0]);
  for (int deed = 0; deed < 4; ++deed) {
    Skirmish game(skirmish());
    game.populate();
    game.play_to(13);
    const std::string own = game.save();
    const auto attempt = [&] {
      if (deed == 0) return ruse_world_load(game.world, own.data(), own.size());
      if (deed == 1) return ruse_world_load(game.world, foreign.data(), foreign.size());
      if (deed == 2) return ruse_agent_load(game.world, agent.data(), agent.size(), nullptr, nullptr, nullptr);
      return ruse_world_reload(game.world, patched.get());
    };
    int allowed = 0;
    for (;; ++allowed) {
      game.memory.refused_at = game.memory.granted + allowed;
      const ruse_status status = attempt();
      if (status == RUSE_OK) break;
      ASSERT_EQ(status, RUSE_ERROR_MEMORY) << game.error();
      ASSERT_EQ(game.hash(), unbroken_hashes()[12]) << "deed " << deed << ", allocation " << allowed;
      ASSERT_TRUE(game.changes.empty() && game.picked_up.empty());
    }
    EXPECT_GT(allowed, 10);
  }
}

}  // namespace
}  // namespace ruse::tests
