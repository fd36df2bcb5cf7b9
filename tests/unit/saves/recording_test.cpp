#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "compiler/driver/files.h"
#include "tests/unit/saves/skirmish.h"
#include "vm/format/checksum.h"
#include "vm/runtime/recording/format.h"
#include "vm/runtime/saves/format.h"

namespace ruse::tests {
namespace {

struct Tape {
  ruse_status start(ruse_world* world, uint32_t hash_period = 1) {
    const auto write = [](void* user, const void* more, size_t size) {
      auto& tape = *static_cast<Tape*>(user);
      if (tape.bytes.size() + size > tape.room) return false;
      tape.bytes.append(static_cast<const char*>(more), size);
      tape.ends.push_back(tape.bytes.size());
      return true;
    };
    const ruse_recording_def def = {write, this, hash_period};
    return ruse_recording_start(world, &def);
  }

  std::string bytes;
  std::vector<size_t> ends;  // of the header, the start, and then each tick
  size_t room = SIZE_MAX;
};

struct Playback {
  explicit Playback(const std::string& bytes, std::vector<driver::Program> builds = {}) : programs(std::move(builds)) {
    ruse_replay_def def = ruse_replay_def_default();
    def.allocator = memory.allocator();
    def.user = this;
    def.program_for = [](void* user, uint32_t number, const void*, size_t) {
      const auto& all = static_cast<Playback*>(user)->programs;
      return number < all.size() ? all[number].get() : nullptr;
    };
    def.on_note = [](void* user, const char* tag, const void* note, size_t size) {
      static_cast<Playback*>(user)->notes += tag + ('=' + std::string(static_cast<const char*>(note), size));
    };
    ruse_replay* replay = nullptr;
    if (ruse_error failure; ruse_replay_create(bytes.data(), bytes.size(), &def, &replay, &failure) != RUSE_OK) {
      error = failure.message;
      return;
    }
    while ((ending = ruse_replay_step(replay)) < RUSE_REPLAY_COMPLETE) {
      if (ending == RUSE_REPLAY_TICKED) hashes.push_back(ruse_world_hash(ruse_replay_world(replay)));
    }
    last_hash = ruse_world_hash(ruse_replay_world(replay));
    error = ruse_replay_error(replay);
    ruse_replay_destroy(replay);
    EXPECT_EQ(memory.held, 0U);
  }

  std::vector<driver::Program> programs;
  Memory memory;
  ruse_replay_progress ending = RUSE_REPLAY_DAMAGED;
  std::vector<uint64_t> hashes;
  uint64_t last_hash = 0;
  std::string error, notes;
};

Tape record_fight(int ticks = fight_ticks) {
  Tape tape;
  Skirmish game(skirmish());
  game.check(tape.start(game.world));
  game.populate();
  game.play_to(ticks);
  game.check(ruse_recording_stop(game.world));
  return tape;
}

TEST(Recording, ReplaysWithoutTheGameOnAnyEngineAndWithTraceHooks) {
  const Tape tape = record_fight();
  for (const driver::Program& program : {driver::Program(), skirmish(driver::Engine::jit),
                                         compile_skirmish({}, driver::Engine::vm, lower::Tracing::explain)}) {
    const Playback playback(tape.bytes, {program});
    EXPECT_EQ(playback.error, "");
    EXPECT_EQ(playback.ending, RUSE_REPLAY_COMPLETE);
    EXPECT_EQ(playback.hashes.size(), fight_ticks);
    EXPECT_EQ(playback.last_hash, unbroken_hashes().back());
  }
}

TEST(Recording, MayStartAndStopAtAnyTickOfAWorldWithJobs) {
  for (int tick = 0; tick < fight_ticks - 5; ++tick) {
    Tape tape;
    Skirmish game(skirmish(driver::Engine::jit), 3);
    game.populate();
    game.play_to(tick);
    game.check(tape.start(game.world));
    game.play_to(tick + 5);
    game.check(ruse_recording_stop(game.world));
    const Playback playback(tape.bytes);
    ASSERT_EQ(playback.error, "") << tick;
    ASSERT_EQ(playback.last_hash, unbroken_hashes()[tick + 4]) << tick;
    game.play_to(fight_ticks);
    ASSERT_EQ(game.hash(), unbroken_hashes().back()) << tick;
  }
}

// Does all else that a game can do to a world, and gives its last hash.
uint64_t meddle(Skirmish& game) {
  ruse_world* world = game.world;
  game.populate();
  game.play_to(9);
  const std::string save = game.save(), beast = game.save(game.ledger.beast),
                    agent = game.save(game.ledger.soldiers[1]);
  const Skirmish::Ledger saved = game.ledger;
  ruse_snapshot* snapshot = nullptr;
  game.check(ruse_snapshot_take(world, &snapshot));
  game.play_to(14);
  game.check(ruse_snapshot_restore(world, snapshot));
  ruse_snapshot_destroy(snapshot);
  game.ledger = saved;
  game.play_to(12);
  game.load(save, saved);
  game.play_to(13);
  game.reload(compile_skirmish(patch));
  game.play_to(17);
  game.load(save, saved);
  game.play_to(11);

  const auto same = [](void*, ruse_entity entity) { return entity; };
  game.picked_up.clear();
  game.check(ruse_agent_load(world, beast.data(), beast.size(), nullptr, nullptr, nullptr));
  game.check(ruse_agent_load(world, agent.data(), agent.size(), same, nullptr, &game.ledger.soldiers.emplace_back()));
  for (const auto& [action, ends_at] : game.picked_up) game.ledger.running[action] = 0;
  const ruse_agent_type soldier = ruse_agent_type_find(game.program.get(), "Soldier");
  EXPECT_EQ(ruse_agent_spawn(world, soldier, 1, nullptr), RUSE_ERROR_FULL);
  game.check(ruse_agent_request_spawn(world, ruse_agent_type_find(game.program.get(), "Beast"), 4, 99));
  game.check(ruse_agent_set_period(world, game.ledger.soldiers[0], 3));
  game.check(ruse_agent_set_team(world, game.ledger.soldiers[2], 5));
  game.check(ruse_recording_add_note(world, "score", "12", 2));
  game.play_to(20);
  game.check(ruse_agent_assign(world, game.ledger.soldiers[1], "Doze"));
  game.check(ruse_agent_set_team(world, game.ledger.soldiers[2], 1));
  game.check(ruse_team_forget(world, 5));
  game.check(ruse_agent_discard(world, game.ledger.beast));
  game.ledger.distances = {1, 2, 3, 4};
  game.check(ruse_sense_bind(world, soldier, ruse_key_find(game.program.get(), "distance"), nullptr, 0, 0, 0));
  game.play_to(35);
  return game.hash();
}

Tape record_meddling() {
  Tape tape;
  Skirmish game(skirmish());
  game.check(tape.start(game.world));
  meddle(game);
  game.check(ruse_recording_stop(game.world));
  return tape;
}

TEST(Recording, HoldsReloadsLoadsRollbacksAndAllElseThatAGameDoes) {
  const Tape tape = record_meddling();
  Skirmish unrecorded(skirmish());
  const uint64_t hash = meddle(unrecorded);

  const auto explained = [](const Edits& edits) {
    return compile_skirmish(edits, driver::Engine::vm, lower::Tracing::explain);
  };
  for (const Playback& playback : {Playback(tape.bytes), Playback(tape.bytes, {explained({}), explained(patch)})}) {
    EXPECT_EQ(playback.error, "");
    EXPECT_EQ(playback.last_hash, hash);
    EXPECT_EQ(playback.notes, "score=12");
  }
}

TEST(Recording, NamesTheFirstTickThatDiffers) {
  const Tape tape = record_fight();
  for (const Edits& edits : {Edits{{"rage += 1", "rage += 2"}}, Edits{{"after 900ms", "after 800ms"}},
                             Edits{{"rounds += 1", "rounds += 1 + luck(1)"}}}) {
    const driver::Program edited = compile_skirmish(edits);
    Skirmish live(edited);
    live.populate();
    size_t tick = 0;
    for (live.tick(); live.hash() == unbroken_hashes()[tick] && tick + 1 < fight_ticks; live.tick()) ++tick;
    // An extra query shows at once, though it changes no state.
    if (edits[0].second.ends_with("luck(1)")) tick = 0;
    const Playback playback(tape.bytes, {edited});
    EXPECT_EQ(playback.ending, RUSE_REPLAY_DIFFERS);
    EXPECT_EQ(playback.hashes.size(), tick);
    EXPECT_TRUE(playback.error.starts_with("tick " + std::to_string(tick) + " differs: ")) << playback.error;
  }
}

TEST(Recording, KeepsOnlyEveryNthHashIfAsked) {
  Tape tape;
  {
    Skirmish game(skirmish());
    game.check(tape.start(game.world, 10));
    game.populate();
    game.play_to(fight_ticks);
  }
  EXPECT_EQ(Playback(tape.bytes).ending, RUSE_REPLAY_COMPLETE);
  const Playback edited(tape.bytes, {compile_skirmish({{"rounds += 1", "rounds += 2"}})});
  EXPECT_EQ(edited.error, "tick 9 differs: the state hash is not the recorded one");
}

TEST(Recording, ThatIsCutShortPlaysUpToTheCut) {
  const Tape tape = record_fight(6);
  for (size_t size = tape.ends[1]; size < tape.bytes.size(); size += 3) {
    const auto ticks =
        static_cast<size_t>(std::ranges::count_if(tape.ends, [&](size_t end) { return end <= size; })) - 2;
    const Playback playback(tape.bytes.substr(0, size), {skirmish()});
    ASSERT_EQ(playback.ending, RUSE_REPLAY_CUT_SHORT) << size;
    ASSERT_EQ(playback.hashes.size(), ticks) << size;
  }
  EXPECT_EQ(Playback(tape.bytes.substr(0, tape.ends[4]) + std::string(100, '\0')).ending, RUSE_REPLAY_CUT_SHORT);
  EXPECT_EQ(Playback(tape.bytes.substr(0, 100)).error, "the recording is truncated within its start");
}

TEST(Recording, ThatIsBadIsRefusedWithItsCause) {
  const Tape tape = record_fight(6);
  EXPECT_EQ(Playback("").error, "the recording is empty");
  EXPECT_EQ(Playback("agent Boss { run Battle }").error, "this is not a Ruse recording");
  const auto flipped = [&](size_t at) {
    std::string bytes = tape.bytes;
    bytes[at] ^= 4;
    return Playback(bytes, {skirmish()}).error;
  };
  EXPECT_EQ(flipped(4), "the recording is of a newer version, 6; this runtime reads up to version 2");
  EXPECT_EQ(flipped(100), "the recording is corrupt at its start");
  for (size_t at = tape.ends[4]; at < tape.ends[5]; ++at)
    ASSERT_EQ(flipped(at), "the recording cannot be played from tick 3 on: its bytes fail their checks") << at;
}

TEST(Recording, ThatWasEditedPlaysSafely) {
  const Tape tape = record_fight(6);
  std::set<ruse_replay_progress> endings;
  for (size_t block = 1; block + 1 < tape.ends.size(); ++block) {
    const size_t first = tape.ends[block] + sizeof(vm::BlockHeader), end = tape.ends[block + 1];
    for (size_t at = first; at < end; ++at) {
      std::string bytes = tape.bytes;
      bytes[at] = static_cast<char>(bytes[at] + (at % 2 == 0 ? 1 : 0x7E));
      const auto sum = static_cast<uint32_t>(vm::checksum(reinterpret_cast<uint8_t*>(&bytes[first]), end - first));
      std::memcpy(&bytes[first - sizeof sum], &sum, sizeof sum);
      endings.insert(Playback(bytes, {skirmish()}).ending);
    }
  }
  EXPECT_TRUE(endings.contains(RUSE_REPLAY_DIFFERS) && endings.contains(RUSE_REPLAY_DAMAGED));
}

TEST(Recording, ThatCannotBeKeptLeavesTheGameAlone) {
  for (const bool disk_is_full : {true, false}) {
    Tape tape;
    Skirmish game(skirmish());
    game.populate();
    game.check(tape.start(game.world));
    game.play_to(10);
    if (disk_is_full) tape.room = tape.bytes.size();
    if (!disk_is_full) game.memory.refused_at = game.memory.granted;
    const std::string large(1 << 20, 'x');
    game.check(ruse_recording_add_note(game.world, "large", large.data(), large.size()));
    game.play_to(fight_ticks);
    EXPECT_EQ(game.hash(), unbroken_hashes().back());
    EXPECT_EQ(ruse_recording_stop(game.world), disk_is_full ? RUSE_ERROR_FULL : RUSE_ERROR_MEMORY);
    EXPECT_EQ(Playback(tape.bytes).hashes.size(), 10U);
  }
}

TEST(Recording, MisuseIsExplained) {
  Tape tape;
  Skirmish game(skirmish());
  EXPECT_EQ(ruse_recording_stop(game.world), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(game.error(), "the world is not recording");
  EXPECT_EQ(ruse_recording_start(game.world, nullptr), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(tape.start(game.world, 0), RUSE_ERROR_ARGUMENT);
  tape.room = 0;
  EXPECT_EQ(tape.start(game.world), RUSE_ERROR_FULL);
  EXPECT_EQ(game.error(), "the recording could not be written");
  tape.room = SIZE_MAX;
  game.check(tape.start(game.world));
  EXPECT_EQ(tape.start(game.world), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(game.error(), "the world is recording already");
}

// With RUSE_WRITE_SAMPLES set, `bytes` first become the sample of the present version.
std::vector<std::string> samples_of(const std::string& suffix, uint32_t present_version, const std::string& bytes) {
  const auto name = [&](uint32_t version) { return "samples/version" + std::to_string(version) + suffix; };
  if (std::getenv("RUSE_WRITE_SAMPLES") != nullptr) {
    std::string error;
    EXPECT_TRUE(driver::write_file(RUSE_SOURCE_DIR "/tests/unit/saves/" + name(present_version), bytes, error))
        << error;
  }
  std::vector<std::string> samples;
  for (uint32_t version = 1; version <= present_version; ++version) samples.push_back(read_test_file(name(version)));
  return samples;
}

TEST(Samples, OfEachVersionOfARecordingStillPlay) {
  for (const std::string& sample : samples_of(".recording", vm::recording_version, record_fight().bytes)) {
    const Playback playback(sample);
    EXPECT_EQ(playback.error, "");
    EXPECT_EQ(playback.hashes.size(), fight_ticks);
  }
  // These also hold a rollback, a reload, and saves of worlds and of agents.
  for (const std::string& sample : samples_of("-meddled.recording", vm::recording_version, record_meddling().bytes)) {
    const Playback playback(sample);
    EXPECT_EQ(playback.ending, RUSE_REPLAY_COMPLETE) << playback.error;
    EXPECT_EQ(playback.notes, "score=12");
  }
}

TEST(Samples, OfEachVersionOfASaveStillPlay) {
  Skirmish game(skirmish());
  game.populate();
  game.play_to(13);
  const Skirmish::Ledger saved = game.ledger;
  const std::vector<std::string> samples = samples_of(".save", vm::save_version, game.save());
  game.play_to(fight_ticks);
  for (const std::string& sample : samples) {
    Skirmish loaded(skirmish());
    loaded.load(sample, saved);
    loaded.play_to(fight_ticks);
    EXPECT_EQ(loaded.ledger.log, game.ledger.log);
    for (const ruse_entity soldier : game.ledger.soldiers) EXPECT_EQ(loaded.stack(soldier), game.stack(soldier));
  }
}

TEST(Recording, IsRefusedIfItsBudgetIsOverTheLimit) {
  for (const uint32_t budget : {100'000'000, 100'000'001}) {
    ruse_world* world = nullptr;
    ruse_world_def def = ruse_world_def_default();
    def.unbound = RUSE_UNBOUND_FAULTS;
    def.budget = budget;
    ASSERT_EQ(ruse_world_create(skirmish().get(), &def, &world, nullptr), RUSE_OK);
    Tape tape;
    ASSERT_EQ(tape.start(world), RUSE_OK);
    ruse_world_destroy(world);
    EXPECT_EQ(Playback(tape.bytes).error,
              budget % 2 == 0 ? "" : "the recording's budget, 100000001, is over the limit of 100000000");
  }
}

TEST(Recording, ReplaysTheSpawnOfAnEntityWithNoMind) {
  ruse_world* world = nullptr;
  ruse_world_def def = ruse_world_def_default();
  def.unbound = RUSE_UNBOUND_FAULTS;
  ASSERT_EQ(ruse_world_create(skirmish().get(), &def, &world, nullptr), RUSE_OK);
  Tape tape;
  ASSERT_EQ(tape.start(world), RUSE_OK);
  ruse_entity entity = RUSE_NO_ENTITY;
  ruse_entity_spawn(world, &entity);
  ruse_world_tick(world, 0);
  ruse_world_destroy(world);
  EXPECT_EQ(Playback(tape.bytes).ending, RUSE_REPLAY_COMPLETE);
}

}  // namespace
}  // namespace ruse::tests
