// What a `choose` was offered and what it took, read from its trace point.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct Choice {
  struct Option {
    uint32_t row = 0;  // of the program's `options`
    float weight = 0;
    float chance = 0;
  };
  std::vector<Option> options;
  std::optional<size_t> taken;
  bool takes_best = false;
};

inline bool is_choice(vm::TraceKind kind) { return kind == vm::TraceKind::chose || kind == vm::TraceKind::chose_best; }

// Nothing for any other trace point.
std::optional<Choice> choice_of(const Observer::Trace& trace);

}  // namespace ruse::tools
