// A function that is being improved. One draft serves each in turn, so that the work stays in the processor's cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

class Draft {
 public:
  // Leaves it with the original's name, parameters and sizes, and with no code.
  void start(const Function& original) {
    arena.clear();
    memory.release();
    function.name = original.name;
    function.position = original.position;
    function.parameter_count = original.parameter_count;
    function.result = original.result;
    function.registers.assign(original.registers.begin(), original.registers.begin() + original.parameter_count);
    function.blocks.clear();
    function.frame_size = original.frame_size;
    function.scratch_size = original.scratch_size;
    function.shared_scratch = original.shared_scratch;
    function.cold = original.cold;
  }

 private:
  std::vector<std::byte> buffer_ = std::vector<std::byte>(256 << 10);

 public:
  Function function;
  Arena arena;                                                                 // of the function's lists
  std::pmr::monotonic_buffer_resource memory{buffer_.data(), buffer_.size()};  // for what a pass needs meanwhile
  std::vector<uint32_t> reads;  // by register, from `count_reads`; the passes that remove code keep it up to date
};

}  // namespace ruse::ir
