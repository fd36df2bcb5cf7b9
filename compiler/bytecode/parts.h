// An image's contents, where they can be changed.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "compiler/ir/imports.h"
#include "compiler/ir/ir.h"
#include "vm/format/image.h"

namespace ruse::bytecode {

using CodeTables = vm::CodeTables<ir::Vector>;

// What an image is packed from, and what the linker joins.
struct Object {
  vm::Tables<ir::Vector> tables;
  CodeTables code;
  ir::Exports exports;
};

// Calls its second argument with each number below its first, perhaps on several threads.
using ForEach = std::function<void(size_t, const std::function<void(size_t)>&)>;

// The image's bytes, with their checksum; none if it would be too large. It verifies nothing.
std::vector<uint8_t> pack(const vm::Tables<ir::Vector>& tables, CodeTables code, const ForEach& for_each = {});

}  // namespace ruse::bytecode
