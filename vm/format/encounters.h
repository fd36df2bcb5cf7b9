// The tables of what reaches beyond one agent: world senses, spawns and the scenes of tests.
#pragma once

#include <cstdint>

namespace ruse::vm {

inline constexpr uint32_t max_world_senses_size = 64U << 20;  // of all together

// One for each key of the kind `world`, in order. Code reads it as it does a sense, whatever its type.
struct WorldSenseInfo {
  uint32_t key = 0;
  uint32_t start = 0, start_size = 0;  // it starts as so many bytes of `constants`, and then zeros
};

// A script's `spawn`. Its values are an int, which gets the request's ticket, and then one for each key.
//
// The body copies the ticket to its field `spawn_field`, a structure of an `entity?` and an int, and waits a tick. At
// the tick's end the runtime puts the new agent, or none, in the field that holds that ticket, if a live node
// still has one.
struct SpawnInfo {
  uint32_t agent = 0;
  uint32_t first_key = 0, key_count = 0;  // of indices
  uint32_t values_type = 0;
  uint32_t position = 0;
  uint32_t used = 0;  // some agent can reach it
};
inline constexpr char spawn_field[] = "#spawn";

// A script's `destroy`.
struct DestroyInfo {
  uint32_t position = 0;
  uint32_t used = 0;
};

// A script's `self is`. Its values are the first arguments as one structure, and a bool for the answer.
struct QuestionInfo {
  uint32_t first_node = 0, node_count = 0;  // of indices
  uint32_t values_type = 0;
};

// An action with a result has a field of the first name, and an extern one of the second too. The game's result goes in
// the first, and makes the bool in the second true.
inline constexpr char result_field[] = "#result", has_result_field[] = "#has_result";

// A test that runs in the arena.
struct SceneInfo {
  uint32_t test = 0;
  uint32_t path = 0;      // a string: as the test has it, from its own file's folder
  uint32_t has_rate = 0;  // otherwise the scene's counts
};

#define RUSE_ENCOUNTER_TABLES(X)  \
  X(WorldSenseInfo, world_senses) \
  X(SpawnInfo, spawns)            \
  X(DestroyInfo, destroys)        \
  X(QuestionInfo, questions)      \
  X(SceneInfo, scenes)

}  // namespace ruse::vm
