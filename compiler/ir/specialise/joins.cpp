// Merges paths, at joins and at the heads of loops.
#include <algorithm>
#include <cassert>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/specialise/partial_evaluator.h"

namespace ruse::ir {

// Whether the path should skip the merge: a few instructions ahead lies a branch that it decides, or the function's
// end. A wrong guess costs only size.
bool PartialEvaluator::is_worth_threading(Point point, const Path& path) {
  constexpr size_t most_steps = 16;
  constexpr int most_copied = 3;
  using Kind = Terminator::Kind;
  struct Result {
    Register reg;
    Value value;
  };
  Result results[most_steps];
  size_t count = 0;
  const auto peek = [&](const Operand& operand) {
    for (size_t i = operand.is_register() ? count : 0; i-- > 0;) {
      if (results[i].reg == operand.reg) return results[i].value;
    }
    return read(path, operand);
  };

  int copied = 0;
  for (size_t steps = 0; steps < most_steps && copied <= most_copied; ++steps) {
    const Block& block = source_.function.blocks[point.block];
    if (point.instruction < block.instructions.size()) {
      const Instruction& instruction = block.instructions[point.instruction++];
      if (is_call(instruction.op)) return false;
      const Operands operands{instruction.op, peek(instruction.a), peek(instruction.b), peek(instruction.c)};
      const Value known = known_result(path, instruction, operands);
      if (known == Value::none) ++copied;
      if (instruction.result != no_register) results[count++] = {instruction.result, known};
    } else if (block.end.kind == Kind::jump) {
      point = {block.end.targets[0]};
      if (source_.flow.is_loop_head(point.block)) return copied == 0;
    } else if (block.end.kind == Kind::leave) {
      return copied == 0 || (caller_ != nullptr && block.end.value.is_register() && is_constant(peek(block.end.value)));
    } else {
      return block.end.kind != Kind::fault && is_constant(peek(block.end.value));
    }
  }
  return false;
}

// Where the paths disagree on a variable's value, each moves its own to the variable's home.
void PartialEvaluator::reconcile_variables(Path* paths, const VariableSet& except) {
  const std::span<const Register> variables = source_.variables();
  const auto differs = [&](uint32_t variable) {
    for (const Path* path = paths->next; path != nullptr; path = path->next) {
      if (path->variables[variable] != paths->variables[variable]) return true;
    }
    return false;
  };
  // Filling one home can move another variable out of it, so this goes round until all agree.
  for (bool moved = true; std::exchange(moved, false);) {
    for (uint32_t variable = 0; variable < variables.size(); ++variable) {
      if (!differs(variable) || except.has(variable)) continue;
      for (Path* path = paths; path != nullptr; path = path->next) {
        move_to_home(*path, variables[variable], path->variables[variable]);
      }
      moved = true;
    }
  }
}

Path* PartialEvaluator::merge(Point point, Path* paths) {
  if (paths->next == nullptr) return paths;
  for (uint32_t variable = 0; variable < source_.variables().size() && point.instruction == 0; ++variable) {
    if (source_.is_live(point.block, variable)) continue;
    for (Path* path = paths; path != nullptr; path = path->next) path->variables[variable] = Value::none;
  }
  reconcile_variables(paths, {});

  const BlockId block = output_.add_block();
  output_.jump(paths->at, block, position_);
  paths->at = {block};
  while (Path* other = paths->next) {
    assert(other->variables == paths->variables);
    output_.jump(other->at, block, position_);
    paths->facts.keep_common(other->facts);
    paths->next = other->next;
    specialiser_.release(other);
  }
  return paths;
}

// Writes the head of a loop. At first it is optimistic, and assumes that variables which the loop does not set keep
// their values. If a path comes back on which one has not, the loop is written once more, with no such assumption.
void PartialEvaluator::start_loop(BlockId head, Path& path) {
  std::pmr::vector<BlockId>& members = buffers_.loop_members;
  source_.flow.find_loop(source_.function, head, members);
  const bool assumes = !members.empty() && !loop_heads_.contains(head);
  VariableSet changing;
  in_loop_.resize(source_.function.blocks.size());
  for (const BlockId member : members) {
    in_loop_[member] = true;
    const List<Instruction>& instructions = source_.function.blocks[member].instructions;
    specialiser_.work += instructions.size() / 8;
    for (const Instruction& instruction : instructions) {
      if (instruction.result == no_register) continue;
      if (const uint32_t variable = source_.variable_of(instruction.result); variable < most_variables)
        changing.add(variable);
    }
  }

  const std::span<const Register> variables = source_.variables();
  for (uint32_t variable = 0; variable < variables.size(); ++variable) {
    if (!source_.is_live(head, variable)) path.variables[variable] = Value::none;
  }
  for (uint32_t variable = 0; variable < variables.size(); ++variable) {
    if (assumes && !changing.has(variable)) continue;
    if (source_.is_live(head, variable)) move_to_home(path, variables[variable], path.variables[variable]);
    vacate_home(path, variables[variable]);
  }
  path.facts.forget_all();

  const BlockId block = output_.add_block();
  output_.jump(path.at, block, position_);
  path.at = {block};
  loop_heads_.emplace(head, LoopHead{head, block, path.variables});
}

// Jumps back to the head, if the path's variables are as the head assumes.
bool PartialEvaluator::try_to_close_loop(const LoopHead& head, Path& path) {
  const std::span<const Register> variables = source_.variables();
  for (uint32_t variable = 0; variable < variables.size(); ++variable) {
    if (!source_.is_live(head.source, variable)) path.variables[variable] = Value::none;
  }
  for (uint32_t variable = 0; variable < variables.size(); ++variable) {
    if (is_home(variables[variable], head.variables[variable])) {
      move_to_home(path, variables[variable], path.variables[variable]);
    }
  }
  if (path.variables != head.variables) return false;
  output_.jump(path.at, head.output, position_);
  return true;
}

}  // namespace ruse::ir
