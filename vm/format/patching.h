// The tables that tell a patch what it can keep. They hold no name that a script can rename or move: they refer to
// rows, which the runtime matches. The first four have a row for each row of another table, or else none.
#pragma once

#include <cstdint>

namespace ruse::vm {

// Tells apart the clauses and steps that have no name. These are hashes of the source: of the whole, of its head, of
// its head without numbers, and of its sort. What one of them leaves unmatched, the next may match.
struct Label {
  uint32_t hashes[4] = {};
};

// One for each node. A running node goes on as one with the same hash, whose mentions match its own.
struct NodeShape {
  uint32_t low = 0, high = 0;  // of a body's waiting places and locals; not of its children
  uint32_t label = 0;
  uint32_t first_mention = 0, mention_count = 0;
  uint32_t first_cleanup = 0, cleanup_count = 0;  // of shared_cleanups
  uint32_t first_arm = 0, arm_count = 0;
};

// An arm of an `if` or a `match`, an option of a `choose`, or a `plan` line, in which a body can wait. Swapping two may
// leave the shape as it was, and must not send the body on in the other. An arm's label has hashes of its head and
// block, of its block, and of those two without numbers.
struct ArmShape {
  uint32_t label = 0;
  uint32_t place = 0;                         // tells where in the body it stands
  uint32_t first_state = 0, state_count = 0;  // of its node: those that cannot go on if it has moved
};

// Added to the state of a body's step, it is the number of the pause after that step.
inline constexpr uint32_t first_pause_number = 1U << 31;

// One for each state. It says which state it is in a way that adding or moving another does not change.
struct StateShape {
  uint32_t number = 0;
  uint32_t child = UINT32_MAX;    // the node that it stands for: a machine's state, or a goal's body
  uint32_t overlay = UINT32_MAX;  // the `resume` body that runs on top of that
};

// How a node's field is known in another program.
enum class FieldMatch : uint32_t {
  by_name,
  by_label,  // subject: the label of its clause
  by_child,  // subject: the node that it is about
  by_layer,  // subject: a layer's node. Its value is a state of that
};

// The `start` of a field that has no constant of its own.
inline constexpr uint32_t no_start = UINT32_MAX;         // only running code could give it a value
inline constexpr uint32_t empty_start = UINT32_MAX - 1;  // zero, none, empty, the first member, or its fields' defaults

// One for each field, of a node or of a structure.
struct FieldShape {
  FieldMatch match{};
  uint32_t subject = 0;
  // What it holds when a patch has added it: so many bytes of `constants`, and then zeros. An instant counts from then.
  uint32_t start = empty_start, start_size = 0;
};

// A declaration that is part of a shape: a key that a cleanup changes, a command that it gives, or a pushed behaviour.
struct ShapeMention {
  enum class Kind : uint32_t { key, external, node };
  Kind kind{};
  uint32_t row = 0;
  uint32_t place = 0;  // which cleanup, or which `push`
};

// A node has cleanup pending that writes a shared key, for as long as a field of its own holds this value.
struct SharedCleanup {
  static constexpr uint32_t always = UINT32_MAX;
  // The row is not about cleanup: the node's body or `enter` writes the key, and so may take what a child gives back.
  static constexpr uint32_t takes = UINT32_MAX - 1;

  uint32_t field = always;  // counted within the node, or one of those two
  uint32_t value = 0;
  uint32_t key = 0;
};

// `key_uses` has a row for each carried key, which says what the agent type's scripts do with it.
struct KeyUse {
  enum : uint8_t {
    assigned = 1,
    watched = 2,  // a condition reads it, so a write by the game that changes it wakes the agent
  };
};

#define RUSE_PATCHING_TABLES(X)   \
  X(NodeShape, node_shapes)       \
  X(StateShape, state_shapes)     \
  X(FieldShape, field_shapes)     \
  X(uint8_t, key_uses)            \
  X(ArmShape, arms)               \
  X(Label, labels)                \
  X(ShapeMention, shape_mentions) \
  X(SharedCleanup, shared_cleanups)

}  // namespace ruse::vm
