// Finding a program's declarations by the names that the game gives.
#pragma once

#include "vm/format/image.h"
#include "vm/format/short_names.h"
#include "vm/format/tails.h"
#include "vm/runtime/base/string_index.h"

namespace ruse::vm {

class Program;

// A behaviour of a `run` line, each counted within the agent type.
struct RunChoice {
  uint32_t stack = no_index, behaviour = 0;
  // If the name fits two behaviours, there is no stack, and these are their full names.
  uint32_t rivals[2] = {no_index, no_index};
};

// A full name always works, and so does a tail that fits only one. A private name works only in full.
class Names {
 public:
  Names(const Program& program, const ruse_allocator& allocator)
      : program_(program), buckets_(allocator), entries_(allocator), private_kinds_(allocator) {}
  [[nodiscard]] bool prepare();

  // The row of the agent type, key, event, extern or type that the name means. If it fits none, or fits several
  // equally well, no_index.
  [[nodiscard]] uint32_t find(NameKind kind, const char* name) const;

  // Calls visit(row, fit) for each row that the name fits, in order. The rows of behaviours are nodes.
  template <class Visit>
  void for_each(NameKind kind, const char* name, const Visit& visit) const {
    if (name == nullptr) return;
    const uint32_t hash = hash_of(kind, name);
    for (uint32_t link = buckets_[hash & (buckets_.size() - 1)]; link != 0; link = entries_[link - 1].next) {
      const Entry& entry = entries_[link - 1];
      if (entry.hash != hash || entry.kind != kind) continue;
      if (const Fit how_well = fit(kind, entry.name, name)) visit(entry.row, how_well);
    }
  }

  // In these, `full_name` is a string of the program.
  [[nodiscard]] Fit fit(NameKind kind, uint32_t full_name, const char* name) const;
  [[nodiscard]] bool is_private(NameKind kind, uint32_t full_name) const {
    return (private_kinds_[full_name] & bit_of(kind)) != 0;
  }
  // What people are shown.
  [[nodiscard]] const char* shortest(uint32_t full_name) const;

  // The first `run` line of the agent type with the behaviour that the name means among that type's.
  [[nodiscard]] RunChoice find_assignment(uint32_t type, const char* name) const;
  // If the path starts with a name for this behaviour, the rest of it. Else null.
  [[nodiscard]] const char* after_behaviour(uint32_t full_name, const char* path) const;

 private:
  // There is one for each tail of each row's name.
  struct Entry {
    uint32_t hash;
    NameKind kind;
    uint32_t row, name;
    uint32_t next;  // an entry's index plus 1, or 0, as a bucket is
  };

  static uint16_t bit_of(NameKind kind) { return static_cast<uint16_t>(1U << static_cast<uint32_t>(kind)); }
  static uint32_t hash_of(NameKind kind, const char* name);
  [[nodiscard]] bool add(NameKind kind, uint32_t row, uint32_t name);
  [[nodiscard]] bool is_a_full_name(const char* name, size_t size) const;

  const Program& program_;
  Array<uint32_t> buckets_;  // a power of two of them
  Array<Entry> entries_;
  Array<uint16_t> private_kinds_;  // by string: a bit for each kind
};

}  // namespace ruse::vm
