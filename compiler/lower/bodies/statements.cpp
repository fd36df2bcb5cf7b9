#include "compiler/lower/bodies/statements.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "compiler/lower/code/debug_traces.h"
#include "compiler/lower/code/fuel_region.h"
#include "compiler/lower/values/expressions.h"
#include "compiler/lower/values/testing.h"

namespace ruse::lower {
namespace {

bool may_declare(const model::Statement& statement) {
  const auto& node = statement.node;
  if (const auto* run = std::get_if<model::Run>(&node)) return run->result != nullptr || run->value != nullptr;
  return std::holds_alternative<model::RequestSpawn>(node) || std::holds_alternative<model::Declare>(node) ||
         std::holds_alternative<model::Require>(node) || std::holds_alternative<model::WaitUntil>(node) ||
         std::holds_alternative<model::WaitOn>(node);
}

Exit exit_of(model::Jump jump) {
  switch (jump) {
    case model::Jump::succeed: return Exit::succeed;
    case model::Jump::fail: return Exit::fail;
    case model::Jump::consume: return Exit::consume;
    case model::Jump::replan: return Exit::replan;
    default: return Exit::stop;
  }
}

// The number of the first `weight` line after an `if` or a `match` that is about to be written.
template <class Branching>
uint32_t line_after(const Draw* draw, const Branching& branching) {
  if (draw == nullptr) return 0;
  uint32_t line = draw->next_line() + draw->lines_in(branching.otherwise);
  for (const auto& arm : branching.arms) line += draw->lines_in(arm.block);
  return line;
}

// Calls `write`, which evaluates the value of a `let` or a `return`. In a function that explains itself, this also
// tells the tools what that reads.
template <class Write>
void explain_value(Code& code, Span statement, Write write) {
  const ScopedValue explaining(code.explains, code.is_explained_function);
  write();
  if (code.explains) code.trace_source(vm::TraceKind::tested, statement, ir::i32(2));
}

}  // namespace

void StatementWriter::write_statement(const model::Statement& statement) {
  const SlotId outside = code.newest_local;
  trace_statement(code, statement);
  code.at(statement.span);
  const FuelRegion region(code);
  ++code.frame.uncharged_cost;
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { this->write(node, statement.span); }) {
          write(node, statement.span);
        } else if constexpr (requires { tell_test(code, node, statement.span); }) {
          tell_test(code, node, statement.span);
        } else {
          write_special(statement);
        }
      },
      statement.node);
  region.charge_if_long(scopes_.back().cost_outside);
  if (!may_declare(statement)) code.release_locals(outside);
}

void StatementWriter::write_special(const model::Statement& /*statement*/) {
  throw std::logic_error("the checker let a statement stand where it has no meaning");
}

void StatementWriter::write_drawn_step(const model::Step& /*step*/, MergedOptions* /*merged*/) {
  throw std::logic_error("the checker let a step stand in code that cannot wait");
}

void StatementWriter::write(const model::Declare& declaration, Span span) {
  const Value variable = code.declare(declaration.variable);
  // A test's function may destroy entities while the value is half built. A scrub would then wipe the items that a
  // list's count does not cover yet, so it is put off until the end.
  code.frame.slot(variable.at.base).scrub = Slot::Scrub::must_wait;
  explain_value(code, span, [&] { evaluate_into(code, *declaration.value, variable); });
  if (std::exchange(code.frame.slot(variable.at.base).scrub, Slot::Scrub::allowed) == Slot::Scrub::is_due)
    code.scrub(variable);
  code.release_locals(variable.at.base);
}

void StatementWriter::write(const model::Assign& assignment, Span /*span*/) { assign(code, assignment); }

void StatementWriter::write(const model::Evaluate& call, Span /*span*/) { evaluate(code, *call.value); }

void StatementWriter::write(const model::Scope& scope, Span /*span*/) { write_block(scope.block); }

//        if not <condition>: goto next      for each arm
//        <block>; goto after
// next:  ...
//        <else block>
// after:
void StatementWriter::write(const model::If& branching, Span span) {
  const BlockId after = code.new_block();
  const uint32_t end_line = line_after(draw_, branching);
  const ControlDependence::Mark start = dependence.mark();
  for (const model::If::Arm& arm : branching.arms) {
    const SlotId outside = code.newest_local;
    const BlockId next = code.new_block();
    require(code, arm.condition, next);
    dependence.add(arm.condition);
    const uint32_t own_line = draw_ != nullptr ? draw_->next_line() : 0;
    if (draw_ != nullptr) draw_->skip(span, own_line + draw_->lines_in(arm.block), end_line);
    const std::string_view head =
        arm.condition.test != nullptr ? code.unit.catalogue.source(arm.condition.test->span) : "";
    in_arm({head, arm.block}, [&] { write_block(arm.block); });
    code.jump(after);
    code.release_locals(outside);
    code.switch_to(next);
    if (draw_ != nullptr) draw_->skip(span, own_line, draw_->next_line());
  }
  in_arm({"", branching.otherwise}, [&] { write_block(branching.otherwise); });
  dependence.close(start);
  code.continue_at(after);
}

//        switch <subject>:
//          each arm's values: <block>; goto after
//          any other:         <else block>
// after:
void StatementWriter::write(const model::Match& match, Span span) {
  const Operand subject = [&] {
    const ScopedValue explaining(code.explains, code.traces_tests());
    return evaluate_scalar(code, *match.subject);
  }();
  if (code.traces_tests()) {
    code.trace({.kind = vm::TraceKind::tested,
                .span = match.subject->span,
                .text = text_of_match(code, match),
                .argument = ir::i32(2)});
  }
  const ControlDependence::Mark start = dependence.mark();
  dependence.add(match);
  const uint32_t first_line = draw_ != nullptr ? draw_->next_line() : 0;
  const uint32_t end_line = line_after(draw_, match);
  const auto write_arm = [&](const model::Block& block) {
    if (draw_ != nullptr) {
      draw_->skip(span, first_line, draw_->next_line());
      draw_->skip(span, draw_->next_line() + draw_->lines_in(block), end_line);
    }
    in_arm({"", block}, [&] { write_block(block); });
  };
  const BlockId otherwise = code.new_block();
  const BlockId after = code.new_block();
  std::vector<BlockId> arms;
  std::vector<Case> cases;
  for (const model::Match::Arm& arm : match.arms) {
    arms.push_back(code.new_block());
    for (const int32_t value : arm.values) cases.push_back({value, arms.back()});
  }
  branch_on_cases(code, subject, cases, otherwise);
  for (size_t number = 0; number < arms.size(); ++number) {
    code.switch_to(arms[number]);
    write_arm(match.arms[number].block);
    code.jump(after);
  }
  code.switch_to(otherwise);
  write_arm(match.otherwise);
  dependence.close(start);
  code.continue_at(after);
}

// In a function:  return <value>
// In an action:   #result = <value>; leave every scope; goto finished
void StatementWriter::write(const model::Return& leaving, Span span) {
  dependence.note_escape();
  if (leaving.value != nullptr) {
    Value value;
    explain_value(code, span, [&] { value = evaluate(code, *leaving.value); });
    if (defer_owner_ == nullptr) {
      trace_return(code);
      return return_value(code, value);
    }
    // Steps that are still queued, and cleanup, run before an action ends.
    code.put({defer_owner_->frame->result_layout, {}, *defer_owner_->frame->result}, value);
  }
  leave_scopes(0, Continuation::end);
  code.jump(exit_block(Exit::finished));
}

// `break` and `continue`:  leave the scopes inside the loop; goto its end, or its next turn
// `succeed`, `fail`, `consume`, `replan` and `stop`:  goto that exit, which unwinds; see on_exit
void StatementWriter::write(model::Jump jump, Span span) {
  jump == model::Jump::fail ? dependence.trace_fail() : dependence.note_escape();
  if (jump != model::Jump::break_loop && jump != model::Jump::continue_loop) {
    if (jump == model::Jump::succeed || jump == model::Jump::fail) code.trace_source(vm::TraceKind::ending, span);
    if (jump == model::Jump::consume || jump == model::Jump::stop) code.trace_source(vm::TraceKind::stopped, span);
    if (jump == model::Jump::succeed && commit_depth > 0 && !code.unit.options.as_version_1)
      defer_owner_->ends_in_commit = true;
    return code.jump(exit_block(exit_of(jump)));
  }
  const size_t loop = innermost_loop();
  leave_scopes(loop, jump == model::Jump::break_loop ? scopes_[loop].continuation_outside : Continuation::work);
  code.jump(jump == model::Jump::break_loop ? scopes_[loop].on_break : scopes_[loop].on_continue);
}

//   if not <condition>: goto failed
void StatementWriter::write(const model::Require& requirement, Span span) {
  require(code, requirement.condition, code.out_of_line([&] {
    dependence.trace_require(requirement.condition);
    code.trace_source(vm::TraceKind::ending, span);
    code.jump(exit_block(Exit::failed));
  }));
}

void StatementWriter::write(const model::Print& printing, Span /*span*/) { print(code, printing.format); }

//   fields = <arguments>, as one record
//   send(<target>, event, fields), or send_team, or raise
void StatementWriter::write(const model::Post& post, Span span) {
  const Value target = post.target != nullptr ? evaluate(code, *post.target) : Value{};
  const Layout& record = code.unit.layouts.record(post.event->fields);
  const Value fields = code.pack(record, evaluate_arguments(code, post.arguments));
  code.at(span);
  code.meter(record);
  if (code.is_test && post.target != nullptr) return send_as_the_game(code, target, post.event, fields, span);
  const vm::Service how = post.to_team             ? vm::Service::send_team
                          : post.target != nullptr ? vm::Service::send
                                                   : vm::Service::raise;
  code.service(how, code.unit.event(post.event), target.operand, fields);
}

void StatementWriter::write(const model::Destroy& destroy, Span span) {
  if (code.is_test) return tell_test(code, destroy, span);
  const Operand entity = evaluate_scalar(code, *destroy.entity);
  code.at(span);
  code.service(vm::Service::destroy, add_row(code.unit.tables.destroys, {code.position}), entity, {});
}

void StatementWriter::write(const model::Extend& extension, Span /*span*/) {
  const Operand duration = evaluate_scalar(code, *extension.duration);
  if (code.owner->frame != nullptr) ask_for_extension(code, *code.owner->frame, extension.parent, duration);
}

void StatementWriter::weigh(Draw& draw, const model::Block& block) {
  const BlockId start = code.new_block();
  const SlotId first_local = code.frame.slot_count();
  code.continue_at(start);
  const ScopedValue weighing(draw_, &draw);
  const ScopedValue for_the_options(code.keeps_locals, true);
  write_block(block);
  // To the liveness analysis, an option's variables seem to be read on paths that never set them. The option cannot be
  // drawn on those paths, so they count as declared at the start of the `choose`.
  for (SlotId id = first_local; id < code.frame.slot_count(); ++id) {
    if (Slot& local = code.frame.slot(id); local.code == &code) local.declared_in = start;
  }
}

void StatementWriter::write(const model::Weigh& line, Span span) {
  assert(draw_ != nullptr && "the checker allows a weight only inside a `choose`");
  draw_->weigh(line, span);
}

//          every weight = 0
//          <block>                     its `weight` lines set the weights
//          zero the weights of options that are cooling
//          draw, and goto that option, or goto nothing
// option:  <its step or block>; goto after
// nothing: <else option>; or without one: goto failed, in code that can fail
// after:
void StatementWriter::write(const model::Choose& choose, Span span) {
  Draw draw(code, choose);
  weigh(draw, choose.block);
  draw.apply_cooldowns();
  std::vector<BlockId> options(choose.options.size());
  for (BlockId& option : options) option = code.new_block();
  const BlockId nothing = code.new_block();
  const BlockId after = code.new_block();
  std::optional<MergedOptions> merged = starts_steps_at_once() ? MergedOptions::among(code, choose) : std::nullopt;
  merged ? merged->take(draw, options, nothing) : draw.take(options, nothing);

  const SlotId weighed = code.newest_local;
  const auto write_option = [&](const model::Option& option, BlockId block, MergedOptions* its_group) {
    code.switch_to(block);
    const Draw::Turn drawn_turn(draw, option);
    if (option.step == nullptr) {
      in_arm({"", option.block}, [&] { write_block(option.block); });
    } else {
      in_arm({"", option.step->block, option.step->text}, [&] { write_drawn_step(*option.step, its_group); });
    }
    code.jump(after);
    code.release_locals(weighed);
  };
  for (size_t number = 0; number < options.size(); ++number)
    write_option(*choose.options[number], options[number], merged && merged->has(number) ? &*merged : nullptr);
  if (choose.otherwise != nullptr) {
    write_option(*choose.otherwise, nothing, nullptr);
  } else {
    code.switch_to(nothing);
    if (can_fail) code.trace({.kind = vm::TraceKind::ending, .span = span, .text = "no option can be drawn"});
    code.jump(can_fail ? exit_block(Exit::failed) : after);
  }
  code.switch_to(after);
}

}  // namespace ruse::lower
