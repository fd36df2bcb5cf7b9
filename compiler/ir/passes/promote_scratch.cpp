#include <algorithm>
#include <utility>

#include "compiler/ir/access.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

class ScratchPromoter {
 public:
  ScratchPromoter(Function& function, Module& module)
      : function_(function),
        tables_(module.tables),
        arena_(module.arena),
        bytes_(std::min(function.scratch_size, longest)) {}

  void run() {
    pin(0, function_.shared_scratch);
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.instructions) survey(instruction);
    }
    if (!add_registers()) return;
    for (Block& block : function_.blocks) {
      for (const Instruction& instruction : std::exchange(block.instructions, {})) {
        Instruction& copy = block.instructions.add(arena_, instruction);
        if (!is_plain(instruction)) continue;
        if (instruction.op == Op::zero) {
          clear_registers(block, instruction);
        } else {
          rewrite(copy);
        }
      }
    }
  }

 private:
  static constexpr uint32_t longest = 1024;

  struct Byte {
    bool pinned = false;
    bool used = false;
    Width width{};
    uint32_t cell = 0;  // its offset
    Register reg = no_register;
  };

  // Narrow ints are left alone, since storing one may cut it short.
  [[nodiscard]] bool is_plain(const Instruction& instruction) const {
    const Address& at = instruction.at;
    if (at.space != Space::scratch || at.index != no_register) return false;
    if (instruction.op == Op::zero) return uint64_t{at.offset} + instruction.index <= bytes_.size();
    return (instruction.op == Op::load || instruction.op == Op::store) && instruction.width != Width::u8 &&
           instruction.width != Width::u16 && at.offset + size_of(instruction.width) <= bytes_.size();
  }

  void pin(uint64_t start, uint64_t end) {
    for (end = std::min<uint64_t>(end, bytes_.size()); start < end; ++start) bytes_[start].pinned = true;
  }

  void pin(const Address& address, const Access& access) {
    if (address.space != Space::scratch || access.size == 0) return;
    pin(address.offset, uint64_t{address.offset} + access.size + (address.index != no_register ? address.limit : 0));
  }

  void survey(const Instruction& instruction) {
    if (is_call(instruction.op)) return pin(instruction.from.offset, UINT32_MAX);
    if (!is_plain(instruction)) {
      const Accesses accesses = accesses_of(instruction, tables_);
      pin(instruction.at, accesses.at);
      pin(instruction.from, accesses.from);
    } else if (const uint32_t offset = instruction.at.offset; instruction.op == Op::zero) {
      clear_edges_.push_back(offset);
      clear_edges_.push_back(offset + instruction.index);
    } else {
      for (uint32_t i = 0; i < size_of(instruction.width); ++i) {
        Byte& byte = bytes_[offset + i];
        byte.pinned = byte.pinned || (byte.used && (byte.cell != offset || byte.width != instruction.width));
        if (!byte.used) byte = {byte.pinned, true, instruction.width, offset};
      }
    }
  }

  bool add_registers() {
    for (const uint32_t edge : clear_edges_) {
      if (edge < bytes_.size() && bytes_[edge].used && bytes_[edge].cell != edge) bytes_[edge].pinned = true;
    }
    const size_t before = function_.registers.size();
    for (auto cell = bytes_.begin(); cell != bytes_.end(); ++cell) {
      if (!cell->used || cell->cell != cell - bytes_.begin()) continue;
      if (std::any_of(cell, cell + size_of(cell->width), [](const Byte& byte) { return byte.pinned; })) continue;
      cell->reg = static_cast<Register>(function_.registers.size());
      function_.registers.push_back(type_of(cell->width));
    }
    return function_.registers.size() != before;
  }

  void rewrite(Instruction& access) const {
    const Register reg = bytes_[access.at.offset].reg;
    if (reg == no_register) return;
    if (access.op == Op::load) access.a = {function_.registers[reg], reg};
    if (access.op == Op::store) access.result = reg;
    access.op = Op::move;
    access.at = {};
  }

  // The `zero` stays, for the bytes that are not promoted.
  void clear_registers(Block& block, const Instruction& zero) const {
    for (uint32_t offset = zero.at.offset; offset < zero.at.offset + zero.index; ++offset) {
      const Register reg = bytes_[offset].reg;
      if (reg == no_register) continue;
      block.instructions.add(
          arena_,
          Instruction{.op = Op::move, .result = reg, .position = zero.position, .a = {function_.registers[reg]}});
    }
  }

  Function& function_;
  const vm::Tables<Vector>& tables_;
  Arena& arena_;
  std::vector<Byte> bytes_;
  std::vector<uint32_t> clear_edges_;
};

}  // namespace

void promote_scratch(Function& function, Module& module) {
  if (function.shared_scratch < function.scratch_size) ScratchPromoter(function, module).run();
}

}  // namespace ruse::ir
