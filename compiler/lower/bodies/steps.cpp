// Starting a step, and keeping it within its limits.
//
// Starting and resuming share one call of the child's `run`, so that inlining copies the child once.
#include <cassert>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/code/fuel_region.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

bool has_conditions(const model::Limits& limits) { return limits.keep_while != nullptr || limits.until != nullptr; }

void trace_limit(Code& code, const char* word, const model::Expression& limit) {
  if (!code.traces(vm::TraceKind::ending)) return;
  code.trace({.kind = vm::TraceKind::ending,
              .span = limit.span,
              .text = word + code.unit.catalogue.excerpt(limit.span),
              .argument = ir::i32(1)});
}

const model::Expression* default_lifetime(const model::Step& step) {
  const bool is_replaced = step.limits.within != nullptr || step.limits.duration != nullptr;
  return step.behaviour != nullptr && !is_replaced ? step.behaviour->within : nullptr;
}

void trace_lifetime(Code& code, const model::Step& step, bool is_within) {
  if (!is_within) return trace_limit(code, "for ", *step.limits.duration);
  trace_limit(code, "within ", step.limits.within != nullptr ? *step.limits.within : *default_lifetime(step));
}

void trace_call(Code& code, const model::Step& step, const Node& caller) {
  if (step.behaviour == nullptr || !code.traces(vm::TraceKind::calling)) return;
  Catalogue& catalogue = code.unit.catalogue;
  std::vector<uint32_t> written(step.arguments.size(), catalogue.string(""));
  for (const auto& [index, value] : step.arguments) {
    const std::optional<std::string> label = label_as_written(step, index, *value);
    const bool is_constant = std::holds_alternative<model::Constant>(value->node);
    if (label) written[index] = catalogue.string(*label + (is_constant ? catalogue.excerpt(value->span) : "?"));
  }
  const bool is_in_action = caller.frame != nullptr && caller.frame->kind == vm::NodeKind::action;
  code.trace({.kind = vm::TraceKind::calling,
              .span = step.span,
              .list = catalogue.indices(written),
              .argument = ir::i32(is_in_action ? 1 : 0)});
}

//   if not <while condition>: <cut>
//   if <until condition>: <cut>
//
// `cut` must jump away. The conditions ask for a wake when they may have changed.
template <class Cut>
void test_conditions(Code& code, const model::Limits& limits, Cut cut) {
  const ScopedValue explaining(code.explains, code.traces(vm::TraceKind::read));
  for (const bool is_while : {true, false}) {
    const model::Expression* test = is_while ? limits.keep_while : limits.until;
    if (test == nullptr) continue;
    const BlockId goes_on = code.new_block();
    const BlockId ends = code.out_of_line([&] { cut(*test, is_while); });
    branch_on(code, *test, is_while ? goes_on : ends, is_while ? ends : goes_on,
              is_while ? Waits::while_true : Waits::while_false);
    code.switch_to(goes_on);
  }
}

}  // namespace

void require_entities(Code& code, const model::Step& step, const std::vector<Value>& arguments, bool were_saved,
                      BlockId failed) {
  for (size_t number = 0; number < arguments.size(); ++number) {
    const model::Variable& parameter = *step.behaviour->parameters[number];
    const bool is_optional = !arguments[number].layout->is_plain_entity();
    if (parameter.type->kind != vm::TypeKind::entity || (!is_optional && !were_saved)) continue;
    const Operand entity = code.scalar(arguments[number]);
    code.jump_unless(is_optional ? code.is_not(entity, 0) : code.compute(Op::alive, entity), code.out_of_line([&] {
      code.trace({.kind = vm::TraceKind::ending,
                  .span = step.span,
                  .text = step.text + " has no entity for `" + parameter.name + "`",
                  .argument = ir::i32(1)});
      code.jump(failed);
    }));
  }
}

void BodyWriter::write_drawn_step(const model::Step& step, MergedOptions* merged) {
  drain_queue(Continuation::work);
  if (merged == nullptr) return run_step(step, exit_block(Exit::failed));
  const auto state = static_cast<uint32_t>(node_.states.size());
  const MergedOptions::Start start = merged->add({ir::i32(state), evaluate_arguments(code, step.arguments)});
  launch({.step = &step, .inputs = [&] { return Inputs{start.arguments}; }, .state = start.state},
         exit_block(Exit::failed));
  dispatch.resume_alike(state, merged->first_state());
}

// A plain step:  <step>; if it fails: goto failed
// `try`:         <step>; result = whether it succeeded; if it failed: value = none
void BodyWriter::write_waiting(const model::Run& run, Span /*span*/) {
  const Value value = run.value != nullptr ? code.declare(run.value) : Value{};
  if (!run.tries) return run_step(*run.step, exit_block(Exit::failed), value);
  dependence.note_try(run.result, *run.step);
  dependence.note_try(run.value, *run.step);
  const Value result = run.result != nullptr ? code.declare(run.result) : Value{};
  const BlockId after = code.new_block();
  const auto give = [&](bool succeeded) {
    if (run.result != nullptr) code.put(result, {result.layout, ir::i32(succeeded ? 1 : 0)});
    if (run.value != nullptr && !succeeded) code.clear(value);
    code.jump(after);
  };
  run_step(*run.step, code.out_of_line([&] { give(false); }), value);
  give(true);
  code.switch_to(after);
}

// Saved arguments are identified only by their order, so a change of parameters must change the shape.
void BodyWriter::add_parameters_to_shape(const model::Step& step) {
  if (step.behaviour == nullptr) return;
  for (const model::Variable* parameter : step.behaviour->parameters)
    node_.shape.outline += '(' + parameter->name + ')';
}

//   if not #again: #argument = <argument>, for each that is not constant
std::vector<Value> BodyWriter::saved_arguments(const model::Step& step) {
  std::vector<Value> arguments;
  code.if_then(restarts_.again ? code.is(code.load(Width::u8, *restarts_.again), 0) : ir::i32(1), [&] {
    arguments = evaluate_arguments(code, step.arguments);
    for (Value& argument : arguments) {
      if (argument.is_constant()) continue;
      const Value kept =
          frame_.add_field(*restarts_.argument_owner, "#argument", *argument.layout, vm::FieldRole::local);
      code.put(kept, std::exchange(argument, kept));
    }
    if (!std::ranges::all_of(arguments, &Value::is_constant)) {
      add_parameters_to_shape(step);
    }
  });
  return arguments;
}

BodyWriter::Inputs BodyWriter::with_lifetimes(const model::Step& step, std::vector<Value> arguments) {
  const model::Limits& limits = step.limits;
  Inputs inputs{std::move(arguments)};
  for (const model::Expression* limit : {limits.within, limits.duration}) {
    if (limit == nullptr) continue;
    // A function in it might change what an argument was read from.
    if (!std::holds_alternative<model::Constant>(limit->node)) {
      for (Value& argument : inputs.arguments) argument = code.copy_of(argument);
    }
    (limit == limits.within ? inputs.within : inputs.duration) = evaluate_scalar(code, *limit);
  }
  return inputs;
}

void BodyWriter::run_step(const model::Step& step, BlockId failed, const Value& result) {
  const bool keeps = restarts_.argument_owner != nullptr;
  const std::vector<Value> arguments = keeps ? saved_arguments(step) : evaluate_arguments(code, step.arguments);
  launch(
      {.step = &step, .inputs = [&] { return with_lifetimes(step, arguments); }, .were_saved = keeps, .result = result},
      failed);
}

//   if the child's result is a plain entity that is gone: goto failed
//   result = the child's result
//
// The child has ended, so its bytes are valid only until the body next waits or starts a step.
void BodyWriter::take_result(const Launch& launch, const Child& child, BlockId failed) {
  if (launch.result.layout == nullptr) return;
  assert(child.node->result.has_value());
  const Value given = code.loaded({child.node->result_layout, {}, within(child, *child.node->result)});
  if (given.layout->is_plain_entity()) {
    code.jump_unless(code.compute(Op::alive, given.operand), code.out_of_line([&] {
      code.trace({.kind = vm::TraceKind::ending,
                  .span = launch.step->span,
                  .text = "the entity that " + launch.step->text + " gave is gone"});
      code.jump(failed);
    }));
  }
  code.put(launch.result, convert(code, given, *launch.result.layout));
}

// entry: <step>, with the arguments that the planner has stored and this line's limits
//        goto finished, or goto failed
Dispatch::Entry BodyWriter::add_plan_line(const model::Step& step, const Child& child) {
  const BlockId line = code.new_block();
  code.jump(exit_block(Exit::failed));
  code.switch_to(line);
  std::vector<Value> arguments;
  for (size_t number = 0; number < step.arguments.size(); ++number) {
    arguments.push_back(Value{child.node->arguments, {}, address_of(child.area)}.field(number));
  }
  // Once the step runs, its lines differ only in the conditions that can cut it short.
  std::string conditions;
  for (const model::Expression* test : {step.limits.keep_while, step.limits.until})
    conditions.append(test != nullptr ? code.unit.catalogue.source(test->span) : "").append(",");
  const model::Block no_block;
  in_arm({"", no_block, conditions}, [&] {
    launch({&step, [&] { return with_lifetimes(step, arguments); }, false, child}, exit_block(Exit::failed));
  });
  code.jump(exit_block(Exit::finished));
  return dispatch.add_entry(line);
}

Child BodyWriter::child_for(const model::Step& step) {
  if (step.behaviour != nullptr) return frame_.add_area(step.behaviour);
  Node& block = frame_.add_node(vm::NodeKind::block, code.unit.catalogue.quote(step.text), step.span, &node_);
  BodyWriter body(frame_, block);
  body.code.trace_start(block);
  note_child_uses(body.build(step.block));
  return {&block};
}

//   if an entity argument is missing: goto failed
//   if <within> <= 0: goto failed;  #deadline = now + <within>
//   if <for> <= 0: goto succeeded;  #deadline = now + <for>
//   if not <while>: goto failed
//   if <until>: goto succeeded
//   state = S; child.state = start; child's arguments = the arguments
//   #began = this tick                   if it has a `while` or an `until`
//
// Nothing may fault between the store to `state` and the call of the child, since `abort` would then clean up a child
// that has not started.
void BodyWriter::start_child(const Launch& launch, SuspendPoint& point, BlockId succeeded, BlockId failed) {
  const model::Step& step = *launch.step;
  const Child& child = point.children[0];
  Inputs inputs = launch.inputs();
  require_entities(code, step, inputs.arguments, launch.were_saved, failed);
  if (const model::Expression* lifetime = default_lifetime(step)) {
    for (size_t number = 0; number < inputs.arguments.size(); ++number) {
      Value argument = inputs.arguments[number];
      argument.layout = child.node->arguments->fields[number].layout;
      frame_.bind(step.behaviour->parameters[number], code.loaded(argument));
    }
    inputs.within = evaluate_scalar(code, *lifetime);
  }
  code.at(step.span);
  for (const bool is_within : {true, false}) {
    const Operand duration = is_within ? inputs.within : inputs.duration;
    if (duration.type == ir::Type::none) continue;
    const Operand is_positive =
        duration.is_constant() ? ir::i32(duration.bits > 0 ? 1 : 0) : code.compute(Op::less, ir::i64(0), duration);
    code.jump_unless(is_positive, code.out_of_line([&] {
      trace_lifetime(code, step, is_within);
      code.jump(is_within ? failed : succeeded);
    }));
    point.lifetimes.push_back({deadline(point.lifetimes.size()), is_within});
    code.store(Width::i64, point.lifetimes.back().deadline, code.after(duration));
    node_.shape.add(is_within ? 'W' : 'F');
  }
  test_conditions(code, step.limits, [&](const model::Expression& test, bool is_while) {
    trace_limit(code, is_while ? "while " : "until ", test);
    code.jump(is_while ? failed : succeeded);
  });

  trace_call(code, step, node_);
  const bool passes_arguments = !inputs.arguments.empty() && launch.child.node == nullptr;
  if (passes_arguments) code.meter(*child.node->arguments);
  store_state(code, {&node_}, launch.state.type != ir::Type::none ? launch.state : ir::i32(point.state));
  store_state(code, child, child.node->start);
  if (passes_arguments) code.pack_into({child.node->arguments, {}, address_of(child.area)}, inputs.arguments);
  if (has_conditions(step.limits) && child.node->suspends) code.stamp(stamp());
  if (point.may_hold_off) held_off_flag_.clear(code);
}

// Runs each time that the body resumes at the step.
//
//   if #began == this tick: goto running           the conditions were tested as it started
//   if now >= the `within` deadline: child.abort(timeout); status = failure; goto ended
//   if now >= the `for` deadline:    child.abort(aborted); status = success; goto ended
//   if not <while>, or <until>:
//     if child.committed(): #held = this tick; wake next tick
//     else: child.abort(aborted); status = failure for `while`, or success for `until`; goto ended
void BodyWriter::test_limits(const model::Step& step, const SuspendPoint& point, Operand status, BlockId ended,
                             BlockId running) {
  const Child& child = point.children[0];
  const auto cut_short = [&](vm::Outcome outcome, bool fails) {
    call_abort(code, child, operand(outcome));
    collect_extensions(code, point);
    code.assign(status, operand(fails ? Status::failure : Status::success));
    code.jump(ended);
  };
  if (has_conditions(step.limits)) code.jump_if(code.is_stamped(stamp()), running);
  for (const Lifetime& lifetime : point.lifetimes) {
    const Operand ends_at = code.load(Width::i64, lifetime.deadline);
    code.jump_unless(code.compute(Op::less, code.now(), ends_at), code.out_of_line([&] {
      trace_lifetime(code, step, lifetime.is_within);
      cut_short(lifetime.is_within ? vm::Outcome::timeout : vm::Outcome::aborted, lifetime.is_within);
    }));
  }
  if (!has_conditions(step.limits)) return;
  const BlockId goes_on = code.new_block();
  check_entities();
  test_conditions(code, step.limits, [&](const model::Expression& test, bool is_while) {
    code.if_then(is_committed(code, child), [&] {
      held_off_flag_.note(code, test.span);
      code.jump(goes_on);
    });
    trace_limit(code, is_while ? "while " : "until ", test);
    cut_short(vm::Outcome::aborted, is_while);
  });
  code.continue_at(goes_on);
}

//   each #deadline += child.#extension; child.#extension = 0
//   this frame's #extension += child.#parent_extension; child.#parent_extension = 0
void BodyWriter::collect_extensions(Code& in, const SuspendPoint& point) {
  const Child& child = point.children[0];
  const auto take = [&](Address asked) {
    const Operand duration = in.load(Width::i64, within(child, asked));
    in.store(Width::i64, within(child, asked), ir::i64(0));
    return duration;
  };
  if (child.node->extension) {
    const Operand duration = take(*child.node->extension);
    for (const Lifetime& lifetime : point.lifetimes) {
      in.store(Width::i64, lifetime.deadline,
               in.compute(Op::time_add, in.load(Width::i64, lifetime.deadline), duration));
    }
  }
  if (child.node->parent_extension) {
    const Operand duration = take(*child.node->parent_extension);
    if (node_.frame != nullptr) ask_for_extension(in, *node_.frame, false, duration);
  }
}

// The entries through which `event` continues the body, when an event has ended the step:
//
// on_success: status = success; goto ended
// on_failure: status = failure; goto ended
// on_pause:   status = success; pauses = true; goto ended
void BodyWriter::add_event_entries(SuspendPoint& point, Operand status, Operand pauses, BlockId ended) {
  const auto entry_with = [&](Status given, bool pausing) {
    return add_entry(code.out_of_line([&] {
      code.assign(status, operand(given));
      if (point.takes_pause) code.assign(pauses, ir::i32(pausing ? 1 : 0));
      code.jump(ended);
    }));
  };
  point.on_success = entry_with(Status::success, false);
  point.on_failure = entry_with(Status::failure, false);
  if (point.takes_pause) point.on_pause = entry_with(Status::success, true);
  event_points_.push_back(point);
}

// restart:   test the limits and set the child up; child_state = start      see start_child
// call:      status = child.run(child_state)
//            if status != running: goto ended
// running:   wake at each deadline
//            suspend S
//            if a `resume` interrupt has aborted the child: goto restart
//            test the limits                                                see test_limits
//            child_state = child.state; goto call
// ended:     check the live entities
//            if status == failure: goto failed
// succeeded: take the result, and pause if the child has left that to this body
void BodyWriter::launch(const Launch& launch, BlockId failed) {
  const model::Step& step = *launch.step;
  code.at(step.span);
  const FuelRegion region(code);
  const BlockId restart = code.new_block();
  const BlockId call = code.new_block();
  const BlockId ended = code.new_block();
  const BlockId succeeded = code.new_block();
  code.continue_at(restart);
  const Child child = launch.child.node != nullptr ? launch.child : child_for(step);
  code.at(step.span);
  SuspendPoint point{.state = add_state('s', {}, {child}), .children = {child}};
  point.may_hold_off = child.node->may_commit && has_conditions(step.limits);
  if (point.may_hold_off) held_off_flag_.prepare(frame_, node_);
  point.takes_pause = takes_pause(point, launch.is_queued ? Continuation::work : continuation);
  const Operand pauses = point.takes_pause ? code.variable(ir::i32(0)) : Operand{};
  start_child(launch, point, succeeded, failed);
  const Operand child_state = code.variable(ir::i32(child.node->start));
  const Operand status = code.new_register(ir::Type::i32);
  code.continue_at(call);
  code.assign(status, call_run(code, child, child_state, held_off_for_child(code, point, dispatch.held_off)));
  collect_extensions(code, point);

  if (child.node->suspends) {
    const BlockId running = code.new_block();
    code.branch(code.compute(Op::equal, status, operand(Status::running)), running, ended);
    code.switch_to(running);
    for (const Lifetime& lifetime : point.lifetimes) {
      const Operand ends_at = code.load(Width::i64, lifetime.deadline);
      code.wake_at(child.node->extension ? code.compute(Op::max, ends_at, code.now()) : ends_at);
    }
    suspend(point.state);
    if (point.takes_pause) code.assign(pauses, ir::i32(0));
    if (restarts_.argument_owner == &node_) {
      code.if_then(code.is(load_state(code, child), ended_state), [&] {
        check_entities();
        code.jump(restart);
      });
    }
    test_limits(step, point, status, ended, running);
    if (point.takes_pause) code.assign(pauses, is_holding_off(code, child, dispatch.held_off));
    code.assign(child_state, waiting_state(code, child));
    code.jump(call);
  }
  if (child.node->listens) add_event_entries(point, status, pauses, ended);
  code.continue_at(ended);
  if (child.node->suspends) check_entities();
  code.branch(status, failed, succeeded);
  code.switch_to(succeeded);
  take_result(launch, child, failed);
  launch.is_queued ? pause_in_queue(point, pauses) : pause_after_step(point, pauses, continuation);
  frame_.uncharged_cost += cost_per_start + child.node->uncharged_cost;
  region.charge_if_long();
}

}  // namespace ruse::lower
