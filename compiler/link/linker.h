// Joins the objects that groups of agent types were compiled to, into one program.
#pragma once

#include <span>

#include "compiler/bytecode/parts.h"
#include "compiler/ir/imports.h"

namespace ruse::link {

struct Input {
  bytecode::Object object;
  ir::Module module;  // with functions only where the IR is wanted too; its tables are not read
  ir::Imports imports;
};

// `program` has the declarations of the whole, and no agent types. The groups, which have no tests, are added to it
// and used up. False if no image could hold them.
[[nodiscard]] bool link(Input& program, std::span<Input> groups, const bytecode::ForEach& for_each);

}  // namespace ruse::link
