#include "compiler/ir/lookup/lookup.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "compiler/ir/lookup/table.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"
#include "compiler/ir/passes/fold.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

constexpr int most_conditions = 5;
constexpr size_t most_arms = 16, most_tables = 16;

struct Counts {
  explicit Counts(const Function& function) : writes(function.registers.size()), entrances(function.blocks.size()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& each : block.instructions) {
        if (each.result != no_register) ++writes[each.result];
      }
      for (const BlockId target : block.end.targets) ++entrances[target];
    }
  }

  std::vector<uint32_t> writes;     // by register
  std::vector<uint32_t> entrances;  // by block
};

// Whether running it where it would not have run changes nothing but its result.
bool can_run_early(const Instruction& instruction) {
  return instruction.result != no_register && info_of(instruction.op).effect <= Effect::memory &&
         !may_fault(instruction);
}

// A branch, and the blocks between it and the place where its ways meet again.
//
// Its registers are of three kinds. An *input* can be anything. A *condition* is a bool that is worked out from inputs.
// A *derived* value follows from conditions and constants alone, and so can be in the table.
class Region {
 public:
  Region(Draft& draft, const Counts& counts, BlockId head)
      : draft_(draft), function_(draft.function), counts_(counts), head_(head) {}

  bool replace_by_table(Module& module, const Flow& flow) {
    if (!find_arms(flow) || !classify() || !fill_rows()) return false;
    LookupTable table{write_row_number(), rows_.size()};
    for (const auto& [reg, writes] : set_here_) {
      Column column;
      for (const Row& row : rows_) column.push_back(row.at(reg));
      if (writes == counts_.writes[reg]) {
        table.columns[reg] = std::move(column);
        continue;
      }
      // Other code sets it too, so it needs its value now.
      List<Instruction>& code = function_.blocks[head_].instructions;
      const Operand value = read_column(draft_, module, table, column, code);
      code.add(draft_.arena, Instruction{.op = Op::move, .result = reg, .position = code.back().position, .a = value});
    }
    function_.blocks[join_].instructions.remove_if([&](const Instruction& each) { return is_absorbed(each); });
    for (const BlockId arm : arms_) function_.blocks[arm] = {};
    Terminator& end = function_.blocks[head_].end;
    end = {.kind = Terminator::Kind::jump, .position = end.position, .targets = {draft_.arena, std::span(&join_, 1)}};
    compare_draws_as_ints(draft_, table, counts_.writes);
    read_columns_in_place(draft_, module, table);
    return true;
  }

 private:
  using ConditionSet = uint64_t;  // a bit for each of `conditions_`
  using Row = std::pmr::map<Register, Operand>;

  // Follows the ways in the order of the flow, until only one is left. Nothing else may lead into them.
  bool find_arms(const Flow& flow) {
    std::map<uint32_t, uint32_t> open;  // by rank: how many of the region's ways lead to the block
    for (BlockId id = head_;;) {
      const Terminator& end = function_.blocks[id].end;
      if (end.kind != Terminator::Kind::jump && end.kind != Terminator::Kind::branch) return false;
      for (const BlockId target : end.targets) {
        if (flow.goes_back(id, target)) return false;
        ++open[flow.rank(target)];
      }
      id = flow.order()[open.begin()->first];
      if (open.begin()->second != counts_.entrances[id] || arms_.size() == most_arms) return false;
      open.erase(open.begin());
      if (open.empty()) return join_ = id, !arms_.empty();
      arms_.push_back(id);
    }
  }

  // The conditions that an instruction's result follows from, if it is derived.
  [[nodiscard]] std::optional<ConditionSet> sources_of(const Instruction& instruction) const {
    const Effect effect = info_of(instruction.op).effect;
    if (effect > Effect::checked || instruction.a.type == Type::none ||
        function_.registers[instruction.result] == Type::i64)
      return std::nullopt;
    std::optional<ConditionSet> sources = 0;
    for_each_read(instruction, [&](Register reg) {
      const auto known = derived_.find(reg);
      sources = sources && known != derived_.end() ? std::optional(*sources | known->second) : std::nullopt;
    });
    return sources;
  }

  void note_if_condition(const Instruction& instruction) {
    const bool is_bool = gives_bool(instruction.op) || (instruction.op == Op::load && instruction.width == Width::flag);
    if (!is_bool || conditions_.size() == sizeof(ConditionSet) * 8) return;
    derived_[instruction.result] = ConditionSet{1} << conditions_.size();
    conditions_.push_back(instruction.result);
  }

  [[nodiscard]] bool is_written_once(const Instruction& instruction) const {
    return instruction.result != no_register && counts_.writes[instruction.result] == 1;
  }

  [[nodiscard]] bool reads_value_set_here(const Instruction& instruction) const {
    bool found = false;
    for_each_read(instruction, [&](Register reg) { found = found || set_here_.contains(reg); });
    return found;
  }

  [[nodiscard]] bool is_absorbed(const Instruction& instruction) const {
    return is_written_once(instruction) && set_here_.contains(instruction.result);
  }

  bool classify_branch(const Terminator& end) {
    if (end.kind != Terminator::Kind::branch) return true;
    const auto known = derived_.find(end.value.reg);
    if (known != derived_.end()) needed_ |= known->second;
    return known != derived_.end();
  }

  bool classify_arm(const Block& arm) {
    for (const Instruction& each : arm.instructions) {
      if (const std::optional<ConditionSet> sources = sources_of(each)) {
        needed_ |= derived_[each.result] |= *sources;
        ++set_here_[each.result];
        continue;
      }
      if (!can_run_early(each) || !is_written_once(each) || reads_value_set_here(each)) return false;
      hoisted_.push_back(each);
      note_if_condition(each);
    }
    return classify_branch(arm.end);
  }

  // What the join works out from the arms' values goes into the table too, if that does not make it too large.
  void absorb_from_join() {
    const auto before = std::tuple(derived_, set_here_, needed_);
    for (const Instruction& each : function_.blocks[join_].instructions) {
      if (each.result == no_register) continue;
      const std::optional<ConditionSet> sources = is_written_once(each) ? sources_of(each) : std::nullopt;
      if (sources && reads_value_set_here(each)) {
        needed_ |= derived_[each.result] = *sources;
        ++set_here_[each.result];
      } else {
        // From here on, it no longer has the value that the arms gave it.
        derived_.erase(each.result);
      }
    }
    if (std::popcount(needed_) > most_conditions) std::tie(derived_, set_here_, needed_) = before;
  }

  // In a loop, it would be read with the value of an earlier turn, which no row has.
  [[nodiscard]] bool is_read_before_it_is_set() const {
    bool found = false;
    std::set<Register> later;  // what the rest of the join sets
    const List<Instruction>& join = function_.blocks[join_].instructions;
    for (auto each = join.rbegin(); each != join.rend(); ++each) {
      if (is_absorbed(*each)) later.insert(each->result);
      for_each_read(*each, [&](Register reg) { found = found || later.contains(reg); });
    }
    const auto note = [&](Register reg) {
      const auto set = set_here_.find(reg);
      found = found || (set != set_here_.end() && set->second == counts_.writes[reg]);
    };
    for_each_read(std::as_const(function_.blocks[head_]), note);
    for (const Instruction& each : hoisted_) for_each_read(each, note);
    return found;
  }

  bool classify() {
    for (const Instruction& each : function_.blocks[head_].instructions) {
      if (!is_written_once(each)) continue;
      const std::optional<ConditionSet> sources = sources_of(each);
      sources ? void(derived_[each.result] = *sources) : note_if_condition(each);
    }
    if (!classify_branch(function_.blocks[head_].end)) return false;
    if (!std::ranges::all_of(arms_, [&](BlockId arm) { return classify_arm(function_.blocks[arm]); })) return false;
    absorb_from_join();
    // An int mostly says which way to go later, and a resume point's versions can follow that only if it is not in a
    // table.
    const auto is_float = [&](const auto& entry) { return function_.registers[entry.first] == Type::f32; };
    return std::ranges::any_of(set_here_, is_float) && std::popcount(needed_) <= most_conditions &&
           !is_read_before_it_is_set();
  }

  // An instruction that cannot be folded, or that would fault, leaves its result without a value. False if it may have
  // faulted.
  static bool run(const Instruction& instruction, Row& row) {
    Operand operands[] = {instruction.a, instruction.b, instruction.c};
    bool is_known = true;
    for (Operand& operand : operands) {
      if (const auto known = row.find(operand.reg); known != row.end()) operand = known->second;
      is_known = is_known && !operand.is_register();
    }
    const auto& [a, b, c] = operands;
    const std::optional<Operand> result = !is_known                      ? std::nullopt
                                          : instruction.op == Op::move   ? a
                                          : instruction.op == Op::select ? (a.bits != 0 ? b : c)
                                                                         : fold(instruction.op, a, b);
    result ? void(row[instruction.result] = *result) : void(row.erase(instruction.result));
    return result || !may_fault(instruction);
  }

  bool fill_row(Row& row) const {
    const auto is_derived = [&](const Instruction& each) {
      return (derived_.contains(each.result) || set_here_.contains(each.result)) &&
             std::ranges::count(conditions_, each.result) == 0;
    };
    for (BlockId id = head_; id != join_;) {
      const Block& block = function_.blocks[id];
      for (const Instruction& each : block.instructions) {
        if (is_derived(each) && (id != head_ || is_written_once(each)) && !run(each, row) && id != head_) return false;
      }
      const bool branches = block.end.kind == Terminator::Kind::branch;
      if (branches && !row.contains(block.end.value.reg)) return false;
      id = block.end.targets[branches && row[block.end.value.reg].bits == 0 ? 1 : 0];
    }
    for (const Instruction& each : function_.blocks[join_].instructions) {
      if (is_absorbed(each) && !run(each, row)) return false;
    }
    // What a way has not set keeps an earlier value, unless it was only ever for another way.
    for (const auto& [reg, writes] : set_here_) {
      if (row.contains(reg)) continue;
      if (!is_only_read_in_arms(reg)) return false;
      row[reg] = {function_.registers[reg]};
    }
    return true;
  }

  [[nodiscard]] bool is_only_read_in_arms(Register reg) const {
    uint32_t reads = 0;
    for (const BlockId arm : arms_)
      for_each_read(std::as_const(function_.blocks[arm]), [&](Register read) { reads += read == reg; });
    return reads == draft_.reads[reg];
  }

  // The first condition is the highest bit of a row's number.
  bool fill_rows() {
    for (size_t number = 0; number < conditions_.size(); ++number) {
      if ((needed_ >> number & 1) != 0) bits_.push_back(conditions_[number]);
    }
    while (rows_.size() < size_t{1} << bits_.size()) rows_.emplace_back(&draft_.memory);
    for (size_t number = 0; number < rows_.size(); ++number) {
      for (size_t bit = 0; bit < bits_.size(); ++bit)
        rows_[number][bits_[bit]] = i32(static_cast<int64_t>(number >> (bits_.size() - 1 - bit) & 1));
      if (!fill_row(rows_[number])) return false;
    }
    std::erase_if(set_here_,
                  [&](const auto& entry) { return is_only_read_in_arms(entry.first) && !is_set_in_join(entry.first); });
    return !bits_.empty();
  }

  [[nodiscard]] bool is_set_in_join(Register reg) const {
    return std::ranges::count(function_.blocks[join_].instructions, reg, &Instruction::result) != 0;
  }

  // Each bit is added right after its condition has been worked out, where the emitter can fuse the two.
  Operand write_row_number() {
    Block& head = function_.blocks[head_];
    std::vector<Instruction> before(head.instructions.begin(), head.instructions.end());
    before.insert(before.end(), hoisted_.begin(), hoisted_.end());
    head.instructions = {};
    Operand row;
    const auto add = [&](const Operand& a, const Operand& b) {
      const Operand sum = add_register(function_, Type::i32);
      head.instructions.add(
          draft_.arena, Instruction{.op = Op::add, .result = sum.reg, .position = head.end.position, .a = a, .b = b});
      return sum;
    };
    for (const Instruction& each : before) {
      head.instructions.add(draft_.arena, each);
      if (std::ranges::count(bits_, each.result) == 0) continue;
      const Operand bit{Type::i32, each.result};
      row = row.type == Type::none ? bit : add(add(row, row), bit);
    }
    return row;
  }

  Draft& draft_;
  Function& function_;
  const Counts& counts_;
  const BlockId head_;
  BlockId join_ = 0;
  std::vector<BlockId> arms_;
  std::vector<Register> conditions_, bits_;  // all that there are, and those that are `needed_`
  ConditionSet needed_ = 0;
  std::map<Register, ConditionSet> derived_;  // and the conditions themselves
  std::map<Register, uint32_t> set_here_;     // how often the arms, or what is absorbed from the join, set each
  std::vector<Instruction> hoisted_;          // the arms' inputs and conditions
  std::vector<Row> rows_;
};

bool replace_one_region(Draft& draft, Module& module) {
  const Flow flow(draft.function, &draft.memory);
  const Counts counts(draft.function);
  return std::ranges::any_of(flow.order(), [&](BlockId head) {
    return draft.function.blocks[head].end.kind == Terminator::Kind::branch &&
           Region(draft, counts, head).replace_by_table(module, flow);
  });
}

}  // namespace

void use_lookup_tables(Draft& draft, Module& module) {
  rename_temporaries(draft);
  for (size_t tables = 0; tables < most_tables && replace_one_region(draft, module); ++tables)
    rename_temporaries(draft);
  LookupTable constants;
  compare_draws_as_ints(draft, constants, Counts(draft.function).writes);
  read_columns_in_place(draft, module, constants);
  rename_temporaries(draft);
  remove_dead_code(draft);
}

}  // namespace ruse::ir
