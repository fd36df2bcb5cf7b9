// Which calls are written out in place. That is not left to LLVM or to a C compiler: they know neither which paths are
// the tick's, nor that a copy made for one agent type has its keys at constant offsets.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "compiler/native/generate/survey.h"

namespace ruse::native {

struct InliningPlan {
  uint32_t function = 0;
  std::map<const ir::Instruction*, std::unique_ptr<InliningPlan>> inlined;
};

// For an agent type's loop: the tick path, as far as its budget goes.
InliningPlan plan_visits(const ir::Module& module, const Survey& survey, uint32_t function);

// For code that all types share: only what makes the program no larger.
InliningPlan plan_shared(const ir::Module& module, const Survey& survey, uint32_t function);

}  // namespace ruse::native
