// A program as LLVM's textual IR.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/native/generate/pieces.h"
#include "compiler/native/native.h"
#include "compiler/native/target.h"

namespace ruse::native {

// Threads may write different pieces at once.
class ProgramWriter {
 public:
  // `is_hidden` says that the pieces will be linked into one file, and so can reach each other directly.
  ProgramWriter(const ir::Module& module, const Target& target, const Options& options, bool splits, bool is_hidden);

  // 0 if it is not split.
  [[nodiscard]] size_t piece_count() const { return partition_.is_split ? partition_.pieces.size() : 0; }
  std::string write_piece(size_t number);
  // Comes last. It has the tables, the bytecode and the exported symbols, and the code too if there are no pieces.
  [[nodiscard]] std::string write_main(std::span<const uint8_t> bytecode) const;

 private:
  [[nodiscard]] std::string write_start(std::string_view name) const;

  const ir::Module& module_;
  const Target& target_;
  const Options& options_;
  const Partition partition_;
  const std::string_view visibility_;
  std::vector<std::vector<uint32_t>> rows_;  // by piece: see Unit::rows
};

}  // namespace ruse::native
