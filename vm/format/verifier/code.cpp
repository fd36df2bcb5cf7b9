// Verifies each function's code, in up to three passes:
//
//   instructions  each one decodes, and its operands are valid
//   edges         each jump lands on an instruction of the same function
//   paths         every loop burns fuel, and no path does more work than it has paid for
//
// An edge is *free* unless it leaves a `burn`. Every loop burns fuel exactly if the free edges form no cycle.
#include "vm/core/arithmetic.h"
#include "vm/format/instruction.h"
#include "vm/format/verifier/operand_verifier.h"
#include "vm/format/verifier/verification.h"
#include "vm/format/work.h"

namespace ruse::vm {
namespace {

// 0 for a plain opcode.
constexpr uint16_t parts_run_by(Opcode opcode) {
  if (!is_fused(opcode)) return 0;
  return is_retired(opcode) ? 1 : run_of(opcode).count;
}

// The opcodes of the fused runs, one run after another. A game need not ship `fused_table`, which is far larger.
constexpr struct PackedRuns {
  static constexpr size_t total = [] {
    size_t sum = 0;
    for (uint32_t number = 0; number < opcode_count; ++number) sum += parts_run_by(static_cast<Opcode>(number));
    return sum;
  }();

  constexpr PackedRuns() {
    uint16_t* end = starts;
    for (uint32_t number = 0; number < opcode_count; ++number) {
      const auto fused = static_cast<Opcode>(number);
      const uint16_t count = parts_run_by(fused);
      if (count == 0) continue;
      for (uint32_t part = 0; part < count; ++part) opcodes[*end + part] = run_of(fused).parts[part].opcode;
      end[1] = *end + count;
      ++end;
    }
  }

  [[nodiscard]] View<Opcode> of(Opcode fused) const {
    const uint16_t* start = &starts[info_of(fused).run];
    return {opcodes + start[0], static_cast<uint32_t>(start[1] - start[0])};
  }
  [[nodiscard]] Opcode first_of(Opcode any) const { return is_fused(any) ? of(any)[0] : any; }

  uint16_t starts[std::size(fused_words::fused_table) + 1]{};
  Opcode opcodes[total]{};
} packed_runs;

// Instructions are a whole number of these long.
constexpr uint32_t code_unit = 2;

class CodeVerifier {
 public:
  explicit CodeVerifier(Verification& verification) : v(verification) {}

  bool run() {
    uint32_t longest = 0;
    for (const FunctionInfo& function : v.image.functions) longest = maximum(longest, function.code.count);
    const uint32_t units = longest / code_unit + 1;
    // Every operand that has a need takes at least 4 bytes.
    if (!v.allocate(v.needs, v.image.code.size() / 4) || !v.allocate(v.first_needs, v.image.functions.size() + 1) ||
        !v.allocate(predecessors_, units) || !v.allocate(ready_, units) || !v.allocate(credits_, units)) {
      return false;
    }
    uint32_t need_count = 0;
    for (uint32_t i = 0; i < v.image.functions.size(); ++i) {
      v.enter("function", i);
      code_ = v.image.code[v.image.functions[i].code];
      if (!instructions(OperandVerifier(v, v.image.functions[i], need_count)) || !edges()) return false;
      v.enter("function", i);
      most_credit_ = code_.size() > longest_unchecked_run ? longest_unchecked_run : UINT32_MAX;
      const uint32_t paid = minimum(v.image.functions[i].work, most_credit_);
      credits_[0] = paid;
      if ((jumps_back_ || work_ > minimum(paid, least_credit_)) && !paths()) return false;
      v.first_needs[i + 1] = need_count;
    }
    return true;
  }

 private:
  [[nodiscard]] Opcode opcode_at(uint32_t at) const { return load<Opcode>(&code_[at]); }

  // The next three are for code that has been decoded once.

  // It means something only if the instruction starts with a Part::value.
  [[nodiscard]] uint32_t first_operand_at(uint32_t at) const {
    return info_of(opcode_at(at)).size >= opcode_size + 4 ? load<uint32_t>(&code_[at + opcode_size]) : 0;
  }

  [[nodiscard]] uint32_t size_at(uint32_t at) const {
    const OpcodeInfo& info = info_of(opcode_at(at));
    if (info.operation != Operation::jump_table) return info.size;
    return info.size + load<uint32_t>(&code_[at + info.size - target_size]) * target_size;
  }

  // Visits the places that can follow an instruction, unless it burns fuel.
  template <class Visit>
  void for_each_free_successor(uint32_t at, Visit visit) const {
    const Operation operation = info_of(opcode_at(at)).operation;
    if (operation == Operation::burn) return;
    const uint32_t size = size_at(at);
    if (flow_of(operation) != Flow::ends) visit(int64_t{at} + size);
    for_each_target(&code_[at], size, [&](int32_t distance) { visit(int64_t{at} + distance); });
  }

  bool instructions(OperandVerifier operands) {
    Instruction instruction;
    bool ends = false;
    count_ = 0;
    work_ = 0;
    least_credit_ = UINT32_MAX;
    std::memset(predecessors_, 0, (code_.size() / code_unit + 1) * sizeof *predecessors_);
    for (uint32_t at = 0; at < code_.size(); at += instruction.size) {
      v.enter_instruction(at);
      RUSE_REQUIRE(v, decode(&code_[at], code_.size() - at, instruction), "no such instruction");
      if (!operands.check(instruction)) return false;
      const OpcodeInfo& info = info_of(instruction.opcode);
      const uint32_t operand = instruction.operands[0][Part::value];
      ends = flow_of(info.operation) == Flow::ends;
      work_ += work_of(info, operand);
      least_credit_ = minimum(least_credit_, credit_at(info.operation, operand, UINT32_MAX));
      predecessors_[at / code_unit] = 1;
      credits_[at / code_unit] = UINT32_MAX;
      ++count_;
    }
    RUSE_REQUIRE(v, ends, "it runs off its end");
    return true;
  }

  bool edges() {
    jumps_back_ = false;
    for (uint32_t at = 0; at < code_.size(); at += size_at(at)) {
      v.enter_instruction(at);
      RUSE_REQUIRE(v, !is_fused(opcode_at(at)) || starts_its_run(at), "a fused opcode does not start its run");
      bool lands = true;
      for_each_free_successor(at, [&](int64_t to) {
        lands = lands && to >= 0 && to < code_.size() && to % code_unit == 0 && predecessors_[to / code_unit] != 0;
        if (lands) ++predecessors_[to / code_unit];
        jumps_back_ = jumps_back_ || to <= at;
      });
      RUSE_REQUIRE(v, lands, "it jumps to no instruction");
    }
    return true;
  }

  [[nodiscard]] bool starts_its_run(uint32_t at) const {
    for (const Opcode part : packed_runs.of(opcode_at(at))) {
      if (at == code_.size() || packed_runs.first_of(opcode_at(at)) != part) return false;
      at += size_at(at);
    }
    return true;
  }

  // Takes from the credit what an instruction costs. What follows it can rely on no more than is then left.
  bool pay(uint32_t at) {
    const OpcodeInfo& info = info_of(opcode_at(at));
    const uint32_t operand = first_operand_at(at);
    const uint32_t credit = minimum(credit_at(info.operation, operand, credits_[at / code_unit]), most_credit_);
    const uint32_t work = work_of(info, operand);
    if (work > credit) v.enter_instruction(at);
    RUSE_REQUIRE(v, work <= credit, "it does more work than it has paid for");
    const auto limit = [&](int64_t to) { credits_[to / code_unit] = minimum(credits_[to / code_unit], credit - work); };
    if (info.operation == Operation::burn) limit(at + info.size);
    for_each_free_successor(at, limit);
    return true;
  }

  // A topological sort over the free edges, by Kahn's algorithm. An instruction that it never reaches is in a cycle, or
  // after one.
  bool paths() {
    uint32_t found = 0;
    for (uint32_t at = 0; at < code_.size(); at += size_at(at)) {
      if (predecessors_[at / code_unit] == 1) ready_[found++] = at;
      if (packed_runs.first_of(opcode_at(at)) == Opcode::burn && !pay(at)) return false;
    }
    for (uint32_t taken = 0; taken < found; ++taken) {
      if (!pay(ready_[taken])) return false;
      for_each_free_successor(ready_[taken], [&](int64_t to) {
        if (--predecessors_[to / code_unit] == 1) ready_[found++] = static_cast<uint32_t>(to);
      });
    }
    RUSE_REQUIRE(v, found == count_, "a loop burns no fuel");
    return true;
  }

  Verification& v;
  View<uint8_t> code_;
  uint32_t count_ = 0;
  uint64_t work_ = 0;          // of all its instructions
  uint32_t least_credit_ = 0;  // that any of them gives
  uint32_t most_credit_ = 0;   // that any of them may give
  bool jumps_back_ = false;
  uint32_t* credits_ = nullptr;  // by unit: the least work that is paid for, on any path to it
  uint32_t* predecessors_ =
      nullptr;  // by unit: 0 inside an instruction; at its start, 1 more than the free edges to it
  uint32_t* ready_ = nullptr;
};

}  // namespace

bool verify_code(Verification& v) { return CodeVerifier(v).run(); }

}  // namespace ruse::vm
