// Takes paths from block to block.
#include <algorithm>
#include <cassert>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/specialise/partial_evaluator.h"

namespace ruse::ir {

PartialEvaluator::PartialEvaluator(Specialiser& specialiser, uint32_t function, const PartialEvaluator* caller,
                                   Placement placement)
    : specialiser_(specialiser),
      output_(specialiser.output),
      constants_(specialiser.constants),
      function_(function),
      source_(specialiser.source_of(function)),
      caller_(caller),
      depth_(caller != nullptr ? caller->depth_ + 1 : 0),
      placement_(placement),
      buffers_(specialiser.buffers[depth_]),
      temporaries_(buffers_.temporaries),
      homes_(buffers_.homes),
      aliases_(buffers_.aliases),
      waiting_(buffers_.waiting),
      position_(source_.function.position) {
  assert(depth_ <= deepest_inlining);
  temporaries_.assign(source_.function.registers.size(), Value::none);
  homes_.assign(source_.function.registers.size(), Value::none);
  aliases_.clear();
  waiting_.assign(source_.flow.order().size(), nullptr);
}

bool PartialEvaluator::run(Path* starts) {
  given_up_ = specialiser_.is_over_limit((homes_.size() + waiting_.size()) / 16);
  while (Path* start = starts) {
    starts = start->next;
    const std::vector<Value>& arguments = start->arguments;
    start->variables.assign(source_.variables().size(), Value::none);
    for (Register reg = 0; reg < arguments.size(); ++reg) {
      if (caller_ == nullptr) homes_[reg] = arguments[reg];
      note(*start, reg, arguments[reg]);
    }
    send_to(0, start);
  }
  while (first_waiting_ < waiting_.size() && !given_up_) {
    const uint32_t rank = first_waiting_++;
    Path* paths = std::exchange(waiting_[rank], nullptr);
    if (paths == nullptr) continue;
    const BlockId block = source_.flow.order()[rank];
    if (source_.flow.is_loop_head(block)) {
      paths = merge({block}, paths);
      start_loop(block, *paths);
    }
    enter_block({block}, paths);
  }
  return !given_up_;
}

// Paths that decide where the block leads go through it one by one. The others go together.
void PartialEvaluator::enter_block(Point point, Path* paths) {
  while (paths != nullptr && !given_up_) {
    if (paths->next != nullptr && is_worth_inlining_for_each_path(point, paths)) {
      paths = inline_for_each_path(point, paths);
      continue;
    }
    if (paths->next != nullptr) {
      Path* undecided = nullptr;
      while (Path* path = paths) {
        paths = std::exchange(path->next, nullptr);
        if (Point own = point; is_worth_threading(point, *path)) {
          follow(own, path);
        } else {
          path->next = std::exchange(undecided, path);
        }
      }
      if (undecided == nullptr) return;
      paths = merge(point, undecided);
    }
    paths = follow(point, paths);
  }
}

// Evaluates up to the end of the block. At a call it stops early, and gives the paths that return from the callee.
Path* PartialEvaluator::follow(Point& point, Path* path) {
  const Block& block = source_.function.blocks[point.block];
  aliases_.clear();
  while (point.instruction < block.instructions.size()) {
    const Instruction& instruction = block.instructions[point.instruction++];
    position_ = instruction.position;
    given_up_ = given_up_ || specialiser_.is_over_limit(1);
    if (given_up_) return nullptr;
    if (instruction.op == Op::call) return call(path, instruction, point.block);
    evaluate(*path, instruction);
  }
  position_ = block.end.position;
  given_up_ = given_up_ || specialiser_.is_over_limit(1 + block.end.targets.size() / 2);
  aliases_.clear();
  if (!given_up_) end_block(block.end, path);
  return nullptr;
}

void PartialEvaluator::end_block(const Terminator& end, Path* path) {
  using Kind = Terminator::Kind;
  if (end.kind == Kind::jump) return send_to(end.targets[0], path);
  const Value value = read(*path, end.value);
  if (end.kind == Kind::branch) return branch(end, value, path);
  if (end.kind == Kind::leave && caller_ != nullptr) {
    path->result = value;
    path->next = std::exchange(exits, path);
    return;
  }
  if (end.kind == Kind::table && is_constant(value)) {
    const auto row = static_cast<uint64_t>(constants_[value].bits);
    if (row < end.targets.size()) return send_to(end.targets[row], path);
    output_.end(path->at, {.kind = Kind::fault, .position = end.position}, {});
    return specialiser_.release(path);
  }

  output_.end(path->at, end, operand_for(*path, value));
  for (uint32_t row = 0; row < end.targets.size(); ++row) {
    Path* chosen = specialiser_.copy(*path);
    chosen->at.edge = row;
    if (is_register(value)) chosen->facts.add(Expression::of(Op::move, value), small_int(static_cast<int32_t>(row)));
    send_to(end.targets[row], chosen);
  }
  specialiser_.release(path);
}

void PartialEvaluator::branch(const Terminator& end, Value condition, Path* path) {
  // Looks through `x == 0` and `x != 0`, to branch on `x` itself. `holds` is false if that has turned the sense round.
  bool holds = true;
  while (is_register(condition)) {
    const Expression* origin = path->facts.origin_of(condition);
    if (origin == nullptr || (origin->op != Op::equal && origin->op != Op::not_equal) || origin->b != small_int(0))
      break;
    holds = holds == (origin->op == Op::not_equal);
    condition = origin->a;
  }
  Value known = condition;
  if (!is_constant(known)) known = path->facts.lookup(Expression::of(Op::move, condition));
  if (!is_constant(known)) known = path->facts.lookup(Expression::of(Op::not_equal, condition, small_int(0)));
  if (is_constant(known)) return send_to(end.targets[(known != small_int(0)) == holds ? 0 : 1], path);

  Terminator written = end;
  if (!holds && end.seldom != Terminator::neither) written.seldom ^= 1;
  output_.end(path->at, written, operand_for(*path, condition));
  Path* other = specialiser_.copy(*path);
  path->at.edge = 0;
  other->at.edge = 1;
  learn(*path, condition, true);
  learn(*other, condition, false);
  send_to(end.targets[holds ? 0 : 1], path);
  send_to(end.targets[holds ? 1 : 0], other);
}

// Records what follows from having taken one side of a branch.
void PartialEvaluator::learn(Path& path, Value condition, bool holds) {
  if (!is_register(condition)) return;
  const Expression* origin = path.facts.origin_of(condition);
  const Expression test = origin != nullptr ? *origin : Expression{};
  if (!gives_bool(test.op) && holds)
    return path.facts.set(Expression::of(Op::not_equal, condition, small_int(0)), small_int(1));
  if (gives_bool(test.op)) path.facts.set(test, small_int(holds ? 1 : 0));
  path.facts.set(Expression::of(Op::move, condition), small_int(holds ? 1 : 0));
  // Not for floats, where 0 equals -0.
  const bool equals = test.op == (holds ? Op::equal : Op::not_equal) && is_register(test.a) && is_constant(test.b);
  if (equals && constants_[test.b].type != Type::f32) path.facts.set(Expression::of(Op::move, test.a), test.b);
}

// The path waits at the block until `run` gets there, unless it can jump back to a loop that is already written.
void PartialEvaluator::send_to(BlockId block, Path* path) {
  if (source_.flow.is_loop_head(block)) {
    const auto [first, last] = loop_heads_.equal_range(block);
    for (auto head = first; head != last; ++head) {
      if (try_to_close_loop(head->second, *path)) return specialiser_.release(path);
    }
  }
  const uint32_t rank = source_.flow.rank(block);
  path->next = std::exchange(waiting_[rank], path);
  first_waiting_ = std::min(first_waiting_, rank);
}

}  // namespace ruse::ir
