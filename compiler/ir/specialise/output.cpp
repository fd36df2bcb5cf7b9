#include "compiler/ir/specialise/output.h"

namespace ruse::ir {

Output::Output(const Function& original)
    : function{.name = original.name,
               .position = original.position,
               .parameter_count = original.parameter_count,
               .result = original.result,
               .registers = {original.registers.begin(), original.registers.begin() + original.parameter_count},
               .frame_size = original.frame_size,
               .scratch_size = original.scratch_size,
               .shared_scratch = original.shared_scratch,
               .cold = original.cold} {
  function.blocks.reserve(original.blocks.size());
  add_block();
}

BlockId Output::add_block() {
  function.blocks.emplace_back();
  return static_cast<BlockId>(function.blocks.size() - 1);
}

Block& Output::open(Cursor& at) {
  if (at.edge != Cursor::open) {
    const BlockId block = add_block();
    function.blocks[at.block].end.targets[at.edge] = block;
    at = {block};
  }
  return function.blocks[at.block];
}

Instruction& Output::add(Cursor& at, Op op, uint32_t position) {
  std::vector<Instruction>& instructions = open(at).instructions;
  if (instructions.empty()) instructions.reserve(4);
  Instruction& instruction = instructions.emplace_back();
  instruction.op = op;
  instruction.position = position;
  ++size;
  return instruction;
}

void Output::end(Cursor& at, const Terminator& like, const Operand& value) {
  open(at).end = {like.kind, like.fault, like.position, value, std::vector<BlockId>(like.targets.size())};
  size += 1 + like.targets.size() / 4;
}

void Output::jump(const Cursor& from, BlockId to, uint32_t position) {
  Terminator& end = function.blocks[from.block].end;
  if (from.edge == Cursor::open) {
    end = {.kind = Terminator::Kind::jump, .position = position, .targets = {to}};
  } else {
    end.targets[from.edge] = to;
  }
}

Output::Mark Output::mark(const Cursor& at) const {
  return {function.blocks.size(), function.blocks[at.block].instructions.size(), size, at};
}

void Output::go_back(const Mark& mark) {
  function.blocks.resize(mark.blocks);
  function.blocks[mark.at.block].instructions.resize(mark.instructions);
  size = mark.size;
}

}  // namespace ruse::ir
