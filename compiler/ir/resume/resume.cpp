#include "compiler/ir/resume/resume.h"

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"
#include "compiler/ir/resume/bookkeeping.h"
#include "compiler/ir/resume/classify.h"

namespace ruse::ir {
namespace {

// In instructions: the most that the versions may take before equal blocks are merged, and after.
constexpr uint64_t most_written = 30'000, most_added = 3000;

BlockId add_block(Function& function, const Block& block) {
  function.blocks.push_back(block);
  return static_cast<BlockId>(function.blocks.size() - 1);
}

Terminator jump_to(BlockId target, Arena& arena) {
  return {.kind = Terminator::Kind::jump, .targets = {arena, std::span(&target, 1)}};
}

// Leaves block 0 free for the switch, and gives the block at which the code now starts.
BlockId vacate_entry(Draft& draft) {
  Function& function = draft.function;
  const BlockId start = add_block(function, Block(function.blocks[0]));
  for (Block& block : function.blocks) std::ranges::replace(block.end.targets, BlockId{0}, start);
  function.blocks[0] = {{}, jump_to(start, draft.arena)};
  return start;
}

void write_switch(Draft& draft, BlockId plain_walk, std::span<const ResumePoint> points) {
  Function& function = draft.function;
  const Operand point{Type::i32, static_cast<Register>(function.registers.size())};
  function.registers.push_back(Type::i32);
  std::vector<BlockId> targets{plain_walk};
  for (const ResumePoint& each : points) targets.push_back(each.block);
  Block& entry = function.blocks[0];
  entry.instructions.add(draft.arena, Instruction{.op = Op::resume_point, .result = point.reg});
  entry.end = {.kind = Terminator::Kind::table,
               .position = function.position,
               .value = point,
               .targets = {draft.arena, targets}};
}

void tidy_up(Draft& draft, const Module& module) {
  rename_temporaries(draft);
  remove_dead_code(draft);
  if (remove_dead_stores(draft, module.tables)) remove_dead_code(draft);
  if (merge_equal_blocks(draft)) remove_dead_code(draft);
}

}  // namespace

void add_resume_points(Draft& draft, const Module& module, const vm::AgentInfo& type) {
  Function& function = draft.function;
  const uint64_t plain_size = size_of(function);
  Function original = copy_of(function, draft.arena);
  const auto give_up = [&] {
    function = std::move(original);
    count_reads(function, draft.reads);
  };

  const BlockId start = vacate_entry(draft);
  const BlockId classifier = add_block(function, {});
  const NodeTree tree(module.tables, type);
  const std::vector<ResumePoint> points = Versions(draft, module, tree, start, classifier).write(most_written);
  if (points.empty()) return give_up();
  for (Block& block : std::span(function.blocks).first(classifier)) {
    if (block.end.kind == Terminator::Kind::leave) block.end = jump_to(classifier, draft.arena);
  }
  write_classifier(draft, classifier, points);
  write_switch(draft, start, points);

  // Blocks merge best before the fuel is moved, and stores that only a `burn` could see are dead after it.
  tidy_up(draft, module);
  trim_bookkeeping(draft);
  tidy_up(draft, module);
  if (size_of(function) > plain_size + most_added) give_up();
}

}  // namespace ruse::ir
