#include "compiler/native/generate/translator.h"

#include <bit>
#include <utility>

namespace ruse::native {

Translator::Translator(FunctionWriter& out, const InliningPlan& plan, Bases bases, const Metadata::Scope& scope)
    : out_(out),
      unit_(out.unit),
      plan_(plan),
      function_(out.unit.module.functions[plan.function]),
      bases_(std::move(bases)),
      scope_(scope),
      returned_(out.new_label()),
      variables_(function_.registers.size()) {
  for (size_t id = 0; id < function_.blocks.size(); ++id) labels_.push_back(out.new_label());
  if (function_.result != ir::Type::none) result_variable_ = out.variable(llvm_type(function_.result));
}

Value Translator::translate(std::span<const Value> arguments) {
  out_.locate(scope_, function_.position);
  for (ir::Register reg = 0; reg < function_.parameter_count; ++reg) set(reg, arguments[reg]);
  out_.jump(labels_[0]);

  for (size_t id = 0; id < function_.blocks.size(); ++id) {
    current_ = {};
    out_.start_block(labels_[id]);
    for (const ir::Instruction& instruction : function_.blocks[id].instructions) {
      out_.locate(scope_, instruction.position);
      const Value result = run(instruction);
      if (instruction.result != ir::no_register) set(instruction.result, result);
    }
    end_block(function_.blocks[id].end);
  }

  out_.start_block(returned_);
  if (result_variable_.empty()) return {};
  return out_.value("load {}, ptr {}", llvm_type(function_.result), result_variable_);
}

Value Translator::get(const ir::Operand& operand) {
  if (operand.is_register()) return get(operand.reg);
  return operand.is_constant() ? llvm_constant(operand) : "";
}

Value Translator::get(ir::Register reg) {
  Value& value = current_[reg];
  if (value.empty()) value = out_.value("load {}, ptr {}", llvm_type(function_.registers[reg]), variable_of(reg));
  return value;
}

void Translator::set(ir::Register reg, const Value& value) {
  current_[reg] = value;
  if (unit_.survey[plan_.function].crosses_blocks[reg]) {
    out_.line("store {} {}, ptr {}", llvm_type(function_.registers[reg]), value, variable_of(reg));
  }
}

const Value& Translator::variable_of(ir::Register reg) {
  if (variables_[reg].empty()) variables_[reg] = out_.variable(llvm_type(function_.registers[reg]));
  return variables_[reg];
}

// Calls that write instructions are never two arguments of one call: C++ leaves their order open.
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
    case Op::weight: return extreme(ir::Type::f32, true, finite_weight(instruction.a), "0.0");
    case Op::burn: burn(instruction.index); break;

    case Op::wake_at: wake_at(get(instruction.a)); break;
    case Op::is_pending: return is_pending(get(instruction.a));
    case Op::wake_if_bound: wake_if_bound(instruction.index); break;
    case Op::watch: watch(instruction); break;
    case Op::resume_point: return !out_.resume_point.empty() ? out_.resume_point : load(ir::Width::u8, resume_point());
    case Op::set_resume_point: store(ir::Width::u8, get(instruction.a), resume_point()); break;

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

// LLVM would search among rows that lead to one place, with branches that cannot be predicted.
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
  const Value in_range = out_.value("icmp ult i32 {}, {}", row, table.targets.size());
  const Value shifted = out_.value("lshr i32 {}, {}", static_cast<int32_t>(widest), row);
  const Value is_shared =
      out_.value("select i1 {}, i1 {}, i1 false", in_range, out_.value("trunc i32 {} to i1", shifted));
  const auto others = out_.new_label();
  out_.line("br i1 {}, label %{}, label %{}", is_shared, labels_[table.targets[std::countr_zero(widest)]], others);
  out_.start_block(others);
}

void Translator::end_block(const ir::Terminator& end) {
  using Kind = ir::Terminator::Kind;
  out_.locate(scope_, end.position);
  switch (end.kind) {
    case Kind::jump: out_.jump(labels_[end.targets[0]]); break;
    case Kind::branch: {
      const Value condition = is_true(end.value);
      out_.line("br i1 {}, label %{}, label %{}", condition, labels_[end.targets[0]], labels_[end.targets[1]]);
      break;
    }
    case Kind::table: {
      std::string cases;
      std::string weights;
      for (size_t i = 0; i < end.targets.size(); ++i) {
        cases += fmt::format(" i32 {}, label %{}", i, labels_[end.targets[i]]);
        weights += ", i32 10000";
      }
      const Value value = get(end.value);
      test_for_shared_target(end, value);
      out_.line(R"(switch i32 {}, label %{} [{} ], !prof !{{!"branch_weights", i32 1{}}})", value,
                out_.fault_block(vm::Fault::corrupt_state), cases, weights);
      break;
    }
    case Kind::leave:
      if (!result_variable_.empty()) {
        out_.line("store {} {}, ptr {}", llvm_type(function_.result), get(end.value), result_variable_);
      }
      out_.jump(returned_);
      break;
    case Kind::fault: out_.jump(out_.fault_block(end.fault)); break;
  }
}

}  // namespace ruse::native
