// Which declaration of a new program each one of an old program has become.
#pragma once

#include "vm/runtime/reload/spelling.h"

namespace ruse::vm {

class Matching {
 public:
  // `as_version_1` is for a replay of a recording of version 1. A patch must then keep just what it kept at the time.
  Matching(const Program& from, const Program& to, const ruse_allocator& allocator, bool as_version_1);
  [[nodiscard]] bool prepare();

  // Each gives a row of the new program, or no_index. No two old rows have the same new one.
  [[nodiscard]] uint32_t new_type(uint32_t old_type) const { return types_[old_type]; }
  [[nodiscard]] uint32_t new_key(uint32_t old_key) const { return keys_[old_key]; }
  [[nodiscard]] uint32_t new_event(uint32_t old_event) const { return events_[old_event]; }
  [[nodiscard]] uint32_t new_extern(uint32_t old_extern) const { return externs_[old_extern]; }
  [[nodiscard]] uint32_t old_key(uint32_t new_key) const { return old_keys_[new_key]; }
  // The new program's string with the same text, or no_index.
  [[nodiscard]] uint32_t new_string(uint32_t old_string) const { return strings_[old_string]; }
  // Which of a new struct's fields, or of a new enum's members, an old one has become; or no_index. Both count within
  // their types. `owner` is the name of the new type, or of the event whose fields it is.
  [[nodiscard]] uint32_t new_field(uint32_t old_type, uint32_t field, uint32_t new_type, uint32_t owner) const;

  struct Name {
    NameKind kind{};
    uint32_t string = no_index;  // with none, the thing takes no part
    bool is_timer = false;       // which has its behaviour's name, as a key may too
    // If the old program is a slice, it does not say which namesakes the rest of it had. So what only other agent types
    // use in the new one must not pass for something that has moved.
    bool is_of_others = false;
  };
  // Pairs things by their full names, then by `renamed`, and what is left by its own name if that is unique on both
  // sides. `name_of` takes a side and an index.
  template <class NameOf>
  void pair_by_name(Pairing& pairing, const NameOf& name_of) const {
    for (uint32_t pass = 0; pass < name_passes; ++pass) {
      if (!uses(static_cast<NamePass>(pass))) continue;
      pairing.pass(
          static_cast<NamePass>(pass) <= NamePass::full ? Pairing::Rule::any : Pairing::Rule::unique,
          [&](Side side, uint32_t index) { return key_of(static_cast<NamePass>(pass), side, name_of(side, index)); });
    }
  }

  [[nodiscard]] const Program& program(Side side) const { return *programs_[side]; }
  [[nodiscard]] const ProgramTables& tables(Side side) const { return programs_[side]->tables(); }
  [[nodiscard]] const Renames& renames(Side side) const { return renames_[side]; }
  // Bytecode of version 1 has none of the tables in patching.h, and its names are short ones.
  [[nodiscard]] bool has_version_1() const {
    return as_version_1 || tables(old_side).node_shapes.empty() || tables(new_side).node_shapes.empty();
  }

  const ruse_allocator& allocator;
  const bool as_version_1;

 private:
  // A patch that is taken back undoes the old program's renames.
  enum class NamePass : uint8_t { short_name, full, renamed, undone, renamed_and_moved, moved };
  static constexpr uint32_t name_passes = static_cast<uint32_t>(NamePass::moved) + 1;

  [[nodiscard]] bool uses(NamePass pass) const;
  [[nodiscard]] uint64_t key_of(NamePass pass, Side side, const Name& name) const;
  template <class Row>
  [[nodiscard]] bool pair_rows(Pairing& pairing, View<Row> ProgramTables::* rows, Array<uint32_t>& counterparts);
  [[nodiscard]] bool find_keys_of_others();
  [[nodiscard]] bool index_fields(Side side);
  [[nodiscard]] uint32_t find_field(Side side, uint32_t type, uint32_t name) const;

  const Program* programs_[2];
  Renames renames_[2];
  KeyIndex fields_[2];  // by type and name
  Array<uint32_t> types_{allocator}, keys_{allocator}, events_{allocator}, externs_{allocator};
  Array<uint32_t> old_keys_{allocator}, strings_{allocator};
  Array<uint8_t> is_of_others_{allocator};  // by new key, while those are paired
};

}  // namespace ruse::vm
