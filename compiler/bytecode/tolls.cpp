#include "compiler/bytecode/tolls.h"

#include <algorithm>
#include <vector>

#include "vm/format/work.h"

namespace ruse::bytecode {
namespace {

// How far code may run on from a call or a toll. It is well short of where the interpreter takes an agent to be far
// over its work.
constexpr uint32_t usual_credit = 1U << 14;
constexpr uint32_t toll_size = vm::info_of(vm::Opcode::toll).size;

uint32_t first_operand(const Instruction& instruction) { return instruction.operands[0].value; }

uint32_t work_of(const Instruction& instruction) {
  return instruction.dropped ? 0 : vm::work_of(vm::info_of(instruction.opcode), first_operand(instruction));
}

bool is_burn(const Instruction& instruction) { return instruction.opcode == vm::Opcode::burn && !instruction.dropped; }

uint32_t credit_of(const Instruction& burn) {
  return std::min(vm::credit_at(vm::Operation::burn, first_operand(burn), 0), vm::longest_unchecked_run);
}

// Every loop has a `burn`, so without the edges out of those the code has no cycles. This visits it in topological
// order, and carries along the least credit that any path has left.
class TollPlanner {
 public:
  explicit TollPlanner(const FunctionCode& compiled) : compiled_(compiled), arrivals_(compiled.instructions.size()) {}

  // By instruction: the toll that goes before it, or 0.
  std::vector<uint32_t> plan(uint32_t paid_by_the_call) {
    arrivals_[0].arrive(paid_by_the_call);
    for (uint32_t at = 0; at < arrivals_.size(); ++at) {
      const Instruction& instruction = compiled_.instructions[at];
      if (is_burn(instruction)) arrivals_[at + 1].arrive(credit_of(instruction) - work_of(instruction));
      for_each_free_successor(at, [&](uint32_t to) { ++arrivals_[to].predecessors_left; });
    }
    std::vector<uint32_t> ready;
    for (uint32_t at = 0; at < arrivals_.size(); ++at) {
      if (arrivals_[at].predecessors_left == 0) ready.push_back(at);
    }
    std::vector<uint32_t> tolls(arrivals_.size());
    while (!ready.empty()) {
      const uint32_t at = ready.back();
      ready.pop_back();
      if (is_burn(compiled_.instructions[at])) continue;
      Arrival arrival = arrivals_[at];
      const uint32_t work = work_of(compiled_.instructions[at]);
      if (work > arrival.credit) {
        arrival.credit = usual_credit + work;
        tolls[at] = arrival.credit + toll_size;
      }
      for_each_free_successor(at, [&](uint32_t to) {
        arrivals_[to].arrive(arrival.credit - work);
        if (--arrivals_[to].predecessors_left == 0) ready.push_back(to);
      });
    }
    return tolls;
  }

 private:
  struct Arrival {
    uint32_t credit = UINT32_MAX;  // the least on any path to the instruction
    uint32_t predecessors_left = 0;

    void arrive(uint32_t with_credit) { credit = std::min(credit, with_credit); }
  };

  template <class Visit>
  void for_each_free_successor(uint32_t at, Visit visit) const {
    const Instruction& instruction = compiled_.instructions[at];
    if (is_burn(instruction)) return;
    if (instruction.dropped || vm::flow_of(vm::info_of(instruction.opcode).operation) != vm::Flow::ends) visit(at + 1);
    if (instruction.dropped) return;
    for (const ir::BlockId block : compiled_.targets_of(instruction)) visit(compiled_.block_starts[block]);
  }

  const FunctionCode& compiled_;
  std::vector<Arrival> arrivals_;
};

void insert_tolls(FunctionCode& compiled, const std::vector<uint32_t>& tolls) {
  std::vector<Instruction> instructions;
  std::vector<uint32_t> moved_to;
  for (size_t at = 0; at < tolls.size(); ++at) {
    moved_to.push_back(static_cast<uint32_t>(instructions.size()));
    if (tolls[at] != 0) {
      instructions.push_back({.opcode = vm::Opcode::toll,
                              .operation = vm::Operation::toll,
                              .count = 1,
                              .position = compiled.instructions[at].position,
                              .operands = {{.kind = {vm::Role::work}, .value = tolls[at]}}});
    }
    instructions.push_back(compiled.instructions[at]);
  }
  moved_to.push_back(static_cast<uint32_t>(instructions.size()));
  for (uint32_t& start : compiled.block_starts) start = moved_to[start];
  compiled.instructions = std::move(instructions);
}

}  // namespace

uint32_t add_tolls(FunctionCode& compiled) {
  uint64_t work = 0;
  uint32_t least_credit = usual_credit;
  for (const Instruction& instruction : compiled.instructions) {
    work += work_of(instruction);
    if (is_burn(instruction)) least_credit = std::min(least_credit, credit_of(instruction));
  }
  const auto paid = static_cast<uint32_t>(std::min<uint64_t>(work, usual_credit));
  if (work <= least_credit) return paid;
  const std::vector<uint32_t> tolls = TollPlanner(compiled).plan(paid);
  if (std::ranges::any_of(tolls, [](uint32_t toll) { return toll != 0; })) insert_tolls(compiled, tolls);
  return paid;
}

}  // namespace ruse::bytecode
