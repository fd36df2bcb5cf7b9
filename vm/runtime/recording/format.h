// The bytes of a recording, which docs/saves.md describes: a header, and then checksummed blocks of records.
#pragma once

#include "vm/format/view.h"
#include "vm/runtime/base/text.h"

struct ruse_replay;

namespace ruse::vm {

inline constexpr uint32_t recording_magic = 0x43525552;  // "RURC"
inline constexpr uint32_t recording_version = 2;

struct RecordingHeader {
  uint32_t magic = recording_magic;
  uint32_t version = recording_version;
};

// The inverted size tells a damaged block from one that was cut short.
struct BlockHeader {
  uint32_t size, inverted_size, checksum;
};

// A record is its kind, its size as a number, and its fields. A number takes seven bits a byte, lowest first; an entity
// is two numbers; a text ends in a zero; and bytes are the rest of the record.
enum class RecordKind : uint8_t {
  // clang-format off
  none,
  start,       // the def's budget, two limits on requests, no_sleep and unbound; from version 2, its ScriptHooks;
               //   each binding's BindingParts and name
  program,     // bytecode. All but the first are reloads
  state,       // the body of a save of the world, which takes its place without a callback
  request,     // kind, subject, target, argument, whether a hook answers it, payload
  nested,      // channel, how many calls it has had, and then a request that the latest made
  answer,      // channel, the agent's index, the extern, and the result's bytes
  string,      // a text that the game interned
  bind,        // agent type, sense, count plus 1; 0 unbinds
  senses,      // which of the bound senses, the first slot, values
  tick,        // time
  ticked,      // the state hash, or nothing
  load,        // a save of a world
  load_agent,  // a save of an agent
  source,      // path, bytes
  name,        // entity, text
  note,        // tag, bytes
  end,
  keep_faults, // the reload or the load that follows restarts no agent
  // clang-format on
};

// The ways in which the runtime calls the game.
enum class Channel : uint8_t {
  function,
  start,
  end,
  print,
  fault,
  ended,
  spawned,
  pick_up,
  change,
  map,
  script_spawn,
  script_destroy
};
inline constexpr uint32_t channel_count = static_cast<uint32_t>(Channel::script_destroy) + 1;

struct BindingParts {
  enum : uint8_t { function = 1, start = 2 };
};

// The hooks that a world has, of those without which a script faults.
struct ScriptHooks {
  enum : uint8_t { spawn = 1, destroy = 2 };
};

// Reads a record's fields. Past their end it gives zeros, and is no longer whole.
class Fields {
 public:
  Fields() = default;
  explicit Fields(View<uint8_t> bytes) : left_(bytes) {}

  uint64_t number();
  uint32_t word() { return static_cast<uint32_t>(number()); }
  ruse_entity entity() {
    const uint32_t index = word();
    return ruse_entity{word()} << 32 | index;
  }
  const char* text();
  View<uint8_t> take(uint64_t size);
  View<uint8_t> rest() { return take(left_.size()); }

  [[nodiscard]] bool is_empty() const { return left_.empty(); }
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  View<uint8_t> left_;
  bool is_whole_ = true;
};

struct Record {
  RecordKind kind = RecordKind::none;
  Fields fields;
};

// Reads untrusted bytes. The records end at the first block that is cut short or damaged.
class RecordReader {
 public:
  // Checks the header.
  ruse_status open(const void* bytes, size_t size, ruse_error* error);

  // RecordKind::none past the last.
  [[nodiscard]] const Record& peek() const { return next_; }
  Record take();
  [[nodiscard]] uint32_t version() const { return version_; }
  [[nodiscard]] bool is_damaged() const { return is_damaged_; }

  // For a recording that is still being made: once all records are taken, goes on with these whole blocks.
  void go_on_with(const void* blocks, size_t size) {
    blocks_ = static_cast<const uint8_t*>(blocks);
    left_ = size;
    take();
  }

 private:
  bool open_block();

  const uint8_t* blocks_ = nullptr;
  size_t left_ = 0;
  Fields block_;
  Record next_;
  uint32_t version_ = 0;
  bool is_damaged_ = false;
};

// The one that a replay plays from.
RecordReader& reader_of(ruse_replay* replay);

}  // namespace ruse::vm
