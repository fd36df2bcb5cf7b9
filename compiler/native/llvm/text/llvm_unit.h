// One LLVM module, while it is written.
#pragma once

#include "compiler/native/generate/unit.h"
#include "compiler/native/llvm/text/metadata.h"

namespace ruse::native {

class LlvmUnit final : public Unit {
 public:
  LlvmUnit(const ir::Module& module, const Partition& partition, const Target& target, const Options& options)
      : Unit(module, partition, options), target(target), metadata(module, target, options.debug_info) {}

  std::unique_ptr<FunctionWriter> start_function(FunctionHead head) override;

  const Target& target;
  Metadata metadata;
  // What stands before the type of a symbol that other modules may use.
  std::string_view linkage = "internal";
  std::string rows_symbol;
};

}  // namespace ruse::native
