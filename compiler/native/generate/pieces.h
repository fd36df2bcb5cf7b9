// Which functions native code has, and which piece each lies in.
//
// A program that is split has a piece for each source file of each group, so that they can be compiled side by side,
// and so that an edit changes the text of few. One more file then has the tables. C is always split; for LLVM, a
// program with few agent types is one module.
#pragma once

#include <string>
#include <vector>

#include "compiler/native/generate/survey.h"

namespace ruse::native {

// See functions.h.
struct Definition {
  enum class Kind : uint8_t { visits, entry, shared_copy };
  Kind kind{};
  uint32_t function = 0;
  uint32_t agent_type = 0;  // of visits
  std::string symbol;
};

struct Piece {
  std::string name;       // unique among the programs of one game
  std::string_view file;  // these two are set only if the program is split
  uint64_t digest = 0;    // of the names of its program and its file, and of its group
  std::vector<Definition> definitions;

  // Of the array that Unit::rows describes.
  [[nodiscard]] std::string rows_symbol() const { return name + ".rows"; }
};

bool is_worth_splitting(const ir::Module& module);

struct Partition {
  Partition(const ir::Module& module, const std::string& program_name, bool splits);

  const Survey survey;
  const bool is_split;
  std::vector<Piece> pieces;
  // Symbols, whose parts are joined by dots. One is empty for a function that is inlined everywhere, and for an entry
  // that is left to the VM.
  std::vector<std::string> shared_copies, entries, visits;
};

}  // namespace ruse::native
