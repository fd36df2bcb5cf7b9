#include "compiler/native/generate/translator.h"

#include <bit>
#include <utility>

namespace ruse::native {

Translator::Translator(FunctionWriter& out, const InliningPlan& plan, Bases bases, uint32_t copy)
    : out_(out),
      unit_(out.unit),
      plan_(plan),
      function_(out.unit.module.functions[plan.function]),
      bases_(std::move(bases)),
      copy_(copy),
      returned_(out.new_label()),
      variables_(function_.registers.size()) {
  for (size_t id = 0; id < function_.blocks.size(); ++id) labels_.push_back(out.new_label());
  if (function_.result != ir::Type::none) result_ = out.variable(scalar_of(function_.result), false);
}

Value Translator::translate(std::span<const Value> arguments) {
  locate(function_.position);
  for (ir::Register reg = 0; reg < function_.parameter_count; ++reg) set(reg, arguments[reg]);
  out_.jump(labels_[0]);

  for (size_t id = 0; id < function_.blocks.size(); ++id) {
    out_.start_block(labels_[id]);
    out_.scope([&] { translate_block(function_.blocks[id]); });
  }

  out_.start_block(returned_);
  return result_ ? out_.get(result_) : Value();
}

void Translator::translate_block(const ir::Block& block) {
  current_ = {};
  for (const ir::Instruction& instruction : block.instructions) {
    locate(instruction.position);
    const Value result = run(instruction);
    if (instruction.result != ir::no_register) set(instruction.result, result);
  }
  end_block(block.end);
}

Value Translator::get(const ir::Operand& operand) {
  if (operand.is_register()) return get(operand.reg);
  return operand.is_constant() ? out_.constant(operand) : Value();
}

Value Translator::get(ir::Register reg) {
  Value& value = current_[reg];
  if (!value) value = out_.get(variable_of(reg));
  return value;
}

void Translator::set(ir::Register reg, const Value& value) {
  current_[reg] = value;
  if (unit_.survey[plan_.function].crosses_blocks[reg]) out_.set(variable_of(reg), value);
}

const Variable& Translator::variable_of(ir::Register reg) {
  if (!variables_[reg]) variables_[reg] = out_.variable(scalar_of(function_.registers[reg]), false);
  return variables_[reg];
}

Value Translator::to_bool(const Value& flag) {
  latest_flag_ = flag;
  return latest_bool_ = out_.resize(flag, Scalar::i32);
}

// Most branches are on the comparison just before them.
Value Translator::is_not_zero(const Value& value) {
  return value == latest_bool_ ? latest_flag_ : out_.with(Operation::not_equal, value, 0);
}

Value Translator::run(const ir::Instruction& instruction) {
  using ir::Op;
  switch (instruction.op) {
    case Op::load: return load(instruction.width, pointer_to(instruction.at));
    case Op::store: {
      const Value value = get(instruction.a);
      store(instruction.width, value, pointer_to(instruction.at));
      break;
    }
    case Op::copy:
    case Op::zero: copy(instruction); break;

    case Op::now: return out_.read(context::now);
    case Op::tick: return out_.read(context::tick);
    case Op::self: return self();
    case Op::alive: return is_alive(get(instruction.a));
    case Op::random:
    case Op::random_int:
    case Op::roll: return draw(instruction);
    case Op::weight: return out_.maximum(finite_weight(instruction.a), out_.real(0));
    case Op::burn: burn(instruction.index); break;

    case Op::wake_at: wake_at(get(instruction.a)); break;
    case Op::is_pending: return is_pending(get(instruction.a));
    case Op::wake_if_bound: wake_if_bound(instruction.index); break;
    case Op::watch: watch(instruction); break;
    case Op::resume_point: return out_.own_resume_point ? out_.own_resume_point : load(ir::Width::u8, resume_point());
    case Op::set_resume_point: {
      const Value point = get(instruction.a);
      store(ir::Width::u8, point, resume_point());
      break;
    }

    case Op::call:
    case Op::call_cleanup: return call(instruction);
    case Op::is_bound: return is_bound(instruction.index);
    case Op::call_extern: call_extern(instruction); break;
    case Op::start_action: start_action(instruction); break;
    case Op::end_action: end_action(instruction); break;
    case Op::service: service(instruction); break;
    default: return calculate(instruction);
  }
  return {};
}

// A compiler would search among rows that lead to one place, with branches that cannot be predicted.
void Translator::test_for_shared_target(const ir::Terminator& table, const Value& row) {
  constexpr size_t most_rows = 32;
  if (function_.cold || table.targets.size() > most_rows) return;
  uint32_t widest = 0;
  for (const ir::BlockId target : table.targets) {
    uint32_t rows = 0;
    for (size_t i = 0; i < table.targets.size(); ++i) rows |= table.targets[i] == target ? 1U << i : 0;
    // The first row is that of a node which has ended.
    if (target != table.targets[0] && std::popcount(rows) > std::popcount(widest)) widest = rows;
  }
  if (std::popcount(widest) < 2) return;
  const Value in_range = out_.with(Operation::below, row, static_cast<int64_t>(table.targets.size()));
  const Value bit = out_.resize(out_.apply(Operation::shift_right, out_.i32(widest), row), Scalar::flag);
  const Value is_shared = out_.select(in_range, bit, out_.integer(Scalar::flag, 0));
  out_.jump_if(is_shared, labels_[table.targets[std::countr_zero(widest)]], Odds::even);
}

void Translator::end_block(const ir::Terminator& end) {
  using Kind = ir::Terminator::Kind;
  locate(end.position);
  switch (end.kind) {
    case Kind::jump: out_.jump(labels_[end.targets[0]]); break;
    case Kind::branch:
      out_.branch(is_not_zero(get(end.value)), labels_[end.targets[0]], labels_[end.targets[1]]);
      break;
    case Kind::table: {
      std::vector<Label> targets;
      for (const ir::BlockId target : end.targets) targets.push_back(labels_[target]);
      const Value row = get(end.value);
      test_for_shared_target(end, row);
      out_.table(row, targets, out_.fault_block(vm::Fault::corrupt_state));
      break;
    }
    case Kind::leave:
      if (result_) out_.set(result_, get(end.value));
      out_.jump(returned_);
      break;
    case Kind::fault: out_.jump(out_.fault_block(end.fault)); break;
  }
}

}  // namespace ruse::native
