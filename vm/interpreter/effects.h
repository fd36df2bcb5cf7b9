// The operations on the agent, its schedule and the game.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/core/arithmetic.h"
#include "vm/core/random.h"
#include "vm/interpreter/fetch.h"

namespace ruse::vm::operations {

RUSE_INLINE AgentHeader& header_of(const Machine& m) { return *reinterpret_cast<AgentHeader*>(m.agent); }

RUSE_INLINE void self(Machine& m, auto r) { r.set(static_cast<int64_t>(header_of(m).self)); }

RUSE_INLINE void alive(Machine& m, auto r, int64_t entity) {
  const auto index = static_cast<uint32_t>(entity);
  r.set(index < m.context->entity_count && m.context->generations[index] == static_cast<uint64_t>(entity) >> 32);
}

RUSE_INLINE void random(Machine& m, auto r) { r.set(random_fraction(next_random(header_of(m).random))); }

RUSE_INLINE void random_int(Machine& m, auto r, int32_t low, int32_t high) {
  r.set(random_between(next_random(header_of(m).random), low, high));
}

RUSE_INLINE Step roll(Machine& m, auto r, float total) {
  if (!is_finite(total)) [[unlikely]]
    return stop(m, Fault::weight_not_finite);
  r.set(random_roll(next_random(header_of(m).random), total));
  return Step::next;
}

RUSE_INLINE Step burn(Machine& m, uint32_t fuel) {
  m.context->fuel -= fuel;
  if (m.context->fuel < 0) [[unlikely]]
    return stop(m, Fault::out_of_fuel);
  return check_work(m);
}

RUSE_INLINE Step toll(Machine& m, uint32_t /*work*/) { return check_work(m); }

RUSE_INLINE void wake_at(Machine& m, int64_t time) {
  m.context->wake = minimum(m.context->wake, maximum(time, m.context->now));
}

RUSE_INLINE bool wait_for(Machine& m, int64_t time) {
  if (m.context->now >= time) return false;
  m.context->wake = minimum(m.context->wake, time);
  return true;
}

RUSE_INLINE void is_pending(Machine& m, auto r, int64_t time) { r.set(wait_for(m, time)); }

RUSE_INLINE void wake_if_bound(Machine& m, uint32_t sense) {
  if (m.context->senses[sense].bound != 0) wake_at(m, m.context->now);
}

RUSE_INLINE uint8_t* bound_in(const Machine& m, uint32_t lane) {
  return reinterpret_cast<uint8_t*>(m.context->lanes[lane] + m.context->slot);
}

template <class Number>
RUSE_INLINE void watch_above(Machine& m, uint32_t lane, Number value) {
  uint8_t* bound = bound_in(m, lane);
  store(bound, maximum(load<Number>(bound), value));
}

template <class Number>
RUSE_INLINE void watch_below(Machine& m, uint32_t lane, Number value) {
  uint8_t* bound = bound_in(m, lane);
  store(bound, minimum(load<Number>(bound), value));
}

RUSE_INLINE void resume_point(Machine& m, auto r) { r.set(m.context->resume_points[m.context->slot]); }

RUSE_INLINE void set_resume_point(Machine& m, int32_t point) {
  m.context->resume_points[m.context->slot] = static_cast<uint8_t>(point);
}

RUSE_INLINE bool has_binding(const Machine& m, uint32_t external) {
  const Binding& binding = m.context->bindings[external];
  return binding.start != nullptr || binding.function != nullptr;
}

RUSE_INLINE void is_bound(Machine& m, auto r, uint32_t external) { r.set(has_binding(m, external)); }

RUSE_INLINE Step check_extern_fault(Machine& m) {
  if ((m.context->attention & extern_has_faulted) != 0) [[unlikely]]
    return stop(m, Fault::by_game);
  return Step::next;
}

RUSE_INLINE Step call_extern(Machine& m, uint32_t external, const uint8_t* arguments, uint8_t* result) {
  const Binding& binding = m.context->bindings[external];
  if (binding.function == nullptr) [[unlikely]]
    return stop(m, Fault::extern_unbound);
  binding.function(binding.user, header_of(m).self, arguments, result);
  return check_extern_fault(m);
}

RUSE_INLINE Step start_action(Machine& m, uint32_t external, const uint8_t* arguments, uint8_t* record) {
  const Binding& binding = m.context->bindings[external];
  if (binding.start == nullptr) [[unlikely]]
    return stop(m, Fault::extern_unbound);
  const uint32_t ticket = ++header_of(m).last_ticket;
  store(record + offsetof(ActionRecord, ticket), ticket);
  const int64_t reply = binding.start(binding.user, header_of(m).self, ticket, arguments);

  // Without branches, since whether an action will fail is not to be predicted.
  static_assert(ActionRecord::will_fail == ActionRecord::will_succeed + 1);
  const int64_t minus_one_if_failing = reply >> 63;
  const uint64_t end = static_cast<uint64_t>(m.context->now) + static_cast<uint64_t>(reply ^ minus_one_if_failing);
  store(record + offsetof(ActionRecord, ends_at), minimum<uint64_t>(end, INT64_MAX));
  record[offsetof(ActionRecord, state)] = static_cast<uint8_t>(ActionRecord::will_succeed - minus_one_if_failing);
  m.context->latest_records[m.context->slot] = static_cast<uint16_t>(address_of(record) - address_of(m.agent));
  return check_extern_fault(m);
}

RUSE_INLINE void end_action(Machine& m, uint32_t external, uint8_t* record, int32_t outcome) {
  record[offsetof(ActionRecord, state)] = ActionRecord::ended;
  m.context->latest_records[m.context->slot] = 0;
  const Binding& binding = m.context->bindings[external];
  if (binding.end == nullptr) return;
  // The game may well index an array by the outcome, so even forged code gives it one of the four.
  static_assert(RUSE_OUTCOME_ABORTED == 3);
  const auto ticket = load<uint32_t>(record + offsetof(ActionRecord, ticket));
  binding.end(binding.user, header_of(m).self, ticket, static_cast<ruse_outcome>(outcome & 3));
}

RUSE_INLINE Step service(Machine& m, Encoded<Role::service> request, uint8_t* memory, int64_t argument) {
  const auto which = static_cast<Service>(request.get<Part::high>());
  m.context->work = work_left(m);
  const Fault fault = m.context->service(m.context, which, request.get<Part::value>(), argument, memory);
  // The runtime has taken what it did from the work that is left.
  set_work_left(m, m.context->work);
  return fault == Fault::none ? check_work(m) : stop(m, fault);
}

}  // namespace ruse::vm::operations
