// Ways to drive a world that several tests share.
#pragma once

#include <thread>

#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {

// The text with every `from` changed to `to`.
inline std::string with_edit(std::string text, const std::string& from, const std::string& to) {
  if (text.find(from) == std::string::npos) throw std::runtime_error("nothing to edit: " + from);
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// One job, jobs that run from the last to the first, and jobs on threads of their own.
inline std::vector<WorldDef> with_each_kind_of_jobs(const WorldDef& def = {}) {
  std::vector<WorldDef> defs(3, def);
  defs[1].jobs(5, [](uint32_t count, Job job) {
    while (count != 0) job(--count);
  });
  defs[2].jobs(3, [](uint32_t count, Job job) {
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (uint32_t index = 0; index < count; ++index) threads.emplace_back(job, index);
    for (std::thread& thread : threads) thread.join();
  });
  return defs;
}

// Records a world from now on, and plays the recording without the game.
class Recording {
 public:
  explicit Recording(ruse_world* world) : world_(world) {
    ruse_recording_def def = ruse_recording_def_default();
    def.user = &bytes_;
    def.write = [](void* user, const void* bytes, size_t size) {
      static_cast<std::string*>(user)->append(static_cast<const char*>(bytes), size);
      return true;
    };
    EXPECT_EQ(ruse_recording_start(world, &def), RUSE_OK);
  }
  Recording(const Recording&) = delete;

  void expect_the_same_in_a_replay() {
    ASSERT_EQ(ruse_recording_stop(world_), RUSE_OK);
    ruse_replay* replay = nullptr;
    ruse_error error;
    ASSERT_EQ(ruse_replay_create(bytes_.data(), bytes_.size(), nullptr, &replay, &error), RUSE_OK) << error.message;
    ruse_replay_progress progress = RUSE_REPLAY_TICKED;
    while (progress < RUSE_REPLAY_COMPLETE) progress = ruse_replay_step(replay);
    EXPECT_EQ(progress, RUSE_REPLAY_COMPLETE) << ruse_replay_error(replay);
    EXPECT_EQ(ruse_world_hash(ruse_replay_world(replay)), ruse_world_hash(world_));
    // The hash leaves this out.
    for (ruse_entity entity = RUSE_NO_ENTITY; (entity = ruse_entity_next(world_, entity)) != RUSE_NO_ENTITY;)
      EXPECT_EQ(ruse_entity_user_data(ruse_replay_world(replay), entity), ruse_entity_user_data(world_, entity));
    ruse_replay_destroy(replay);
  }

 private:
  ruse_world* world_;
  std::string bytes_;
};

}  // namespace ruse::testing
