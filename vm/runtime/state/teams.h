// The blocks of shared keys: one for each team, and one for each agent that has such keys but no team.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

struct Teams {
  // The block of agents that have neither a team nor shared keys.
  static constexpr uint32_t spare = 0;

  struct Row {
    int32_t number;  // RUSE_NO_TEAM for an agent's own block, or a free one
    uint32_t members;
    uint32_t next_free;
    // An agent from another world brought its keys, so those who follow it have taken their tokens from these.
    bool has_moved_in = false;
  };

  Teams(const ruse_allocator& allocator, uint32_t size)
      : block_size(size), bytes(allocator), rows(allocator), by_number(allocator) {}

  [[nodiscard]] uint8_t* block(uint32_t index) { return bytes.data() + size_t{index} * block_size; }
  [[nodiscard]] const uint8_t* block(uint32_t index) const { return bytes.data() + size_t{index} * block_size; }
  // The block of a team, or no_index.
  [[nodiscard]] uint32_t find(int32_t number) const;

  // Makes room for so many blocks in all.
  [[nodiscard]] bool reserve(uint64_t count, Growth growth);
  // Makes room for a call of `open`.
  [[nodiscard]] bool reserve_for(int32_t number);
  // The team's block, which starts as `blank`; for RUSE_NO_TEAM always a new one.
  uint32_t open(int32_t number, const uint8_t* blank);
  // A team outlives its members, but an agent's own block does not.
  void leave(uint32_t index);
  void close(uint32_t index);

  uint32_t block_size;
  Array<uint8_t> bytes;
  Array<Row> rows;
  Array<uint32_t> by_number;  // the blocks of teams, in order
  uint32_t first_free = no_index;

 private:
  [[nodiscard]] size_t rank_of(int32_t number) const;
};

}  // namespace ruse::vm
