// What `is` asks, in a script or in a test.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

struct Question {
  View<uint32_t> nodes;
  uint32_t arguments_type;  // a structure
  const uint8_t* arguments;
};

// Whether one of the nodes is live in the agent, with those first arguments. It takes what it does from `work`.
bool runs_any(const Program& program, uint32_t agent_type, uint8_t* agent, const Question& question, int64_t& work);

}  // namespace ruse::vm
