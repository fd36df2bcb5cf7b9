#include "compiler/ir/specialise/output.h"

namespace ruse::ir {

void Output::end(Cursor& at, const Terminator& like, const Operand& value) {
  open(at).end = {like.kind, like.seldom, like.fault, like.position, value, {arena, like.targets.size()}};
  size += 1 + like.targets.size() / 4;
}

void Output::jump(const Cursor& from, BlockId to, uint32_t position) {
  Terminator& end = function.blocks[from.block].end;
  if (from.edge == Cursor::open) {
    end = {.kind = Terminator::Kind::jump, .position = position, .targets = {arena, std::span(&to, 1)}};
  } else {
    end.targets[from.edge] = to;
  }
}

Output::Mark Output::mark(const Cursor& at) const {
  return {function.blocks.size(), function.blocks[at.block].instructions.size(), size, at};
}

void Output::roll_back(const Mark& mark) {
  function.blocks.resize(mark.blocks);
  function.blocks[mark.at.block].instructions.truncate(mark.instructions);
  size = mark.size;
}

}  // namespace ruse::ir
