#include "compiler/lower/behaviours/triggers.h"

#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

// A patch finds it by its clause, and starts it empty for a clause that is new.
Value add_clause_field(Frame& frame, Node& owner, const model::Clause& clause, const std::string& name,
                       const Layout& layout, vm::FieldRole role) {
  const Value field = frame.add_field(owner, name, layout, role);
  frame.label(field.at, label_of(frame.unit.catalogue, clause, name), InitialValue{vm::empty_start});
  return field;
}

Address add_flag(Frame& frame, Node& owner, const model::Clause& clause, const std::string& name) {
  return add_clause_field(frame, owner, clause, name, frame.unit.layouts.boolean(), vm::FieldRole::internal).at;
}

Address add_deadline(Frame& frame, Node& owner, const model::Clause& clause, const std::string& name) {
  return add_clause_field(frame, owner, clause, name, frame.unit.layouts.time(), vm::FieldRole::instant).at;
}

}  // namespace

HeldEvent::HeldEvent(Frame& frame, Node& owner, const model::Clause& held_clause)
    : clause(held_clause),
      variables_(variables_of(held_clause.pattern)),
      is_kept_(add_flag(frame, owner, held_clause, "#kept")) {
  if (clause.held_for != nullptr) deadline_ = add_deadline(frame, owner, clause, "#kept_until");
  for (const model::Variable* variable : variables_) {
    values_.push_back(add_clause_field(frame, owner, clause, "#kept_" + variable->name,
                                       frame.unit.layouts.of(variable->type), vm::FieldRole::local));
  }
}

void HeldEvent::start(Code& code) const {
  forget(code);
  for (const Value& value : values_) code.clear(value);
}

//   #kept_until = now + <duration>       if the clause has one
//   #kept_x = x                          for each variable of the pattern
//   #kept = true; wake next tick
void HeldEvent::keep(Code& code) const {
  if (deadline_) code.store(Width::i64, *deadline_, code.after(evaluate_scalar(code, *clause.held_for)));
  for (size_t number = 0; number < values_.size(); ++number)
    code.put(values_[number], code.frame.find(variables_[number]));
  code.store(Width::u8, is_kept_, ir::i32(1));
  code.wake_next_tick();
  code.trace_source(vm::TraceKind::held_off, clause.span);
}

Operand HeldEvent::is_waiting(Code& code) const {
  const Operand is_kept = code.load(Width::flag, is_kept_);
  if (!deadline_) return is_kept;
  return code.compute(Op::bit_and, is_kept, code.compute(Op::less, code.now(), code.load(Width::i64, *deadline_)));
}

void HeldEvent::drop(Code& code, Loss why) const {
  forget(code);
  code.trace_source(vm::TraceKind::dropped, clause.span, ir::i32(static_cast<int64_t>(why)));
}

//   if not #kept: goto otherwise
//   if now >= #kept_until, or a kept plain entity is gone: #kept = false; goto otherwise
void HeldEvent::require(Code& code, BlockId otherwise) const {
  code.at(clause.span);
  code.jump_unless(code.load(Width::flag, is_kept_), otherwise);
  const auto dropping = [&](Loss why) {
    return code.out_of_line([&] {
      drop(code, why);
      code.jump(otherwise);
    });
  };
  if (deadline_) code.jump_unless(is_waiting(code), dropping(Loss::too_old));
  for (const Value& value : values_) {
    if (value.layout->is_plain_entity())
      code.jump_unless(code.compute(Op::alive, code.scalar(value)), dropping(Loss::entity_gone));
  }
}

void HeldEvent::recall(Code& code) const {
  for (size_t number = 0; number < values_.size(); ++number)
    code.put(code.declare(variables_[number]), values_[number]);
}

LastingCondition::LastingCondition(Frame& frame, Node& owner, const model::Clause& clause)
    : clause_(clause),
      is_true_(add_flag(frame, owner, clause, "#holds")),
      deadline_(add_deadline(frame, owner, clause, "#lasted_at")) {}

//   if not <condition>: #holds = false
//   else if not #holds: #lasted_at = now + <duration>; #holds = true
void LastingCondition::update(Code& code) const {
  const BlockId after = code.new_block();
  code.at(clause_.span);
  lower::require(code, clause_.condition, code.out_of_line([&] {
    if (code.traces(vm::TraceKind::passed_over)) {
      code.if_then(code.load(Width::flag, is_true_),
                   [&] { code.trace_source(vm::TraceKind::passed_over, clause_.span, ir::i32(2)); });
    }
    start(code);
    code.jump(after);
  }),
                 Waits::either_way);
  code.jump_if(code.load(Width::flag, is_true_), after);
  code.store(Width::i64, deadline_, code.after(evaluate_scalar(code, *clause_.lasting)));
  code.store(Width::u8, is_true_, ir::i32(1));
  code.trace_source(vm::TraceKind::passed_over, clause_.span, ir::i32(1));
  code.continue_at(after);
}

//   if not #holds: goto otherwise
//   if now < #lasted_at: wake then; goto otherwise
void LastingCondition::require(Code& code, BlockId otherwise) const {
  code.jump_unless(code.load(Width::flag, is_true_), otherwise);
  code.jump_if(code.compute(Op::is_pending, code.load(Width::i64, deadline_)), otherwise);
}

}  // namespace ruse::lower
