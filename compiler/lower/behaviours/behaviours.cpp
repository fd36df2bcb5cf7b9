#include "compiler/lower/behaviours/behaviours.h"

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

using BehaviourKind = model::Behaviour::Kind;

vm::NodeKind node_kind(BehaviourKind kind) {
  switch (kind) {
    case BehaviourKind::action: return vm::NodeKind::action;
    case BehaviourKind::extern_action: return vm::NodeKind::extern_action;
    case BehaviourKind::goal: return vm::NodeKind::goal;
    case BehaviourKind::machine: return vm::NodeKind::machine;
    case BehaviourKind::controller: return vm::NodeKind::controller;
  }
  return {};
}

// The arguments lie at the start of the frame as one record, which is how the game and the tools read them.
void bind_parameters(const Subject& subject) {
  const Layout& record = subject.frame.unit.layouts.record(subject.behaviour.parameters);
  subject.node.arguments = &record;
  for (size_t number = 0; number < record.fields.size(); ++number) {
    const model::Variable* parameter = subject.behaviour.parameters[number];
    const Layout& layout = *record.fields[number].layout;
    const Value value = subject.frame.add_field(subject.node, parameter->name, layout, vm::FieldRole::argument);
    Slot& slot = subject.frame.slot(value.at.base);
    slot.offset = record.fields[number].offset;
    slot.is_guarded = layout.is_plain_entity() && subject.behaviour.kind == BehaviourKind::action;
    subject.frame.bind(parameter, value);
  }
}

void add_result(const Subject& subject) {
  Node& node = subject.node;
  node.result_layout = &subject.frame.unit.layouts.of(subject.behaviour.result);
  node.result = subject.frame.add_field(node, vm::result_field, *node.result_layout, vm::FieldRole::local).at;
  subject.frame.slot(node.result->base).start = Start{vm::empty_start};
}

void build_action(const Subject& subject) {
  Body body(subject.frame, subject.node);
  subject.note_start(body.code);
  body.build(subject.behaviour.body);
}

}  // namespace

void Subject::note_start(Code& code) const {
  for (const model::Timer* timer : timers) {
    const BlockId after = code.new_block();
    for (size_t number = 0; number < timer->first_arguments.size(); ++number) {
      const Value wanted = evaluate(code, *timer->first_arguments[number]);
      code.jump_unless(are_equal(code, code.loaded(frame.find(behaviour.parameters[number])), wanted), after);
    }
    const Value started = timer_place(code, timer);
    code.store(Width::i64, started.at, code.now());
    code.note_write(started.at);
    code.continue_at(after);
  }
  // The tools put the values back among the fixed arguments, which are in the node's name.
  std::string kinds(behaviour.fixed_arguments.empty() ? 0 : behaviour.parameters.size(), 'v');
  for (const model::FixedArgument& fixed : behaviour.fixed_arguments) kinds.insert(fixed.position, "f");
  code.trace_start(node, {node.arguments}, kinds);
}

void Subject::listen_for_gone_entities() const {
  for (const Layout::Field& argument : node.arguments->fields) {
    if (argument.layout->is_plain_entity()) node.sweeps = node.listens = true;
  }
}

void Subject::fail_if_argument_is_gone(const EventFunction& function) const {
  Code& code = function.code;
  for (const model::Variable* parameter : behaviour.parameters) {
    if (parameter->type->kind != vm::TypeKind::entity) continue;
    code.when(code.is(function.event, code.unit.sweep_event()), [&] {
      code.when(code.is(code.compute(Op::alive, code.scalar(frame.find(parameter))), 0), [&] {
        code.trace(
            {.kind = vm::TraceKind::ending, .span = parameter->span, .text = "`" + parameter->name + "` is gone"});
        end_node(code, node, vm::Outcome::failure);
      });
    });
  }
}

Node& lower_behaviour(Unit& unit, const model::Behaviour& behaviour, const std::vector<const model::Timer*>& timers) {
  Frame frame(unit);
  unit.catalogue.position(behaviour.span);
  const Subject subject{frame, frame.add_node(node_kind(behaviour.kind), behaviour.name, behaviour.span, nullptr),
                        behaviour, timers};
  subject.node.full_name = behaviour.full_name;
  bind_parameters(subject);
  if (behaviour.result != nullptr) add_result(subject);
  if (behaviour.kind != BehaviourKind::action) {
    subject.node.can_wait = subject.node.suspends = true;
    subject.listen_for_gone_entities();
  }
  switch (behaviour.kind) {
    case BehaviourKind::action: build_action(subject); break;
    case BehaviourKind::extern_action: build_extern_action(subject); break;
    case BehaviourKind::goal: build_goal(subject); break;
    case BehaviourKind::machine: build_machine(subject); break;
    case BehaviourKind::controller: build_controller(subject); break;
  }
  subject.node.unpaid_parts = frame.unpaid_parts;
  Room room(subject.node.arguments->size);
  frame.finish({&subject.node}, room);
  return subject.node;
}

}  // namespace ruse::lower
