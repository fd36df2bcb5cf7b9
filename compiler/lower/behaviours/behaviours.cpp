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
void bind_parameters(const BehaviourContext& context) {
  const Layout& record = context.frame.unit.layouts.record(context.behaviour.parameters);
  context.node.arguments = &record;
  for (size_t number = 0; number < record.fields.size(); ++number) {
    const model::Variable* parameter = context.behaviour.parameters[number];
    const Layout& layout = *record.fields[number].layout;
    const Value value = context.frame.add_field(context.node, parameter->name, layout, vm::FieldRole::argument);
    Slot& slot = context.frame.slot(value.at.base);
    slot.offset = record.fields[number].offset;
    slot.must_exist = layout.is_plain_entity() && context.behaviour.kind == BehaviourKind::action;
    context.frame.bind(parameter, value);
  }
}

void add_result(const BehaviourContext& context) {
  Node& node = context.node;
  node.result_layout = &context.frame.unit.layouts.of(context.behaviour.result);
  node.result = context.frame.add_field(node, vm::result_field, *node.result_layout, vm::FieldRole::local).at;
  context.frame.slot(node.result->base).start = InitialValue{vm::empty_start};
}

// An action is one body:
//
//   set its timers
//   <body>
void build_action(const BehaviourContext& context) {
  BodyWriter body(context.frame, context.node);
  context.note_start(body.code);
  body.build(context.behaviour.body);
}

}  // namespace

//   for each timer: if the first arguments equal the timer's: timer = now
void BehaviourContext::note_start(Code& code) const {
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

void BehaviourContext::listen_for_gone_entities() const {
  for (const Layout::Field& argument : node.arguments->fields) {
    if (argument.layout->is_plain_entity()) node.sweeps = node.listens = true;
  }
}

//   if event == sweep and a plain entity among the arguments is gone: abort(failure); return failure
void BehaviourContext::fail_if_argument_is_gone(const EventFunction& function) const {
  Code& code = function.code;
  for (const model::Variable* parameter : behaviour.parameters) {
    if (parameter->type->kind != vm::TypeKind::entity) continue;
    code.if_then(code.is(function.event, code.unit.sweep_event()), [&] {
      code.if_then(code.is(code.compute(Op::alive, code.scalar(frame.find(parameter))), 0), [&] {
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
  const BehaviourContext context{
      frame, frame.add_node(node_kind(behaviour.kind), behaviour.name, behaviour.span, nullptr), behaviour, timers};
  context.node.full_name = behaviour.full_name;
  bind_parameters(context);
  if (behaviour.result != nullptr) add_result(context);
  if (behaviour.kind != BehaviourKind::action) {
    context.node.can_wait = context.node.suspends = true;
    context.listen_for_gone_entities();
  }
  switch (behaviour.kind) {
    case BehaviourKind::action: build_action(context); break;
    case BehaviourKind::extern_action: build_extern_action(context); break;
    case BehaviourKind::goal: build_goal(context); break;
    case BehaviourKind::machine: build_machine(context); break;
    case BehaviourKind::controller: build_controller(context); break;
  }
  context.node.uncharged_cost = frame.uncharged_cost;
  FrameAllocator allocator(context.node.arguments->size);
  frame.finish({&context.node}, allocator);
  return context.node;
}

}  // namespace ruse::lower
