// Waiting for a time, a condition, an event or a turn.
//
// A wait stores its state only when it begins, so that a needless wake changes no byte.
#include "compiler/lower/bodies/body.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

uint32_t BodyWriter::add_wait(char kind, std::string_view text) {
  node_.can_wait = node_.suspends = true;
  return add_state(kind, text);
}

//   if now < deadline:              this test also asks for a wake at the deadline
//     state = S; suspend S
//     if now < deadline: return running
//     check the live entities
void BodyWriter::wait_for(Address deadline, uint32_t state) {
  const auto is_early = [&] { return code.compute(Op::is_pending, code.load(Width::i64, deadline)); };
  code.if_then(is_early(), [&] {
    set_state(state);
    suspend(state);
    code.jump_if(is_early(), dispatch.returning(Status::running));
    check_entities();
  });
}

//   state = S; began = this tick; wake next tick
//   suspend S
//   if began == this tick: return running
//   check the live entities
void BodyWriter::wait_a_tick(uint32_t state, Address began) {
  set_state(state);
  code.stamp(began);
  code.wake_next_tick();
  suspend(state);
  code.jump_if(code.is_stamped(began), dispatch.returning(Status::running));
  check_entities();
}

//   #deadline = now + <duration>
//   wait for #deadline
void BodyWriter::write_waiting(const model::WaitFor& wait, Span span) {
  const uint32_t state = add_wait('w', code.unit.catalogue.excerpt(span));
  code.store(Width::i64, deadline(0), code.after(evaluate_scalar(code, *wait.duration)));
  wait_for(deadline(0), state);
}

void BodyWriter::write_waiting(const model::Yield& /*yield*/, Span /*span*/) {
  wait_a_tick(add_wait('y', "yield"), stamp());
}

//       state = S; #began = this tick; goto test
// S:    if #began == this tick: return running
//       check the live entities
// test: if not <condition>: return running        its reads ask for the wake
void BodyWriter::write_waiting(const model::WaitUntil& wait, Span span) {
  const uint32_t state = add_wait('u', code.unit.catalogue.excerpt(span));
  const BlockId test = code.new_block();
  set_state(state);
  code.stamp(stamp());
  code.jump(test);

  flow_.resumes.push_back(code.new_block());
  dispatch.resume_at(state, flow_.resumes.back());
  code.switch_to(flow_.resumes.back());
  code.jump_if(code.is_stamped(stamp()), dispatch.returning(Status::running));
  check_entities();
  code.continue_at(test);
  require(code, wait.condition, dispatch.returning(Status::running), Waits::while_false);
}

// The pattern is matched in `run` and not in `event`, since its variables are locals of `run`.
//
//        state = S; return running
// S:     return running
// entry: check the live entities                  `event` calls this
//        bind the pattern's variables
//        if not <guard>: return ignored
void BodyWriter::write_waiting(const model::WaitOn& wait, Span span) {
  const std::string text = code.unit.catalogue.excerpt(span);
  const uint32_t state = add_wait('o', text);
  const BlockId matching = code.new_block();
  listen_for(node_, code.unit, wait.pattern);
  event_points_.push_back({.state = state, .pattern = &wait.pattern, .on_success = add_entry(matching)});
  dispatch.resume_at(state, dispatch.returning(Status::running));
  set_state(state);
  flow_.edges.emplace_back(code.current_block(), matching);
  code.ret(operand(Status::running));

  code.switch_to(matching);
  check_entities();
  require_match(code, wait.pattern, dispatch.returning(Status::ignored));
  code.trace({.kind = vm::TraceKind::clause_ran, .span = span, .text = text});
}

// The runtime answers at the end of the tick, in the field that holds the request's ticket.
//
//   answer.ticket = spawn(type, <values>)
//   wait a tick
//   agent = answer.agent; clear the answer
//   if agent == none: goto failed
void BodyWriter::write_waiting(const model::RequestSpawn& request, Span span) {
  Unit& unit = code.unit;
  const Layout& integer = unit.layouts.integer();
  std::vector<const model::Expression*> given;
  std::vector<uint32_t> keys;
  for (const auto& [key, value] : request.spawn.values) {
    given.push_back(value);
    keys.push_back(unit.key(key));
  }
  std::vector<Value> values = evaluate_all(code, given);
  values.insert(values.begin(), {&integer, ir::i32(0)});
  const Value record = code.pack(values);
  code.at(span);
  code.meter(*record.layout);
  const vm::Range listed = unit.catalogue.indices(keys);
  const uint32_t row = add_row(unit.tables.spawns, {static_cast<uint32_t>(request.spawn.agent), listed.first,
                                                    listed.count, record.layout->row, code.position});
  code.service(vm::Service::spawn, row, {}, record);

  if (!spawn_answer_) {
    const Layout& answer = unit.layouts.record({{"agent", &unit.layouts.of(request.answer)}, {"ticket", &integer}});
    spawn_answer_ = frame_.add_field(node_, vm::spawn_field, answer, vm::FieldRole::local);
  }
  code.put(spawn_answer_->field(1), record.field(0));
  wait_a_tick(add_wait('n', unit.catalogue.excerpt(span)), stamp());
  const Operand added = code.scalar(spawn_answer_->field(0));
  code.clear(*spawn_answer_);
  code.jump_unless(code.is_not(added, 0), code.out_of_line([&] {
    code.trace({.kind = vm::TraceKind::ending,
                .span = span,
                .text = "the game has refused `" + unit.catalogue.excerpt(span) + "`",
                .argument = ir::i32(2),
                .is_for_timeline = true});
    code.jump(exit_block(Exit::failed));
  }));
  code.store(Width::i64, code.declare(request.result).at, added);
}

// `#beat` is the time at which the next turn is due.
//
//       period = <period>; #beat = now
// head: move #beat past now, by whole periods
//       <block>
//       if #beat < now: move it to now or later, by whole periods
//       wait for #beat
//       goto head
void BodyWriter::write_waiting(const model::Every& loop, Span span) {
  const Layout& time = code.unit.layouts.time();
  const uint32_t state =
      add_wait('e', code.unit.catalogue.quote("every " + code.unit.catalogue.excerpt(loop.period->span)));
  const Value period = code.keep({&time, evaluate_period(code, *loop.period)});
  const Value beat = code.local(time, "#beat");
  frame_.slot(beat.at.base).role = vm::FieldRole::instant;
  code.store(Width::i64, beat.at, code.now());
  const auto move_beat_past = [&](Operand instant) {
    const Operand latest = code.scalar(beat);
    code.store(Width::i64, beat.at, beat_after(code, latest, code.scalar(period), instant));
  };

  const BlockId head = code.new_block();
  const BlockId turn_over = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  code.burn(vm::fuel_per_turn);
  move_beat_past(code.now());
  write_scope(loop.block, {.drains = true, .on_break = after, .on_continue = turn_over});
  code.continue_at(turn_over);
  code.at(span);
  // A beat that falls on this very tick has not been missed.
  move_beat_past(code.compute(Op::subtract, code.now(), ir::i64(1)));
  wait_for(beat.at, state);
  code.jump(head);
  code.switch_to(after);
}

}  // namespace ruse::lower
