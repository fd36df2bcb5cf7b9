// Comparing the structure that the game was compiled with to a program's types.
#pragma once

#include "vm/runtime/base/text.h"
#include "vm/runtime/program/program.h"

namespace ruse::vm {

// Whether a value of the layout means the same as one of the type. If not, this adds the first difference to the text.
// `name` is what the message calls the value, and `owner` the string that `renamed` lines name as the owner of the
// fields of a struct that has no name. A null layout has no bytes, and `type` may be no_index.
bool matches_layout(const Program& program, uint32_t type, const ruse_layout* layout, const char* name, uint32_t owner,
                    Text& difference);

// A program's own types as layouts, to hold the next program to them.
class ProgramLayouts {
 public:
  ProgramLayouts(const Program& program, const ruse_allocator& allocator)
      : program_(program), types_(allocator), members_(allocator) {}
  [[nodiscard]] bool prepare();

  [[nodiscard]] const ruse_layout* of(uint32_t type) const { return type != no_index ? &types_[type] : nullptr; }

 private:
  const Program& program_;
  Array<ruse_layout> types_;
  Array<ruse_layout_member> members_;  // by row of `fields`
};

}  // namespace ruse::vm
