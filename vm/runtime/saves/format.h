// The bytes of a save, which docs/saves.md describes. The state hash is taken over the same bytes.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

inline constexpr uint32_t save_magic = 0x56535552;  // "RUSV"
inline constexpr uint32_t save_version = 2;

enum class SaveKind : uint32_t { world, agent };

// The bytecode follows it. From version 2 that is a Slice, and then come the identity of the whole program, and for
// each of `renumbered_tables` a count and the rows of the whole that the slice has. The body is last.
struct SaveHeader {
  uint32_t magic = save_magic;
  uint32_t version = save_version;
  uint64_t checksum = 0;  // of all that follows it
  uint64_t size = 0;
  SaveKind kind{};
  uint32_t bytecode_size = 0;
};
inline constexpr size_t save_checksum_start = offsetof(SaveHeader, size);

// The body names rows of these, by their numbers in the whole program.
inline constexpr Table renumbered_tables[] = {Table::agents, Table::events, Table::keys};

// The flags that a slot can have between ticks, and that its period does not imply.
inline constexpr uint8_t saved_flags =
    SlotFlag::starting | SlotFlag::lost_entity | SlotFlag::faulted | SlotFlag::own_clock;
// One more, of a save's own.
inline constexpr uint8_t has_dormant_keys = 128;

// In the size of a string, says that its number follows. Otherwise that is first_hashed_number plus its rank.
inline constexpr uint32_t has_own_number = 1U << 31;

// In place of a team's number at the end of a world. Without it, scripts count as having seen every entity.
inline constexpr int32_t unseen_entities_follow = RUSE_NO_TEAM;

// What precedes an agent's bytes.
struct SavedAgent {
  int32_t team;
  uint8_t flags;
  uint8_t period;
  uint16_t zero;
};

// The rows of one table that a slice has: `count` rising numbers, which need not be aligned.
struct KeptRows {
  [[nodiscard]] uint32_t operator[](uint32_t place) const { return load<uint32_t>(rows + place * sizeof(uint32_t)); }
  // A row's number in the slice, or no_index.
  [[nodiscard]] uint32_t place_of(uint32_t row) const;

  const uint8_t* rows = nullptr;
  uint32_t count = 0;
};

struct OpenedSave {
  const uint8_t* body = nullptr;
  size_t body_size = 0;
  View<uint8_t> bytecode;
  uint64_t program = 0;  // see Host::identity_of
  KeptRows types, events, keys;
};

// Writes the body of a world's save, if there is an `output`, and gives its size.
uint64_t write_world(State& state, uint8_t* output);
// Puts such a body, of the same program, in the place of the host's state. No callback runs.
ruse_status load_state(Host& host, View<uint8_t> body, ruse_error* error);

// Checks the header and the checksum.
ruse_status open_save(const void* save, size_t size, SaveKind kind, OpenedSave& opened, ruse_error* error);

// These fill an empty world that has the save's program, whole or as its slice.
ruse_status read_world(const OpenedSave& save, World& world, ruse_error* error);
// The agent takes slot 0 of its type, and has no entity yet, so its clock and user data are given apart. Its events are
// in the inbox.
ruse_status read_agent(const OpenedSave& save, World& world, Agent& agent, AgentClock& clock, uint64_t& user_data,
                       ruse_error* error);

}  // namespace ruse::vm
