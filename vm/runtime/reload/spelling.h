// The keys under which a name is paired with another program's: as it stands, as renamed, and without its module.
#pragma once

#include "vm/runtime/base/text_hash.h"
#include "vm/runtime/program/program.h"
#include "vm/runtime/reload/pairing.h"

namespace ruse::vm {

// One program's `renamed` lines.
class Renames {
 public:
  Renames(const Program& program, const ruse_allocator& allocator) : program_(program), index_(allocator) {}
  [[nodiscard]] bool prepare();

  [[nodiscard]] bool empty() const { return program_.tables().renames.empty(); }
  // The string that a state, a field or a member is now called, or no_index. `owner` is one of this program's strings.
  [[nodiscard]] uint32_t of_part(NameKind kind, uint32_t owner, View<char> before) const;
  // What a declaration is now called, or else `before`. With `in_any_module`, only its own name must fit.
  [[nodiscard]] View<char> of_declaration(NameKind kind, View<char> before, bool in_any_module) const;

 private:
  const Program& program_;
  KeyIndex index_;
};

// How a name is read. One such as `std.Keep(imp.nearest)` holds others, and each of those is read in the same way.
struct SpellingRules {
  const Renames* renames = nullptr;
  bool without_modules = false;
};

uint64_t spell(NameKind kind, View<char> name, const SpellingRules& spelling);

}  // namespace ruse::vm
