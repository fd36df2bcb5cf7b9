#include "compiler/ir/resume/versions.h"

#include <bit>

#include "compiler/ir/ops.h"

namespace ruse::ir {
namespace {

using EndKind = Terminator::Kind;

// The instruction that works out the block's condition, if its operands are still as it read them.
const Instruction* test_in(const Block& block) {
  if (block.end.kind != EndKind::branch || block.instructions.empty()) return nullptr;
  const Instruction& last = *block.instructions.rbegin();
  const bool is_test = last.result == block.end.value.reg && last.result != last.a.reg && last.result != last.b.reg;
  return is_test && gives_bool(last.op) ? &last : nullptr;
}

// What the way that a branch has taken says of the value that it has tested.
void learn_from(const Terminator& branch, const Instruction* test, bool holds, Knowledge& knowledge) {
  const auto narrow = [&](Op comparison, const Operand& value, const Operand& other, bool is_swapped) {
    const Known bound = knowledge.of(other);
    if (!value.is_register() || !bound.is_constant()) return;
    knowledge.set(value.reg, narrowed(comparison, knowledge.of(value), bound.items[0], is_swapped, holds));
  };
  narrow(Op::not_equal, branch.value, i32(0), false);
  if (test == nullptr) return;
  narrow(test->op, test->a, test->b, false);
  narrow(test->op, test->b, test->a, true);
}

size_t hash_with(size_t hash, uint64_t place, const Known& known) {
  const uint64_t value = static_cast<uint32_t>(known.items[0]) * 8ULL + static_cast<uint64_t>(known.kind);
  return (std::rotl(hash, 23) ^ (place << 40) ^ value) * 0x9E3779B97F4A7C15ULL;
}

}  // namespace

size_t Versions::Hash::operator()(const CellFacts& cells) const {
  size_t hash = 0;
  for (const CellFact& fact : cells.all()) hash = hash_with(hash, fact.offset, fact.known);
  return hash;
}

size_t Versions::Hash::operator()(const Key& key) const {
  size_t hash = hash_with(std::hash<const CellFacts*>()(key.cells), key.source, {});
  for (const RegisterFact& fact : key.registers) hash = hash_with(hash, fact.reg, fact.known);
  return hash;
}

Versions::Versions(Draft& draft, const Module& module, const NodeTree& tree, BlockId start, BlockId unknown_exit)
    : draft_(draft),
      function_(draft.function),
      tree_(tree),
      start_(start),
      unknown_exit_(unknown_exit),
      flow_(function_, &draft.memory),
      liveness_(function_, flow_),
      evaluator_(draft, module, tree),
      steers_(function_.registers.size()),
      is_sensed_(function_.registers.size()) {
  find_roles();
}

void Versions::find_roles() {
  for (bool changed = true; std::exchange(changed, false);) {
    const auto steer = [&](Register reg) {
      changed = changed || !steers_[reg];
      steers_[reg] = true;
    };
    for (auto id = flow_.order().rbegin(); id != flow_.order().rend(); ++id) {
      const Block& block = function_.blocks[*id];
      if (block.end.value.is_register()) steer(block.end.value.reg);
      for (auto each = block.instructions.rbegin(); each != block.instructions.rend(); ++each) {
        const bool may_set_state = each->op == Op::store && (each->width == Width::u8 || each->width == Width::u16);
        const bool is_followed =
            each->result != no_register && steers_[each->result] && function_.registers[each->result] != Type::f32;
        if (may_set_state || is_followed) for_each_read(*each, steer);
        if (each->op == Op::load && each->at.space == Space::sense) is_sensed_[each->result] = true;
      }
    }
  }
}

std::vector<ResumePoint> Versions::write(uint64_t budget) {
  // No resume point leads to these versions. They are written only to find out which configurations there are.
  for (CellFacts& cells : tree_.beginnings(vm::most_resume_points)) version_for(start_, {std::move(cells)}, nullptr, 0);
  // It grows meanwhile.
  for (size_t next = 0; next < versions_.size(); ++next) {
    if (size_ > budget || points_.size() > vm::most_resume_points) return {};
    write_version(versions_[next]);
  }
  return points_.size() <= vm::most_resume_points ? std::move(points_) : std::vector<ResumePoint>{};
}

void Versions::write_version(const Version& version) {
  // A copy, since adding blocks moves them.
  const Block source = function_.blocks[version.source];
  evaluator_.knowledge.cells = *version.cells;
  evaluator_.knowledge.registers = version.registers;
  evaluator_.written.clear();
  for (const Instruction& instruction : source.instructions) evaluator_.evaluate(instruction);

  Terminator end = source.end;
  if (const std::optional<BlockId> target = evaluator_.decide(end)) {
    const BlockId copy = version_for(*target, evaluator_.knowledge, &version, Terminator::neither);
    end = {.kind = EndKind::jump, .position = end.position, .targets = {draft_.arena, std::span(&copy, 1)}};
  } else if (end.kind == EndKind::leave) {
    write_exit(end);
  } else {
    write_fork(version, end);
  }
  function_.blocks[version.copy] = {{draft_.arena, evaluator_.written}, end};
  size_ += evaluator_.written.size() + 1;
}

void Versions::write_exit(Terminator& end) {
  std::optional<Configuration> configuration = tree_.configuration_of(evaluator_.knowledge.cells);
  if (!configuration) {
    end.kind = EndKind::jump;
    end.targets = {draft_.arena, std::span(&unknown_exit_, 1)};
    return;
  }
  const auto [entry, is_new] = numbers_.try_emplace(*configuration, static_cast<uint32_t>(points_.size() + 1));
  if (is_new) {
    const BlockId block = version_for(start_, {tree_.on_resuming(*configuration)}, nullptr, 0);
    points_.push_back({std::move(*configuration), block});
  }
  evaluator_.written.push_back({.op = Op::set_resume_point, .position = end.position, .a = i32(entry->second)});
}

void Versions::write_fork(const Version& version, Terminator& end) {
  const Block source = function_.blocks[version.source];
  const Instruction* test = test_in(source);
  const std::optional<uint32_t> seldom = seldom_way(version, test);
  const Known value = evaluator_.knowledge.of(end.value);
  end.value = evaluator_.substituted(end.value);
  end.targets = {draft_.arena, source.end.targets};
  if (end.kind == EndKind::branch) end.seldom = seldom ? static_cast<uint8_t>(*seldom) : Terminator::neither;
  for (uint32_t way = 0; way < end.targets.size(); ++way) {
    on_way_ = evaluator_.knowledge;
    if (end.kind == EndKind::branch) learn_from(source.end, test, way == 0, on_way_);
    const bool is_ruled_out = end.kind == EndKind::table && !value.may_be(static_cast<int32_t>(way));
    BlockId& target = end.targets[way];
    target =
        way == seldom || is_ruled_out ? into_plain_walk(target, on_way_) : version_for(target, on_way_, &version, way);
  }
}

// Without these guesses, a machine would have a version of each state for each chain of transitions that ends there.
std::optional<uint32_t> Versions::seldom_way(const Version& version, const Instruction* test) const {
  constexpr uint32_t if_true = 0, if_false = 1;
  if (test == nullptr) return std::nullopt;
  const Known::Kind a = evaluator_.knowledge.of(test->a).kind, b = evaluator_.knowledge.of(test->b).kind;
  // An action or a wait that has just begun is not over yet.
  if (test->op == Op::is_pending && a == Known::Kind::future) return if_false;
  if (test->op == Op::less && a == Known::Kind::now && b == Known::Kind::future) return if_false;
  // A stamp that nothing has set in this visit is of another tick.
  if (test->op == Op::equal && (a == Known::Kind::tick || b == Known::Kind::tick)) return if_true;
  // Where speed matters, the game runs the externs itself.
  if (test->op == Op::is_bound) return if_false;
  // A sense that is tested again in one visit has not changed.
  const auto is_sensed = [&](const Operand& operand) { return operand.is_register() && is_sensed_[operand.reg]; };
  if (!is_sensed(test->a) && !is_sensed(test->b)) return std::nullopt;
  for (const Version* later = &version; later->parent != nullptr; later = later->parent) {
    if (later->parent->source == version.source && later->way != Terminator::neither) return 1 - later->way;
  }
  return std::nullopt;
}

BlockId Versions::version_for(BlockId source, const Knowledge& knowledge, const Version* parent, uint32_t way) {
  if (function_.blocks[source].end.kind == EndKind::fault) return into_plain_walk(source, knowledge);
  key_.source = source;
  // Most blocks change no cell.
  const bool has_same_cells = parent != nullptr && knowledge.cells == *parent->cells;
  key_.cells = has_same_cells ? parent->cells : &*cell_sets_.insert(tree_.keep_live(knowledge.cells)).first;

  // A loop of the script's comes back with the same cells. Following its counter would unroll it.
  const Version* turn_before = flow_.is_loop_head(source) ? parent : nullptr;
  while (turn_before != nullptr && (turn_before->source != source || turn_before->cells != key_.cells))
    turn_before = turn_before->parent;
  key_.registers.clear();
  forgotten_.clear();
  for (const RegisterFact& fact : knowledge.registers) {
    const bool is_kept = liveness_.is_live(source, fact.reg) && steers_[fact.reg] &&
                         (turn_before == nullptr || std::ranges::binary_search(turn_before->registers, fact));
    (is_kept ? key_.registers : forgotten_).push_back(fact);
  }

  const auto [entry, is_new] = copies_.try_emplace(key_, static_cast<BlockId>(function_.blocks.size()));
  if (is_new) {
    function_.blocks.emplace_back();
    versions_.push_back({key_, entry->second, parent, way});
  }
  return writing_constants(forgotten_, source, entry->second);
}

BlockId Versions::into_plain_walk(BlockId source, const Knowledge& knowledge) {
  return writing_constants(knowledge.registers, source, source);
}

// Gives a way to `target` on which the registers that `source` needs get the constants that were only known so far.
BlockId Versions::writing_constants(std::span<const RegisterFact> forgotten, BlockId source, BlockId target) {
  const uint32_t position = function_.blocks[source].end.position;
  Block edge;
  for (const auto& [reg, known] : forgotten) {
    if (!known.is_constant() || !liveness_.is_live(source, reg)) continue;
    edge.instructions.add(draft_.arena,
                          Instruction{.op = Op::move, .result = reg, .position = position, .a = i32(known.items[0])});
  }
  if (edge.instructions.empty()) return target;
  edge.end = {.kind = EndKind::jump, .position = position, .targets = {draft_.arena, std::span(&target, 1)}};
  size_ += edge.instructions.size() + 1;
  function_.blocks.push_back(edge);
  return static_cast<BlockId>(function_.blocks.size() - 1);
}

}  // namespace ruse::ir
