// A linear scan. Code number n reads at the point 2n + 1 and writes at 2n + 2; parameters are set at 0.
#include "compiler/bytecode/allocate.h"

#include <algorithm>
#include <array>
#include <vector>

namespace ruse::bytecode {
namespace {

constexpr uint32_t nowhere = UINT32_MAX;

struct Lifetime {
  uint32_t start = nowhere, end = 0;
  bool local = false;  // set, and then read, within one block
};

// By point: the run of overlapping backward jumps that covers it, or just itself.
std::vector<Lifetime> find_loops(const Routine& routine) {
  std::vector<Lifetime> loops(routine.codes.size() * 2 + 1);
  for (uint32_t i = 0; i < routine.codes.size(); ++i) {
    for_each_target(routine, routine.codes[i], [&](ir::BlockId block) {
      if (routine.block_starts[block] <= i) loops[routine.block_starts[block] * 2 + 1].end = i * 2 + 2;
    });
  }
  for (uint32_t start = 0, end = 0; start < loops.size(); start = ++end) {
    for (uint32_t point = start; point <= end; ++point) end = std::max(end, loops[point].end);
    std::fill(loops.begin() + start, loops.begin() + end + 1, Lifetime{start, end});
  }
  return loops;
}

std::vector<Lifetime> find_lifetimes(Routine& routine) {
  std::vector<Lifetime> lifetimes(routine.registers.size());
  std::fill_n(lifetimes.begin(), routine.parameter_count, Lifetime{0, 0});
  for (size_t block = 0; block + 1 < routine.block_starts.size(); ++block) {
    const uint32_t first = routine.block_starts[block];
    for (uint32_t i = first; i < routine.block_starts[block + 1]; ++i) {
      if (routine.codes[i].dropped) continue;
      for_each_register(routine.codes[i], [&](uint32_t reg, bool written) {
        Lifetime& life = lifetimes[reg];
        const uint32_t point = i * 2 + (written ? 2 : 1);
        if (point < life.start) life.start = point, life.local = written;
        life.end = std::max(life.end, point);
        life.local = life.local && life.start > first * 2;
      });
    }
  }
  const std::vector<Lifetime> loops = find_loops(routine);
  for (Lifetime& life : lifetimes) {
    if (life.start != nowhere && !life.local) life = {loops[life.start].start, loops[life.end].end};
  }
  return lifetimes;
}

// Registers in lists, by point.
class Buckets {
 public:
  Buckets(size_t points, size_t registers) : first_(points, nowhere), next_(registers) {}

  void add(uint32_t point, ir::Register reg) {
    next_[reg] = first_[point];
    first_[point] = reg;
  }

  template <class Visit>
  void for_each(uint32_t point, Visit visit) const {
    for (uint32_t reg = first_[point]; reg != nowhere; reg = next_[reg]) visit(reg);
  }

 private:
  std::vector<uint32_t> first_, next_;
};

// Gives each register but the arguments a number, and returns the type of each number.
std::vector<ir::Type> scan(Routine& routine, std::vector<uint32_t>& numbers) {
  const std::vector<Lifetime> lifetimes = find_lifetimes(routine);
  const auto points = static_cast<uint32_t>(routine.codes.size() * 2 + 1);
  Buckets starting(points, lifetimes.size());
  Buckets ending(points, lifetimes.size());
  for (auto reg = static_cast<ir::Register>(lifetimes.size()); reg-- > 0;) {
    if (lifetimes[reg].start == nowhere || routine.is_argument[reg]) continue;
    starting.add(lifetimes[reg].start, reg);
    ending.add(lifetimes[reg].end, reg);
  }

  std::vector<ir::Type> types;
  std::array<std::vector<uint32_t>, 4> spare;  // by type; the latest goes first, which makes most moves vanish
  const auto spare_for = [&](ir::Register reg) -> auto& { return spare[static_cast<int>(routine.registers[reg])]; };
  for (uint32_t point = 0; point < points; ++point) {
    starting.for_each(point, [&](ir::Register reg) {
      if (spare_for(reg).empty()) {
        numbers[reg] = static_cast<uint32_t>(types.size());
        types.push_back(routine.registers[reg]);
      } else {
        numbers[reg] = spare_for(reg).back();
        spare_for(reg).pop_back();
      }
    });
    ending.for_each(point, [&](ir::Register reg) { spare_for(reg).push_back(numbers[reg]); });
  }
  return types;
}

}  // namespace

void allocate_registers(Routine& routine) {
  std::vector<uint32_t> numbers(routine.registers.size());
  std::vector<ir::Type> types = scan(routine, numbers);
  const auto top = static_cast<uint32_t>(types.size());
  for (ir::Register reg = 0; reg < numbers.size(); ++reg) {
    if (!routine.is_argument[reg]) continue;
    numbers[reg] = static_cast<uint32_t>(types.size());
    types.push_back(routine.registers[reg]);
  }
  routine.registers = std::move(types);

  for (Code& code : routine.codes) {
    if (code.dropped) continue;
    for_each_register(code, [&](uint32_t& reg, bool /*written*/) { reg = numbers[reg]; });
    const vm::OpcodeInfo& info = vm::info_of(code.opcode);
    uint32_t& first = code.operands[0][vm::Part::reg];
    if (info.operands[0].role == vm::Role::callee) first = first == ir::no_register ? top : numbers[first];
    code.dropped = info.operation == vm::Operation::move && info.operands[0].is_register() &&
                   info.operands[1].is_register() && first == code.operands[1][vm::Part::reg];
  }
}

}  // namespace ruse::bytecode
