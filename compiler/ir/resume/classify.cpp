#include "compiler/ir/resume/classify.h"

#include <cassert>
#include <numeric>

namespace ruse::ir {
namespace {

class Classifier {
 public:
  Classifier(Draft& draft, std::span<const ResumePoint> points)
      : draft_(draft), function_(draft.function), points_(points), no_fit_(add_exit(0)) {}

  // `candidates` are the points that fit the first `depth` states.
  BlockId add_tree(const std::vector<uint32_t>& candidates, size_t depth) {
    const Configuration& first = points_[candidates[0]].configuration;
    if (depth == first.size()) return add_exit(candidates[0] + 1);
    const auto [known, is_new] = trees_.try_emplace({depth, candidates});
    if (!is_new) return known->second;

    std::map<int32_t, std::vector<uint32_t>> by_state;
    for (const uint32_t candidate : candidates) {
      const CellFact& cell = points_[candidate].configuration[depth];
      assert(cell.offset == first[depth].offset);
      for (const int32_t state : cell.known.values()) by_state[state].push_back(candidate);
    }
    std::vector<BlockId> targets(static_cast<size_t>(by_state.rbegin()->first) + 1, no_fit_);
    for (const auto& [state, fitting] : by_state) targets[state] = add_tree(fitting, depth + 1);
    return known->second = add_switch(first[depth], targets);
  }

 private:
  BlockId add_block(std::span<const Instruction> instructions, Terminator::Kind kind, const Operand& value,
                    std::span<const BlockId> targets) {
    function_.blocks.push_back({{draft_.arena, instructions}, {.kind = kind, .value = value}});
    function_.blocks.back().end.targets = {draft_.arena, targets};
    return static_cast<BlockId>(function_.blocks.size() - 1);
  }

  BlockId add_exit(uint32_t point) {
    const Instruction set{.op = Op::set_resume_point, .a = i32(point)};
    return add_block({&set, 1}, Terminator::Kind::leave, {}, {});
  }

  Operand add_register() {
    function_.registers.push_back(Type::i32);
    return {Type::i32, static_cast<Register>(function_.registers.size() - 1)};
  }

  // A table has no default, so a test of its bounds comes first. Where all states that fit are one run with one target,
  // that test is all there is.
  BlockId add_switch(const CellFact& cell, std::span<const BlockId> targets) {
    const auto fits = [&](BlockId target) { return target != no_fit_; };
    const auto lowest = std::ranges::find_if(targets, fits) - targets.begin();
    const bool is_run = std::ranges::all_of(targets.subspan(lowest), [&](BlockId to) { return to == targets.back(); });
    const Operand state = add_register(), row = add_register(), is_in_range = add_register();
    const Width width = cell.size == 1 ? Width::u8 : cell.size == 2 ? Width::u16 : Width::i32;
    std::vector<Instruction> code{{.op = Op::load, .width = width, .result = state.reg, .at = {.offset = cell.offset}}};
    if (!is_run) {
      code.push_back({.op = Op::below, .result = is_in_range.reg, .a = state, .b = i32(std::ssize(targets))});
    } else if (lowest + 1 == std::ssize(targets)) {
      code.push_back({.op = Op::equal, .result = is_in_range.reg, .a = state, .b = i32(lowest)});
    } else {
      code.push_back({.op = Op::subtract, .result = row.reg, .a = state, .b = i32(lowest)});
      code.push_back({.op = Op::below, .result = is_in_range.reg, .a = row, .b = i32(std::ssize(targets) - lowest)});
    }
    const BlockId ways[] = {is_run ? targets.back() : add_block({}, Terminator::Kind::table, state, targets), no_fit_};
    return add_block(code, Terminator::Kind::branch, is_in_range, ways);
  }

  Draft& draft_;
  Function& function_;
  const std::span<const ResumePoint> points_;
  const BlockId no_fit_;
  std::map<std::pair<size_t, std::vector<uint32_t>>, BlockId> trees_;
};

}  // namespace

void write_classifier(Draft& draft, BlockId block, std::span<const ResumePoint> points) {
  std::vector<uint32_t> all(points.size());
  std::iota(all.begin(), all.end(), 0);
  const BlockId root = Classifier(draft, points).add_tree(all, 0);
  draft.function.blocks[block].end = {.kind = Terminator::Kind::jump, .targets = {draft.arena, std::span(&root, 1)}};
}

}  // namespace ruse::ir
