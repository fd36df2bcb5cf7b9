// Writes down all that the game tells a world. It puts itself in the place of the game's bindings and hooks, so running
// code never asks whether there is one.
#pragma once

#include "vm/runtime/recording/relay.h"
#include "vm/runtime/recording/writer.h"

namespace ruse::vm {

class Recorder {
 public:
  Recorder(Host& host, const ruse_recording_def& def);

  // It is the host's recorder from a start that succeeds until the stop. Both give the writer's status.
  ruse_status start();
  ruse_status stop();

  // These two also do the work.
  ruse_status submit(ruse_world& handle, const Request& request, const void* payload, ruse_entity* made);
  void tick(int64_t now);

  // These are told just before the deed, once it can no longer fail.
  void before_reload(const Program& program);
  void before_load(RecordKind kind, const void* save, size_t size);
  void before_bind(uint32_t type, uint32_t key, bool binds, uint32_t count);
  // The world is in another state, and no callback has heard of it.
  void note_state();
  void note_string(const char* text);
  void note_mapped(ruse_entity saved, ruse_entity entity) { answer(Channel::map, saved, 0, &entity, sizeof entity); }

  // The runtime is about to call the game. The count of calls places what the game asks for from this one.
  void hear(Channel channel) { ++calls_[static_cast<uint32_t>(channel_ = channel)]; }
  [[nodiscard]] const ruse_hooks& game_hooks() const { return game_def_.hooks; }

  static bool relay_spawn(void* user, const ruse_script_spawn* spawn);

  RecordWriter writer;

 private:
  struct Relay {
    Recorder* recorder;
    ruse_binding game;
    ExternFinder finder;
  };

  static void relay_function(void* user, ruse_entity agent, const void* arguments, void* result);
  static ruse_action_reply relay_start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments);
  static void relay_end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome);
  void answer(Channel channel, ruse_entity agent, uint32_t subject, const void* bytes, size_t size);

  void note_start();
  void note_program(const Program& program);
  void stand_between();
  // Notes the values in the game's arrays that are not as they were last noted.
  void note_senses();
  // `shadow`, which may be null, takes the values; if `is_known`, it has the last ones.
  void note_sense(uint32_t index, uint8_t* shadow, bool is_known);

  Host& host_;
  const ruse_world_def game_def_;
  const uint32_t hash_period_;
  Array<Relay> relays_;
  Array<uint8_t> shadows_;  // the bound senses' values, one after another; empty if they are not known
  Channel channel_{};       // of the latest call
  uint32_t calls_[channel_count] = {};
};

inline ruse_status check_recordable(const Program& program, ruse_error* error) {
  if (program.linked() == nullptr) return RUSE_OK;
  return fail(error, RUSE_ERROR_ARGUMENT, "a program that was built with `--direct` cannot be recorded");
}

}  // namespace ruse::vm
