#include "compiler/lower/behaviours/members.h"

#include <cassert>

#include "compiler/lower/bodies/cleanup_effects.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/constants.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

Period::Period(Frame& frame, Node& owner, const model::Expression* length, int64_t otherwise)
    : length_(length), value_{&frame.unit.layouts.time(), ir::i64(otherwise)} {
  if (length == nullptr) return;
  if (const auto* constant = std::get_if<model::Constant>(&length->node)) {
    value_.operand = ir::i64(std::max<int64_t>(constant->integer, 1));
  } else {
    value_ = frame.add_field(owner, "#period", *value_.layout, vm::FieldRole::internal);
    frame.slot(value_.at.base).start = InitialValue{vm::no_start};
  }
}

void Period::start(Code& code) const {
  if (value_.is_in_memory()) code.store(Width::i64, value_.at, evaluate_period(code, *length_));
}

InitialValue Period::first_deadline(Unit& unit) const {
  return constant_initial_value(unit, *length_).value_or(InitialValue{});
}

void Period::label(Frame& frame, uint32_t label) const {
  if (value_.is_in_memory()) frame.label(value_.at, label, InitialValue{});
}

MemberWriter::MemberWriter(Frame& frame, Node& node, const model::Members& members)
    : frame_(frame), node_(node), members_(members) {
  for (const model::Declare& declared : members.variables) {
    const model::Variable* variable = declared.variable;
    frame.bind(variable,
               frame.add_field(node, variable->name, frame.unit.layouts.of(variable->type), vm::FieldRole::variable));
  }
  for (const model::Update& update : members.updates) {
    Clock& clock = updates_.emplace_back();
    if (update.period == nullptr) continue;
    clock.period.emplace(frame, node, update.period);
    clock.period->label(frame, label_of(frame.unit.catalogue, update, "#period"));
    clock.beat = frame.add_instant(node, "#beat");
    frame.label(clock.beat, label_of(frame.unit.catalogue, update, "#beat"), clock.period->first_deadline(frame.unit));
  }
  for (const model::Clause& clause : members.clauses) {
    if (clause.trigger == model::Clause::Trigger::event) listen_for(node, frame.unit, clause.pattern);
  }
}

void MemberWriter::begin(Code& code) {
  starter_ = &code;
  beginning_ = code.placeholder();
}

// Writes the `enter` blocks. It also finds the variables that still hold a constant afterward, since a patch can add
// such a variable to a node that is running.
void MemberWriter::write_enter(Code& code, const ExitWriter& write_exit) {
  const auto slot_of = [&](const model::Declare& declared) -> Slot& {
    return frame_.slot(frame_.find(declared.variable).at.base);
  };
  std::vector<uint32_t> writes;
  writes.reserve(members_.variables.size());
  for (const model::Declare& declared : members_.variables) writes.push_back(slot_of(declared).writes);
  for (const model::Block& block : members_.enters) write_handler(code, node_, block, write_exit);
  for (size_t number = 0; number < writes.size(); ++number) {
    const model::Declare& declared = members_.variables[number];
    if (slot_of(declared).writes == writes[number])
      slot_of(declared).start = constant_initial_value(frame_.unit, *declared.value);
  }
}

//   each variable = <its starting value>
//   <each enter block>
//   for each `update every`: #beat = now + <period>; wake then
//   for a plain `update`: wake next tick
void MemberWriter::enter(Code& code, const ExitWriter& write_exit) {
  const SlotId outside = code.newest_local;
  for (const model::Declare& declared : members_.variables) {
    code.at(declared.variable->span);
    evaluate_into(code, *declared.value, frame_.find(declared.variable));
    code.release_locals(outside);
  }
  write_enter(code, write_exit);
  for (const Clock& clock : updates_) {
    if (!clock.period) {
      code.wake_next_tick();
      continue;
    }
    clock.period->start(code);
    const Operand first_beat = code.after(clock.period->length(code));
    code.store(Width::i64, clock.beat, first_beat);
    code.wake_at(first_beat);
  }
  code.release_locals(outside);
}

//        `update every`: if now < #beat: wake then; goto after
//                        move #beat past now, by whole periods; wake then
//        plain `update`: wake next tick
//        dt = now - #last_update; #last_update = now        only if the block reads `dt`
//        <block>
// after:
void MemberWriter::update(Code& code, size_t number, const ExitWriter& write_exit) {
  const model::Update& update = members_.updates[number];
  Clock& clock = updates_[number];
  const SlotId outside = code.newest_local;
  const BlockId after = code.new_block();
  code.at(update.span);
  if (clock.period) {
    const Operand beat = code.load(Width::i64, clock.beat);
    code.jump_if(code.compute(Op::is_pending, beat), after);
    const Operand next = beat_after(code, beat, clock.period->length(code), code.now());
    code.store(Width::i64, clock.beat, next);
    code.wake_at(next);
  } else {
    code.wake_next_tick();
  }
  const Value dt = code.declare(update.dt);
  const BlockId timing = code.placeholder();
  write_handler(code, node_, update.block, write_exit);
  if (frame_.slot(dt.at.base).reads != 0) {
    clock.last_run = frame_.add_instant(node_, "#last_update");
    frame_.label(*clock.last_run, label_of(frame_.unit.catalogue, update, "#last_update"),
                 InitialValue{vm::empty_start});
    code.fill(timing, [&] {
      code.store(Width::i64, dt.at,
                 code.compute(Op::time_subtract, code.now(), code.load(Width::i64, *clock.last_run)));
      code.store(Width::i64, *clock.last_run, code.now());
    });
  }
  code.continue_at(after);
  code.release_locals(outside);
}

//   if the pattern names this event, and matches: <block>
void MemberWriter::handle(const EventFunction& function, const model::Clause& handler, const ExitWriter& write_exit) {
  Code& code = function.code;
  const SlotId outside = code.newest_local;
  const BlockId after = code.new_block();
  require_event(code, handler.pattern, function.event, after);
  require_match(code, handler.pattern, after);
  code.trace_source(vm::TraceKind::clause_ran, handler.span);
  write_handler(code, node_, handler.block, write_exit);
  code.continue_at(after);
  code.release_locals(outside);
}

// Fills the placeholder at the node's start:
//
//   clear #armed and the extensions; each #last_update = now
//   clear the variables, if there is an `exit` that could read them
Code& MemberWriter::finish() {
  assert(starter_ != nullptr && "`begin` comes first");
  const bool has_exit = !members_.exits.empty();
  // The `defer`s of handlers are never pending between ticks, so only `exit` matters to a patch.
  node_.shape.mentions.clear();
  node_.shape.mentioning_places = 0;
  // A variant's `exit` and its base's are listed apart. Otherwise a patch could drop one of two with the same effects.
  for (const model::Defer& exit : members_.exits) {
    const CleanupEffects effects(frame_.unit, exit.block);
    if (!effects.keys.empty() || !effects.commands.empty()) effects.add_to(node_.shape);
    for (const uint32_t key : effects.shared_keys())
      node_.shared_cleanups.push_back({vm::SharedCleanup::always, 0, key});
  }
  for (const model::Block& block : members_.enters) note_shared_keys_taken(frame_.unit, node_, block);
  std::vector<uint32_t> exits;
  exits.reserve(members_.exits.size());
  for (const auto& [outcome, block] : members_.exits)
    exits.push_back(build_cleanup(frame_, node_, outcome, block, node_.span));
  Code& code = *starter_;
  code.fill(beginning_, [&] {
    reset_node(code, node_);
    for (const Clock& clock : updates_) {
      if (clock.last_run) code.store(Width::i64, *clock.last_run, code.now());
    }
    // `exit` also runs after a fault in a starting value.
    for (const model::Declare& declared : members_.variables) {
      if (has_exit) code.clear(frame_.find(declared.variable));
    }
  });
  return build_abort(frame_, node_, exits);
}

void end_behaviour(Code& code, Node& node, Exit exit) {
  end_node(code, node, exit == Exit::succeed ? vm::Outcome::success : vm::Outcome::failure);
}

//   if status is end_success or end_failure: abort(that outcome); return it
void propagate_end(Code& code, Node& node, Operand status) {
  code.if_then(code.compute(Op::less_equal, operand(Status::end_success), status), [&] {
    const Operand outcome = code.compute(Op::equal, status, operand(Status::end_failure));
    code.call(node.abort, {outcome}, ir::Type::none);
    code.ret(outcome);
  });
}

}  // namespace ruse::lower
