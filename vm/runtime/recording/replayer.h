// Plays the game's part from a recording. It goes through the public API, which checks all that it is given.
#pragma once

#include "vm/runtime/recording/relay.h"

namespace ruse::vm {

class Replayer {
 public:
  explicit Replayer(const ruse_replay_def& from) : def(from) {}
  Replayer(const Replayer&) = delete;
  ~Replayer() { ruse_world_destroy(world_); }

  ruse_status open(const void* recording, size_t size, ruse_error* error);
  ruse_replay_progress step();
  [[nodiscard]] ruse_world* world() const { return world_; }
  [[nodiscard]] const char* message() const { return error_.message; }

  // Makes the requests that the game made from this call.
  void hear(Channel channel);
  [[nodiscard]] const ruse_hooks& game_hooks() const { return def.hooks; }

  static bool relay_spawn(void* user, const ruse_script_spawn* spawn);

  const ruse_replay_def def;

  friend RecordReader& reader_of(ruse_replay* replay);
  friend class Bookmark;  // of the tools

 private:
  struct Relay {
    Replayer* replayer;
    const char* name;
    ExternFinder finder;
  };

  static void relay_function(void* user, ruse_entity agent, const void* arguments, void* result);
  static ruse_action_reply relay_start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments);
  static void relay_end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome);
  static ruse_entity relay_map(void* user, ruse_entity saved);
  void answer(Channel channel, ruse_entity agent, uint32_t subject, const char* name, void* result, size_t size);
  ruse_status make_request(Fields& fields);

  ruse_status create_world(ruse_error* error);
  ruse_status load_program(View<uint8_t> bytecode, const ruse_program*& program, ruse_error* error);
  ruse_status play(RecordKind kind, Fields& fields);
  ruse_status reload(View<uint8_t> bytecode);
  ruse_status bind(Fields& fields);
  ruse_status write_senses(Fields& fields);
  void compare_hash(View<uint8_t> recorded);

  // The first ending stands.
  void end(ruse_replay_progress ending, const Pieces& reason = {});
  [[nodiscard]] bool has_ended() const { return ending_ != RUSE_REPLAY_TICKED; }
  ruse_status refuse_record() { return fail(&world_->error, RUSE_ERROR_FORMAT, "a record makes no sense"); }

  RecordReader reader_;
  Array<Relay> relays_{def.allocator};
  Array<Owned<ruse_program>> programs_{def.allocator};  // those that no other stands in for
  uint32_t program_count_ = 0;
  Array<Array<uint8_t>> sense_arrays_{def.allocator};
  ruse_world* world_ = nullptr;
  uint32_t calls_[channel_count] = {};
  uint64_t tick_ = 0;  // that is being played, or comes next
  bool is_in_tick_ = false;
  ruse_replay_progress ending_ = RUSE_REPLAY_TICKED;
  ruse_error error_{};
};

}  // namespace ruse::vm

struct ruse_replay : ruse::vm::Replayer {
  using Replayer::Replayer;
};
