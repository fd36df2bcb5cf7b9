// Leaving out the code of modules that an earlier build has checked: see reuse.h.
#pragma once

#include "compiler/check/reuse.h"
#include "compiler/check/state/checker.h"

namespace ruse::check {

// Marks the modules that `reuse` allows. The agent types must have their numbers.
void skip_unchanged_modules(Checker& checker, Reuse& reuse);
// Takes back each mark that the code so far has shown to be wrong, and queues that module's instances again. Says
// whether there was any.
bool stop_skipping_used_modules(Checker& checker);
// Names the agent types that were left out, and fills in the rest of `reuse`.
void finish_skipping(Checker& checker, Reuse& reuse);

}  // namespace ruse::check
