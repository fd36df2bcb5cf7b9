#include "compiler/ir/resume/knowledge.h"

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/fold.h"

namespace ruse::ir {
namespace {

using KnownKind = Known::Kind;

// The operation on each pair of values.
Known fold_each(Op op, const Known& a, const Known& b) {
  Known result;
  for (const int32_t left : a.values()) {
    for (const int32_t right : b.values()) {
      const std::optional<Operand> value = fold(op, i32(left), i32(right));
      if (!value || value->type != Type::i32 || !result.add(static_cast<int32_t>(value->bits))) return {};
    }
  }
  return result;
}

// Whether a stamp is the current tick, if that is known. No tick has the number 0.
std::optional<bool> is_current(const Known& stamp) {
  if (stamp.kind == KnownKind::tick) return true;
  if (stamp.kind == KnownKind::old_tick || stamp == Known::constant(0)) return false;
  return std::nullopt;
}

}  // namespace

bool Known::add(int32_t value) {
  if (count != 0 && may_be(value)) return true;
  if (count == most_values) {
    *this = {};
    return false;
  }
  kind = Kind::one_of;
  items[count++] = value;
  for (size_t at = count - 1; at > 0 && items[at] < items[at - 1]; --at) std::swap(items[at], items[at - 1]);
  return true;
}

Known result_of(const Instruction& instruction, const Known& a, const Known& b) {
  const Op op = instruction.op;
  if (op == Op::move) return a;
  if (op == Op::now) return {KnownKind::now};
  if (op == Op::tick) return {KnownKind::tick};
  if (op == Op::time_add && a.kind == KnownKind::now) return {KnownKind::future};
  if ((op == Op::equal || op == Op::not_equal) && (a.kind == KnownKind::tick || b.kind == KnownKind::tick)) {
    const std::optional<bool> are_equal = is_current(a.kind == KnownKind::tick ? b : a);
    if (are_equal) return Known::constant(*are_equal == (op == Op::equal) ? 1 : 0);
  }
  const bool is_foldable = info_of(op).effect == Effect::pure && op != Op::select;
  const Known folded = is_foldable ? fold_each(op, a, instruction.b.type == Type::none ? a : b) : Known{};
  return folded.count == 0 && gives_bool(op) ? Known::either(0, 1) : folded;
}

Known narrowed(Op comparison, const Known& a, int32_t b, bool is_swapped, bool result) {
  Known left;
  for (const int32_t value : a.values()) {
    const std::optional<Operand> holds =
        is_swapped ? fold(comparison, i32(b), i32(value)) : fold(comparison, i32(value), i32(b));
    if (!holds || (holds->bits != 0) == result) left.add(value);
  }
  return left.count != 0 ? left : a;
}

Known CellFacts::of(uint32_t offset, uint32_t size) const {
  const auto fact = std::ranges::lower_bound(facts_, offset, {}, &CellFact::offset);
  return fact != facts_.end() && fact->offset == offset && fact->size == size ? fact->known : Known{};
}

void CellFacts::set(uint32_t offset, uint32_t size, const Known& known) {
  const auto place = erase_overlapping(offset, size);
  if (known.kind != KnownKind::nothing) facts_.insert(place, {offset, size, known});
}

void CellFacts::forget(uint64_t offset, uint64_t size) { erase_overlapping(offset, size); }

std::vector<CellFact>::iterator CellFacts::erase_overlapping(uint64_t offset, uint64_t size) {
  // Facts mostly come in rising order, so the search starts from the back.
  auto end = facts_.end();
  while (end != facts_.begin() && end[-1].offset >= offset + size) --end;
  auto first = end;
  while (first != facts_.begin() && first[-1].offset + first[-1].size > offset) --first;
  return facts_.erase(first, end);
}

Known Knowledge::of(const Operand& operand) const {
  if (!operand.is_register())
    return operand.type == Type::i32 ? Known::constant(static_cast<int32_t>(operand.bits)) : Known{};
  const auto fact = std::ranges::lower_bound(registers, operand.reg, {}, &RegisterFact::reg);
  return fact != registers.end() && fact->reg == operand.reg ? fact->known : Known{};
}

void Knowledge::set(Register reg, const Known& known) {
  auto fact = std::ranges::lower_bound(registers, reg, {}, &RegisterFact::reg);
  if (fact != registers.end() && fact->reg == reg) fact = registers.erase(fact);
  if (known.kind != KnownKind::nothing) registers.insert(fact, {reg, known});
}

}  // namespace ruse::ir
