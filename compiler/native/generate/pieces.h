// Which LLVM functions a program has, and which LLVM module each lies in.
//
// A program with few agent types is one module. A larger one has a piece for each source file of each group, so that
// they can be compiled side by side, and so that an edit changes the text of few. One more module then has the tables.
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
  std::string name;  // unique among the programs of one game
  std::vector<Definition> definitions;
};

bool is_worth_splitting(const ir::Module& module);

struct Partition {
  Partition(const ir::Module& module, const std::string& program_name, bool splits);

  const Survey survey;
  const bool is_split;
  std::vector<Piece> pieces;
  // Symbols. A function that is inlined everywhere has no shared copy, and an entry that is left to the VM is "null".
  std::vector<std::string> shared_copies, entries, visits;
};

}  // namespace ruse::native
