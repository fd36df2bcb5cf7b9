// Calls, inlined or not.
#include <algorithm>
#include <utility>

#include "compiler/ir/specialise/partial_evaluator.h"

namespace ruse::ir {
namespace {

constexpr uint64_t unlimited = UINT64_MAX;

// An abort is on the tick path when a frame ends, and there it mostly folds to a store or two.
constexpr uint64_t allowance_for_cold = 16;
constexpr uint64_t small = 64;
constexpr uint64_t largest_outer_frame = 400;
constexpr uint64_t most_with_large_callees = 1500;
constexpr uint64_t largest_in_loop = 400;
constexpr uint64_t largest_recursive = 40;

}  // namespace

void PartialEvaluator::read_arguments(Path& path, const Instruction& call) {
  path.arguments.clear();
  for (const Operand& argument : call.arguments) path.arguments.push_back(read(path, argument));
}

// With a limited allowance, inlining is a trial: if the result is too large, it is rolled back and a call is written.
Path* PartialEvaluator::call(Path* path, const Instruction& instruction, BlockId block) {
  const uint64_t allowance = instruction.op == Op::call ? inlining_allowance(instruction.index, is_in_loop(block)) : 0;
  if (allowance != 0) {
    buffers_.outer_variables = path->variables;
    read_arguments(*path, instruction);
    if (allowance == unlimited) return try_inline(path, instruction, block, allowance) ? path : nullptr;

    Path* inside = specialiser_.copy(*path);
    inside->arguments = path->arguments;
    const Output::Mark mark = output_.mark(path->at);
    if (try_inline(inside, instruction, block, allowance)) {
      specialiser_.release(path);
      return inside;
    }
    output_.roll_back(mark);
  }
  write_call(*path, instruction);
  return path;
}

// A step is started and resumed by one call, whose first argument says which. Merging the paths first would lose that.
bool PartialEvaluator::is_worth_inlining_for_each_path(Point point, const Path* paths) {
  const List<Instruction>& instructions = source_.function.blocks[point.block].instructions;
  if (point.instruction != 0 || instructions.empty()) return false;
  const Instruction& call = instructions[0];
  if (call.op != Op::call || call.arguments.empty() || call.arguments.size() > most_variables ||
      inlining_allowance(call.index, is_in_loop(point.block)) != unlimited) {
    return false;
  }
  for (const Path* path = paths; path != nullptr; path = path->next) {
    if (is_constant(read(*path, call.arguments[0]))) return true;
  }
  return false;
}

Path* PartialEvaluator::inline_for_each_path(Point& point, Path* paths) {
  const Block& block = source_.function.blocks[point.block];
  const Instruction& instruction = block.instructions[point.instruction++];
  position_ = instruction.position;
  aliases_.clear();
  const VariableSet dead = source_.dead_after_first(point.block);
  reconcile_variables(paths, dead);
  std::vector<Value>& variables = buffers_.outer_variables = paths->variables;
  for (uint32_t variable = 0; variable < variables.size(); ++variable) {
    if (dead.has(variable)) variables[variable] = Value::none;
  }
  for (Path* path = paths; path != nullptr; path = path->next) read_arguments(*path, instruction);
  // The moves above may have used up the budget, but there is no way back from here.
  return try_inline(paths, instruction, point.block, unlimited) ? paths : nullptr;
}

// How many instructions inlining the callee may add. 0 means that it stays a call.
uint64_t PartialEvaluator::inlining_allowance(uint32_t callee, bool in_loop) const {
  const CallFacts& facts = specialiser_.survey[callee];
  if (depth_ == deepest_inlining) return 0;
  if (facts.always_inlined) return unlimited;
  if (output_.size >= specialiser_.budget) return 0;
  if (facts.is_recursive) return callee == function_ && depth_ == 0 && facts.size <= largest_recursive ? unlimited : 0;
  const bool is_hot = specialiser_.heat == Heat::hot;
  if (specialiser_.module.functions[callee].cold) return is_hot ? allowance_for_cold : 0;
  if (specialiser_.heat == Heat::warm)
    return facts.inlined_size <= (facts.uses_in_tick_path == 1 ? largest_outer_frame : small) ? unlimited : 0;
  if (is_hot && facts.uses_in_tick_path == 1) return facts.inlined_size <= specialiser_.budget ? unlimited : 0;
  // A call costs little beside a large callee, and LLVM's time grows faster than a function does.
  if (is_hot)
    return facts.inlined_size <= small || output_.size + facts.inlined_size <= most_with_large_callees ? unlimited : 0;
  const bool is_plain_code = specialiser_.module.functions[callee].frame_size == 0;
  return in_loop && is_plain_code && facts.inlined_size <= largest_in_loop ? unlimited : 0;
}

// `paths` hold the arguments, and become the paths that return, each with the `outer_variables`.
bool PartialEvaluator::try_inline(Path*& paths, const Instruction& instruction, BlockId block, uint64_t allowance) {
  const Placement placement{placement_.frame + instruction.at.offset, placement_.scratch + instruction.from.offset,
                            is_in_loop(block)};
  const uint64_t outer_limit = specialiser_.size_limit;
  if (allowance != unlimited) specialiser_.size_limit = std::min(outer_limit, output_.size + allowance);
  PartialEvaluator callee(specialiser_, instruction.index, this, placement);
  const bool finished = callee.run(paths);
  specialiser_.size_limit = outer_limit;
  if (!finished) {
    given_up_ = allowance == unlimited;
    return false;
  }
  uint32_t& scratch_size = output_.function.scratch_size;
  scratch_size = std::max(scratch_size, placement.scratch + callee.source_.function.scratch_size);
  aliases_.clear();
  for (Path* exit = callee.exits; exit != nullptr; exit = exit->next) {
    exit->variables = buffers_.outer_variables;
    if (instruction.result != no_register) note(*exit, instruction.result, exit->result);
  }
  paths = callee.exits;
  return true;
}

void PartialEvaluator::write_call(Path& path, const Instruction& instruction) {
  Instruction written = instruction;
  written.arguments = {output_.arena, instruction.arguments};
  for (Operand& argument : written.arguments) argument = operand_for(path, read(path, argument));
  if (instruction.result != no_register) written.result = define(path, instruction.result);
  written.at.offset += placement_.frame;
  written.from.offset += placement_.scratch;
  output_.add(path.at, written);
  path.facts.forget_outside(written.from.offset);
}

}  // namespace ruse::ir
