// A context with its own working memory, set up for all that depends only on the program.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

class Engine {
 public:
  explicit Engine(const ruse_allocator& allocator) : memory_(allocator) {}
  [[nodiscard]] bool prepare(const Program& program, uint32_t budget, ServiceFunction service, void* owner);

  Context context{};

 private:
  Array<uint8_t> memory_;
};

}  // namespace ruse::vm
