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

uint32_t first_operand(const Code& code) { return code.operands[0].value; }

uint32_t work_of(const Code& code) {
  return code.dropped ? 0 : vm::work_of(vm::info_of(code.opcode), first_operand(code));
}

bool is_burn(const Code& code) { return code.opcode == vm::Opcode::burn && !code.dropped; }

uint32_t credit_of(const Code& burn) {
  return std::min(vm::credit_at(vm::Operation::burn, first_operand(burn), 0), vm::longest_unchecked_run);
}

// Visits the codes in an order in which each comes after all that lead to it, other than through a `burn`.
class TollPlanner {
 public:
  explicit TollPlanner(const Routine& routine) : routine_(routine), places_(routine.codes.size()) {}

  // By code: the toll that goes before it, or 0.
  std::vector<uint32_t> plan(uint32_t paid_by_the_call) {
    places_[0].arrive(paid_by_the_call);
    for (uint32_t at = 0; at < places_.size(); ++at) {
      const Code& code = routine_.codes[at];
      if (is_burn(code)) places_[at + 1].arrive(credit_of(code) - work_of(code));
      for_each_free_successor(at, [&](uint32_t to) { ++places_[to].waits; });
    }
    std::vector<uint32_t> ready;
    for (uint32_t at = 0; at < places_.size(); ++at) {
      if (places_[at].waits == 0) ready.push_back(at);
    }
    std::vector<uint32_t> tolls(places_.size());
    while (!ready.empty()) {
      const uint32_t at = ready.back();
      ready.pop_back();
      if (is_burn(routine_.codes[at])) continue;
      Place place = places_[at];
      const uint32_t work = work_of(routine_.codes[at]);
      if (work > place.credit) {
        place.credit = usual_credit + work;
        tolls[at] = place.credit + toll_size;
      }
      for_each_free_successor(at, [&](uint32_t to) {
        places_[to].arrive(place.credit - work);
        if (--places_[to].waits == 0) ready.push_back(to);
      });
    }
    return tolls;
  }

 private:
  struct Place {
    uint32_t credit = UINT32_MAX;  // the least on any path to the code
    uint32_t waits = 0;

    void arrive(uint32_t with_credit) { credit = std::min(credit, with_credit); }
  };

  template <class Visit>
  void for_each_free_successor(uint32_t at, Visit visit) const {
    const Code& code = routine_.codes[at];
    if (is_burn(code)) return;
    if (code.dropped || vm::flow_of(vm::info_of(code.opcode).operation) != vm::Flow::ends) visit(at + 1);
    if (code.dropped) return;
    for (const ir::BlockId block : routine_.targets_of(code)) visit(routine_.block_starts[block]);
  }

  const Routine& routine_;
  std::vector<Place> places_;
};

void insert_tolls(Routine& routine, const std::vector<uint32_t>& tolls) {
  std::vector<Code> codes;
  std::vector<uint32_t> moved_to;
  for (size_t at = 0; at < tolls.size(); ++at) {
    moved_to.push_back(static_cast<uint32_t>(codes.size()));
    if (tolls[at] != 0) {
      codes.push_back({.opcode = vm::Opcode::toll,
                       .operation = vm::Operation::toll,
                       .count = 1,
                       .position = routine.codes[at].position,
                       .operands = {{.kind = {vm::Role::work}, .value = tolls[at]}}});
    }
    codes.push_back(routine.codes[at]);
  }
  moved_to.push_back(static_cast<uint32_t>(codes.size()));
  for (uint32_t& start : routine.block_starts) start = moved_to[start];
  routine.codes = std::move(codes);
}

}  // namespace

uint32_t add_tolls(Routine& routine) {
  uint64_t work = 0;
  uint32_t least_credit = usual_credit;
  for (const Code& code : routine.codes) {
    work += work_of(code);
    if (is_burn(code)) least_credit = std::min(least_credit, credit_of(code));
  }
  const auto paid = static_cast<uint32_t>(std::min<uint64_t>(work, usual_credit));
  if (work <= least_credit) return paid;
  const std::vector<uint32_t> tolls = TollPlanner(routine).plan(paid);
  if (std::ranges::any_of(tolls, [](uint32_t toll) { return toll != 0; })) insert_tolls(routine, tolls);
  return paid;
}

}  // namespace ruse::bytecode
