#include "compiler/lower/behaviours/planner.h"

#include <algorithm>

#include "compiler/lower/behaviours/berths.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

constexpr uint32_t most_expansions = 10'000;
constexpr size_t steps_per_register = 15;

}  // namespace

class Planner::Subtree : public Routine {
 public:
  explicit Subtree(Planner& planner) : Routine(planner.code_), planner_(planner) { can_fail = true; }

  void run(const model::Block& block) {
    const BlockId after = code.new_block();
    write_all(block);
    for (const Exit exit : {Exit::finished, Exit::failed}) on_exit(exit, [&] { code.jump(after); });
    on_exit(Exit::stop, [&] { code.jump(planner_.stopped_); });
    code.enter(after);
  }

 private:
  void write_special(const model::Statement& statement) override {
    if (const auto* plan = std::get_if<model::Plan>(&statement.node)) return planner_.plan(*plan, statement.span);
    planner_.run_subtree(std::get<model::RunSubtree>(statement.node), statement.span);
  }

  Planner& planner_;
};

// The function that is written:
//
//   run the subtrees; each `plan` line that is reached marks its step as one that starts, or that goes on
//   abort the running steps that are not marked as going on
//   start the marked steps
//   start the idle step, unless a marked one can wait
Planner::Planner(const Subject& subject, Address last_plan)
    : subject_(subject),
      frame_(subject.frame),
      code_(frame_.add_function(function_name(subject.node, "plan"), subject.node.span, &subject.node)),
      held_(code_.parameter(ir::Type::i32)),
      dt_(code_.compute(Op::time_subtract, code_.now(), code_.load(Width::i64, last_plan))),
      stopped_(code_.new_block()) {
  code_.store(Width::i64, last_plan, code_.now());
  code_.trace({.kind = vm::TraceKind::planning, .span = subject.node.span});
  const BlockId clearing = code_.gap();
  Subtree(*this).run(subject.behaviour.body);
  code_.continue_at(stopped_);
  code_.trace({.kind = vm::TraceKind::settled, .span = subject.node.span, .argument = ir::i32(1)});
  code_.fill(clearing, [&] {
    for (size_t first = 0; first < planned_.size(); first += steps_per_register)
      code_.assign(planned_[first].marks, ir::i32(0));
  });
  for (Planned& planned : planned_) planned.body->finish();
  if (const model::Step* idle = subject.behaviour.idle)
    idle_ = &build_step_holder(frame_, vm::NodeKind::idle, *idle, &subject.node);

  share_berths();

  code_.at(subject.node.span);
  const Operand can_wait = holds_step_that_waits();
  abort_unplanned(can_wait);
  for (Planned& planned : planned_) {
    code_.seldom_when(is_marked(planned, planned.starts | (planned.is_firm ? planned.goes_on : 0)),
                      [&] { start_planned(planned); });
  }
  if (idle_ != nullptr) {
    const BlockId after = code_.new_block();
    code_.jump_if(can_wait, after);
    code_.jump_if(load_state(code_, {idle_}), after);
    store_state(code_, {idle_}, start_state);
    call_run(code_, {idle_}, ir::i32(start_state), held_);
    code_.continue_at(after);
  }
  code_.leave();
}

std::vector<Child> Planner::children() const {
  std::vector<Child> children;
  children.reserve(planned_.size() + 1);
  for (const Planned& planned : planned_) children.push_back({planned.node});
  if (idle_ != nullptr) children.push_back({idle_});
  return children;
}

Operand Planner::is_busy(Code& code) const {
  Operand busy = ir::i32(0);
  for (const Planned& planned : planned_) {
    if (!planned.node->suspends || (!planned.is_firm && planned.lines.front().plan->preemptible)) continue;
    Operand runs = load_state(code, {planned.node});
    if (planned.is_firm) runs = code.compute(Op::select, code.load(Width::flag, *planned.is_firm), runs, ir::i32(0));
    busy = code.compute(Op::bit_or, busy, runs);
  }
  return code.is_not(busy, 0);
}

void Planner::run_subtree(const model::RunSubtree& call, Span span) {
  const model::Subtree& subtree = *call.subtree;
  const Setting deeper(depth_, depth_ + 1);
  if (depth_ > max_nesting) throw OverLimit{span, "subtrees are nested more than 256 levels deep here"};
  if (++expansions_ > most_expansions) {
    throw OverLimit{subject_.node.span, "`" + subject_.node.name + "` runs more than the limit of 10,000 subtrees",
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

Planner::Planned& Planner::planned_for(const model::Step& step) {
  if (const auto known = by_behaviour_.find(step.behaviour); known != by_behaviour_.end()) return *known->second;
  const std::string name = step.behaviour != nullptr ? step.behaviour->name : code_.unit.catalogue.quote(step.text);
  Node& node = frame_.add_node(vm::NodeKind::planned, name, step.span, &subject_.node);
  node.restart_state = ended_state;
  if (step.behaviour != nullptr) node.full_name = step.behaviour->full_name;
  // One of a behaviour is known by that, whichever line comes first.
  if (step.behaviour == nullptr) node.label = label_of(code_.unit.catalogue, step);
  Planned& planned = planned_.emplace_back(Planned{&node, std::make_unique<Body>(frame_, node)});
  planned.line = code_.new_register(ir::Type::i32);
  const size_t place = (planned_.size() - 1) % steps_per_register;
  planned.marks = place == 0 ? code_.new_register(ir::Type::i32) : planned_[planned_.size() - 2].marks;
  planned.starts = 1 << (2 * place);
  planned.goes_on = planned.starts * 2;
  if (step.behaviour != nullptr) {
    planned.child = frame_.add_area(step.behaviour);
    planned.arguments = code_.lasting_local(*planned.child.node->arguments);
    by_behaviour_[step.behaviour] = &planned;
  }
  return planned;
}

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

void Planner::pass_over_if_unfit(const model::Step& step, const std::vector<Value>& arguments, BlockId passed) {
  if (step.behaviour == nullptr) return;
  require_entities(code_, step, arguments, false, passed);
  code_.when(is_cooling(code_, *step.behaviour), [&] {
    code_.trace({.kind = vm::TraceKind::cooling, .span = step.span, .text = step.text});
    code_.jump(passed);
  });
}

Operand Planner::is_marked(const Planned& planned, int32_t marks) {
  return code_.compute(Op::bit_and, planned.marks, ir::i32(marks));
}

void Planner::plan(const model::Plan& plan, Span span) {
  const model::Step& step = *plan.step;
  Planned& planned = planned_for(step);
  Line& line = planned.lines.emplace_back(Line{&plan, 0, {planned.node, frame_.slot_count()}});
  {
    // The step outlives the subtree's variables.
    const Setting own_copies(frame_.imports, &line.imports);
    line.entry = planned.body->add_plan_line(step, planned.child);
  }
  if (!planned.is_firm && plan.preemptible != planned.lines.front().plan->preemptible) {
    planned.is_firm = frame_.add_byte(*planned.node, "#firm");
  }

  const BlockId after = line.after = code_.new_block();
  code_.at(span);
  const std::vector<Value> arguments = evaluate_arguments(code_, step.arguments);
  code_.jump_if(is_marked(planned, planned.starts | planned.goes_on), code_.aside([&] {
    code_.trace({.kind = vm::TraceKind::passed_over, .span = span, .text = step.text + " is planned already"});
    code_.jump(after);
  }));
  const auto count = [&](bool goes_on) {
    code_.assign(planned.marks,
                 code_.compute(Op::bit_or, planned.marks, ir::i32(goes_on ? planned.goes_on : planned.starts)));
    code_.assign(planned.line, ir::i32(std::ssize(planned.lines) - 1));
    code_.trace(
        {.kind = vm::TraceKind::planned, .span = span, .text = step.text, .argument = ir::i32(goes_on ? 1 : 0)});
    code_.jump(after);
  };
  const BlockId is_new = code_.new_block();
  require_running_with(planned, arguments, is_new);
  count(true);

  code_.enter(is_new);
  pass_over_if_unfit(step, arguments, after);
  for (size_t number = 0; number < arguments.size(); ++number)
    code_.put(planned.arguments.field(number), arguments[number]);
  for (const auto& [variable, copy] : line.imports.copies) {
    code_.put(line.captured.emplace_back(code_.lasting_local(*copy.layout)), frame_.find(variable));
  }
  count(false);
  code_.enter(after);
}

void Planner::share_berths() {
  std::vector<PlannedStep> steps;
  for (const Planned& planned : planned_) {
    PlannedStep& step = steps.emplace_back(PlannedStep{.can_wait = planned.node->can_wait});
    for (const Line& line : planned.lines) step.lines.push_back(line.after);
  }
  const std::vector<uint32_t> berths = assign_berths(code_.function, steps);
  const std::vector<Child> holders = children();
  for (size_t number = 0; number < holders.size(); ++number) holders[number].node->berth = berths[number];
}

Operand Planner::holds_step_that_waits() {
  Operand any = ir::i32(0);
  int32_t marks = 0;
  for (size_t number = 0; number < planned_.size(); ++number) {
    const Planned& planned = planned_[number];
    if (planned.node->can_wait) marks |= planned.starts | planned.goes_on;
    if (number + 1 == planned_.size() || (number + 1) % steps_per_register == 0) {
      any = code_.compute(Op::bit_or, any, is_marked(planned, std::exchange(marks, 0)));
    }
  }
  return any;
}

void Planner::abort_unplanned(Operand can_wait) {
  const auto abort_if = [&](Node* node, auto condition) {
    code_.seldom_when(load_state(code_, {node}), [&] {
      code_.when(condition(), [&] { code_.call(node->abort, {operand(vm::Outcome::aborted)}, ir::Type::none); });
    });
  };
  for (const Planned& planned : planned_) {
    if (planned.node->suspends)
      abort_if(planned.node, [&] { return code_.is(is_marked(planned, planned.goes_on), 0); });
  }
  if (idle_ != nullptr) abort_if(idle_, [&] { return can_wait; });
}

void Planner::start_planned(Planned& planned) {
  const BlockId after = code_.new_block();
  std::vector<BlockId> targets;
  for (const Line& line : planned.lines) {
    targets.push_back(code_.aside([&] {
      if (planned.is_firm) {
        code_.store(Width::u8, *planned.is_firm, ir::i32(line.plan->preemptible ? 0 : 1));
        code_.jump_if(is_marked(planned, planned.goes_on), after);
      }
      store_state(code_, {planned.node}, start_state);
      std::vector<Value> arguments;
      for (size_t number = 0; number < line.plan->step->arguments.size(); ++number)
        arguments.push_back(planned.arguments.field(number));
      if (!arguments.empty())
        code_.pack_into({planned.arguments.layout, {}, address_of(planned.child.area)}, arguments);
      for (size_t number = 0; number < line.captured.size(); ++number) {
        code_.put_unmetered(line.imports.copies[number].second, line.captured[number]);
      }
      planned.body->start_plan_line(code_, line.entry, held_);
      code_.jump(after);
    }));
  }
  targets.size() == 1 ? code_.jump(targets[0]) : code_.table(planned.line, targets);
  code_.enter(after);
}

}  // namespace ruse::lower
