// Who last wrote each key that some condition reads.
//
// A script's writes come from trace points. The game's have none, so they are found by comparing each key with a copy
// of it: after every tick, and whenever a condition reads it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/why/decision.h"

namespace ruse::tools {

struct KeyWrite {
  enum class Kind : uint8_t {
    start,    // it has its starting value
    unknown,  // it came from a save, or a patch has changed its type
    game,
    entity_gone,  // the runtime has taken a destroyed entity out of it
    script,
    spawn,  // the script that spawned the agent gave it this value
  };
  Kind kind{};
  ruse_time time = 0;
  // These three are for a script or a spawn. The name is kept, since the agent may be gone when it is asked for.
  std::string agent;
  SharedFrame frame;
  Place place;
  size_t value_hash = 0;

  friend bool operator==(const KeyWrite&, const KeyWrite&) = default;
};

class KeyLog {
 public:
  // Call this whenever the program or the world is another. If `has_jumped`, as after a load or a rollback, a key may
  // have changed without anyone writing it.
  void catch_up(Simulation& simulation, bool is_new_program, bool has_jumped);
  void after_tick();

  // These take a `key_read` or a `key_written` trace point. The result is null if the key cannot be read.
  const KeyWrite* latest(ruse_entity agent, const vm::TraceInfo& read);
  void note_write(ruse_entity agent, const vm::TraceInfo& write, SharedFrame frame, Place place);
  void note_spawn(const ruse_script_spawn& spawn, Place place);

  // "`rage` was written by Boss in Battle"; nothing for a sense that the game has changed just now, as it always does.
  [[nodiscard]] std::optional<Reason> describe(const vm::TraceInfo& read, const KeyWrite& write) const;

 private:
  using Bytes = std::vector<uint8_t>;
  // Keys have numbers of their own here, since a patch changes their rows.
  using KeyId = uint32_t;
  struct Key {
    uint32_t row = vm::no_index;  // if no condition of this program reads it
    std::string type;
  };
  struct Copy {
    Bytes value;
    std::vector<KeyWrite> writes;  // the last few, for a rollback to go back to
  };
  using Copies = std::map<KeyId, Copy>;
  enum class Occasion : uint8_t { play, patch, jump };

  void index_program();
  void compare_all(Occasion occasion);
  // Null if the agent does not have the key. Otherwise the key's value is now in `value_`.
  Copy* read(ruse_entity agent, const ruse_agent_info& about, KeyId key);
  Copy* read(ruse_entity agent, const vm::TraceInfo& trace, ruse_agent_info& about);
  void compare(Copy& copy, ruse_agent_type type, KeyId key, Occasion occasion);
  void add(Copy& copy, KeyWrite write);
  bool is_starting_value(ruse_agent_type type, KeyId key);
  const std::map<KeyId, Bytes>& starting_values(ruse_agent_type type);

  Simulation* simulation_ = nullptr;
  uint64_t ticks_ = 0;                             // when the keys were last compared
  std::map<std::string, KeyId, std::less<>> ids_;  // by full name
  std::vector<Key> keys_;
  std::unordered_map<uint32_t, KeyId> by_name_;  // by the row of that name in `strings`
  std::vector<std::vector<KeyId>> by_agent_type_;
  std::map<ruse_agent_type, std::map<KeyId, Bytes>> starting_values_;

  std::unordered_map<ruse_entity, Copies> of_agents_;
  std::map<int32_t, Copies> of_teams_;
  Copies of_world_;
  Bytes value_;
};

}  // namespace ruse::tools
