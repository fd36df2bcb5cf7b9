// What a module's tables say about its source.
#pragma once

#include <string_view>

#include "compiler/ir/ir.h"

namespace ruse::native {

inline std::string_view string_of(const ir::Module& module, uint32_t string) {
  const vm::StringInfo& info = module.tables.strings[string];
  return {module.tables.text.data() + info.offset, info.size};
}

// Code that the compiler has made up has file 0 and line 0.
inline vm::Position position_at(const ir::Module& module, uint32_t position) {
  return position < module.tables.positions.size() ? module.tables.positions[position] : vm::Position{};
}

// The path is relative to the project, whose own folder would make the output differ from machine to machine.
inline std::string_view file_name(const ir::Module& module, uint32_t file) {
  return file == 0 ? "<generated>" : string_of(module, file);
}

}  // namespace ruse::native
