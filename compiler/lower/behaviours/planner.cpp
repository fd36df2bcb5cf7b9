#include "compiler/lower/behaviours/planner.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/behaviours/step_colouring.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

constexpr uint32_t most_expansions = 10'000;
constexpr size_t steps_per_register = 15;

}  // namespace

class Planner::Subtree : public StatementWriter {
 public:
  explicit Subtree(Planner& planner) : StatementWriter(planner.code_), planner_(planner) { can_fail = true; }

  //        <block>        a failed `require` goes to after, and `stop` to the end of all subtrees
  // after:
  void run(const model::Block& block) {
    const BlockId after = code.new_block();
    write_all(block);
    for (const Exit exit : {Exit::finished, Exit::failed}) on_exit(exit, [&] { code.jump(after); });
    on_exit(Exit::stop, [&] { code.jump(planner_.stopped_); });
    code.switch_to(after);
  }

 private:
  void write_special(const model::Statement& statement) override {
    if (const auto* plan = std::get_if<model::Plan>(&statement.node)) return planner_.plan(*plan, statement.span);
    planner_.run_subtree(std::get<model::RunSubtree>(statement.node), statement.span);
  }

  Planner& planner_;
};

// plan(held_off):
//   dt = now - #last_plan; #last_plan = now; marks = 0
//   <the controller's body>      each `plan` line that is reached marks its step as starting or as continuing
//   abort each running step that is not marked as continuing
//   abort the idle step, if a marked step can wait
//   start each step that is marked as starting
//   start the idle step, unless it is running or a marked step can wait
Planner::Planner(const BehaviourContext& context, Address last_plan)
    : context_(context),
      frame_(context.frame),
      code_(frame_.add_function(function_name(context.node, "plan"), context.node.span, &context.node)),
      held_off_(code_.parameter(ir::Type::i32)),
      dt_(code_.compute(Op::time_subtract, code_.now(), code_.load(Width::i64, last_plan))),
      stopped_(code_.new_block()) {
  code_.store(Width::i64, last_plan, code_.now());
  code_.trace({.kind = vm::TraceKind::planning, .span = context.node.span});
  const BlockId clearing = code_.placeholder();
  Subtree(*this).run(context.behaviour.body);
  code_.continue_at(stopped_);
  code_.trace({.kind = vm::TraceKind::settled, .span = context.node.span, .argument = ir::i32(1)});
  code_.fill(clearing, [&] {
    for (size_t first = 0; first < planned_.size(); first += steps_per_register)
      code_.assign(planned_[first].marks, ir::i32(0));
  });
  for (Planned& planned : planned_) planned.body->finish();
  if (const model::Step* idle = context.behaviour.idle)
    idle_ = &build_step_wrapper(frame_, vm::NodeKind::idle, *idle, &context.node);

  assign_colours();

  code_.at(context.node.span);
  const Operand can_wait = plans_step_that_waits();
  abort_unplanned(can_wait);
  for (Planned& planned : planned_) {
    code_.if_unlikely(is_marked(planned, planned.starts | (planned.is_unpreemptible ? planned.continues : 0)),
                      [&] { start_planned(planned); });
  }
  if (idle_ != nullptr) {
    const BlockId after = code_.new_block();
    code_.jump_if(can_wait, after);
    code_.jump_if(load_state(code_, {idle_}), after);
    store_state(code_, {idle_}, start_state);
    call_run(code_, {idle_}, ir::i32(start_state), held_off_);
    code_.continue_at(after);
  }
  code_.ret();
}

std::vector<Child> Planner::children() const {
  std::vector<Child> children;
  children.reserve(planned_.size() + 1);
  for (const Planned& planned : planned_) children.push_back({planned.node});
  if (idle_ != nullptr) children.push_back({idle_});
  return children;
}

//   whether any step has not ended, and was planned by a line that is not preemptible
Operand Planner::is_busy(Code& code) const {
  Operand busy = ir::i32(0);
  for (const Planned& planned : planned_) {
    if (!planned.node->suspends || (!planned.is_unpreemptible && planned.lines.front().plan->preemptible)) continue;
    Operand runs = load_state(code, {planned.node});
    if (planned.is_unpreemptible)
      runs = code.compute(Op::select, code.load(Width::flag, *planned.is_unpreemptible), runs, ir::i32(0));
    busy = code.compute(Op::bit_or, busy, runs);
  }
  return code.is_not(busy, 0);
}

// A subtree is inlined at each use:
//
//   its parameters = <arguments>
//   <its body>
void Planner::run_subtree(const model::RunSubtree& call, Span span) {
  const model::Subtree& subtree = *call.subtree;
  const ScopedValue deeper(depth_, depth_ + 1);
  if (depth_ > max_nesting) throw OverLimit{span, "subtrees are nested more than 256 levels deep here"};
  if (++expansions_ > most_expansions) {
    throw OverLimit{context_.node.span, "`" + context_.node.name + "` runs more than the limit of 10,000 subtrees",
                    "a subtree counts once for each way to reach it"};
  }
  int64_t& text_left = code_.unit.subtree_text_left;
  if (!subtree.body.empty()) text_left -= subtree.body.back()->span.end - subtree.body.front()->span.begin;
  if (text_left < 0) {
    throw OverLimit{span, "the subtrees that controllers run are over the limit of 2 MiB plus 20 times the source",
                    "a subtree's text counts once for each way to reach it; move its long parts into functions"};
  }
  const std::vector<Value> arguments = evaluate_arguments(code_, call.arguments);
  for (size_t number = 0; number < arguments.size(); ++number)
    code_.put(code_.declare(subtree.parameters[number]), arguments[number]);
  if (subtree.dt != nullptr) code_.store(Width::i64, code_.declare(subtree.dt).at, dt_);
  code_.trace({.kind = vm::TraceKind::subtree, .span = span, .text = subtree.name});
  Subtree(*this).run(subtree.body);
  code_.trace({.kind = vm::TraceKind::settled, .span = span, .argument = ir::i32(2)});
}

// All `plan` lines for one behaviour share a node, since a plan holds a behaviour at most once.
Planner::Planned& Planner::planned_for(const model::Step& step) {
  if (const auto known = by_behaviour_.find(step.behaviour); known != by_behaviour_.end()) return *known->second;
  const std::string name = step.behaviour != nullptr ? step.behaviour->name : code_.unit.catalogue.quote(step.text);
  Node& node = frame_.add_node(vm::NodeKind::planned, name, step.span, &context_.node);
  node.restart_state = ended_state;
  if (step.behaviour != nullptr) node.full_name = step.behaviour->full_name;
  // A patch identifies a planned behaviour by its name, so only a block needs a label.
  if (step.behaviour == nullptr) node.label = label_of(code_.unit.catalogue, step);
  Planned& planned = planned_.emplace_back(Planned{&node, std::make_unique<BodyWriter>(frame_, node)});
  planned.line = code_.new_register(ir::Type::i32);
  const size_t place = (planned_.size() - 1) % steps_per_register;
  planned.marks = place == 0 ? code_.new_register(ir::Type::i32) : planned_[planned_.size() - 2].marks;
  planned.starts = 1 << (2 * place);
  planned.continues = planned.starts * 2;
  if (step.behaviour != nullptr) {
    planned.child = frame_.add_area(step.behaviour);
    planned.arguments = code_.unscoped_local(*planned.child.node->arguments);
    by_behaviour_[step.behaviour] = &planned;
  }
  return planned;
}

//   if the step has ended, or any argument differs from the one that it is running with: goto otherwise
void Planner::require_running_with(const Planned& planned, const std::vector<Value>& arguments, BlockId otherwise) {
  code_.jump_unless(load_state(code_, {planned.node}), otherwise);
  for (size_t number = 0; number < arguments.size(); ++number) {
    const Value running =
        code_.loaded(Value{planned.child.node->arguments, {}, address_of(planned.child.area)}.field(number));
    Value wanted = arguments[number];
    wanted.layout = running.layout;
    code_.jump_unless(are_equal(code_, running, wanted), otherwise);
  }
}

//   if an entity argument is missing, or the behaviour is cooling: goto passed
void Planner::pass_over_if_unfit(const model::Step& step, const std::vector<Value>& arguments, BlockId passed) {
  if (step.behaviour == nullptr) return;
  require_entities(code_, step, arguments, false, passed);
  code_.if_then(is_cooling(code_, *step.behaviour), [&] {
    code_.trace({.kind = vm::TraceKind::cooling, .span = step.span, .text = step.text});
    code_.jump(passed);
  });
}

Operand Planner::is_marked(const Planned& planned, int32_t marks) {
  return code_.compute(Op::bit_and, planned.marks, ir::i32(marks));
}

// A `plan` line only marks its step. Nothing starts until all subtrees have run.
//
//        arguments = <arguments>
//        if the step is marked already: goto after
//        if it is running with equal arguments: mark it as continuing; line = this one; goto after
//        if an entity argument is missing, or it is cooling: goto after
//        save the arguments and the captured variables; mark it as starting; line = this one
// after:
void Planner::plan(const model::Plan& plan, Span span) {
  const model::Step& step = *plan.step;
  Planned& planned = planned_for(step);
  Line& line = planned.lines.emplace_back(Line{&plan, 0, {planned.node, frame_.slot_count()}});
  {
    // The step outlives the subtree's variables.
    const ScopedValue own_copies(frame_.captures, &line.captures);
    line.entry = planned.body->add_plan_line(step, planned.child);
  }
  if (!planned.is_unpreemptible && plan.preemptible != planned.lines.front().plan->preemptible) {
    planned.is_unpreemptible = frame_.add_byte(*planned.node, "#firm");
  }

  const BlockId after = line.after = code_.new_block();
  code_.at(span);
  const std::vector<Value> arguments = evaluate_arguments(code_, step.arguments);
  code_.jump_if(is_marked(planned, planned.starts | planned.continues), code_.out_of_line([&] {
    code_.trace({.kind = vm::TraceKind::passed_over, .span = span, .text = step.text + " is planned already"});
    code_.jump(after);
  }));
  const auto count = [&](bool continues) {
    code_.assign(planned.marks,
                 code_.compute(Op::bit_or, planned.marks, ir::i32(continues ? planned.continues : planned.starts)));
    code_.assign(planned.line, ir::i32(std::ssize(planned.lines) - 1));
    code_.trace(
        {.kind = vm::TraceKind::planned, .span = span, .text = step.text, .argument = ir::i32(continues ? 1 : 0)});
    code_.jump(after);
  };
  const BlockId is_new = code_.new_block();
  require_running_with(planned, arguments, is_new);
  count(true);

  code_.switch_to(is_new);
  pass_over_if_unfit(step, arguments, after);
  for (size_t number = 0; number < arguments.size(); ++number)
    code_.put(planned.arguments.field(number), arguments[number]);
  for (const auto& [variable, copy] : line.captures.copies) {
    code_.put(line.captured.emplace_back(code_.unscoped_local(*copy.layout)), frame_.find(variable));
  }
  count(false);
  code_.switch_to(after);
}

void Planner::assign_colours() {
  std::vector<PlannedStep> steps;
  for (const Planned& planned : planned_) {
    PlannedStep& step = steps.emplace_back(PlannedStep{.can_wait = planned.node->can_wait});
    for (const Line& line : planned.lines) step.lines.push_back(line.after);
  }
  const std::vector<uint32_t> colours = colour_steps(code_.function, steps);
  const std::vector<Child> holders = children();
  assert(holders.size() <= colours.size());
  for (size_t number = 0; number < holders.size(); ++number) holders[number].node->colour = colours[number];
}

//   whether any step that can wait is marked
Operand Planner::plans_step_that_waits() {
  Operand any = ir::i32(0);
  int32_t marks = 0;
  for (size_t number = 0; number < planned_.size(); ++number) {
    const Planned& planned = planned_[number];
    if (planned.node->can_wait) marks |= planned.starts | planned.continues;
    if (number + 1 == planned_.size() || (number + 1) % steps_per_register == 0) {
      any = code_.compute(Op::bit_or, any, is_marked(planned, std::exchange(marks, 0)));
    }
  }
  return any;
}

//   for each step: if it has not ended, and is not marked as continuing: step.abort(aborted)
//   if the idle step has not ended, and can_wait: idle.abort(aborted)
void Planner::abort_unplanned(Operand can_wait) {
  const auto abort_if = [&](Node* node, auto condition) {
    code_.if_unlikely(load_state(code_, {node}), [&] {
      code_.if_then(condition(), [&] { code_.call(node->abort, {operand(vm::Outcome::aborted)}, ir::Type::none); });
    });
  };
  for (const Planned& planned : planned_) {
    if (planned.node->suspends)
      abort_if(planned.node, [&] { return code_.is(is_marked(planned, planned.continues), 0); });
  }
  if (idle_ != nullptr) abort_if(idle_, [&] { return can_wait; });
}

//   switch line:
//     #firm = the line is not preemptible; if the step is continuing: break       only if its lines differ in that
//     step.state = start; copy the saved arguments and captures into its frame
//     step.run(the line's entry)
void Planner::start_planned(Planned& planned) {
  assert(!planned.lines.empty());
  const BlockId after = code_.new_block();
  std::vector<BlockId> targets;
  for (const Line& line : planned.lines) {
    targets.push_back(code_.out_of_line([&] {
      if (planned.is_unpreemptible) {
        code_.store(Width::u8, *planned.is_unpreemptible, ir::i32(line.plan->preemptible ? 0 : 1));
        code_.jump_if(is_marked(planned, planned.continues), after);
      }
      store_state(code_, {planned.node}, start_state);
      std::vector<Value> arguments;
      for (size_t number = 0; number < line.plan->step->arguments.size(); ++number)
        arguments.push_back(planned.arguments.field(number));
      if (!arguments.empty())
        code_.pack_into({planned.arguments.layout, {}, address_of(planned.child.area)}, arguments);
      for (size_t number = 0; number < line.captured.size(); ++number) {
        code_.put_unmetered(line.captures.copies[number].second, line.captured[number]);
      }
      planned.body->start_plan_line(code_, line.entry, held_off_);
      code_.jump(after);
    }));
  }
  targets.size() == 1 ? code_.jump(targets[0]) : code_.jump_table(planned.line, targets);
  code_.switch_to(after);
}

}  // namespace ruse::lower
