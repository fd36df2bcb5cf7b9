// Writing keys. A game does little else as often, so a write follows its plan where it has one.
#include "vm/core/arithmetic.h"
#include "vm/runtime/api/keys.h"

using namespace ruse::vm;

namespace {

using Kind = WritePlan::Kind;
using Route = WritePlan::Route;

// A write that has a plan.
struct Planned {
  World* world;
  const WritePlan* plan;
  uint32_t slot;
};

// A value that is well formed, as its bytes and then zeros.
struct Bits {
  uint64_t low;
  uint32_t high;
};

[[gnu::always_inline]] inline bool find_plan(World& world, ruse_entity agent, ruse_key key, uint64_t form,
                                             Planned& write) {
  const Place place = world.state.entities.place_of(agent);
  if (place == no_mind) [[unlikely]]
    return false;
  const PopulationView& view = world.views[world.state.places.type(place)];
  write = {&world, view.plans.find(key, form), world.state.places.slot(place)};
  return write.plan != nullptr;
}

[[gnu::noinline]] ruse_status write_by_request(World& world, const WritePlan& plan, uint32_t slot, Bits value) {
  const Agent agent = {&world.state.populations[plan.type], slot};
  return write_any_key(world, agent, plan.key, &value, &world.host.handles[0].error);
}

[[gnu::noinline]] ruse_status write_outside_agent(World& world, const WritePlan& plan, uint32_t slot, Bits value) {
  const bool is_plain = plan.route == Route::dormant && plan.kind != Kind::entity;
  DormantKeys::Entry* entry = is_plain ? world.state.dormant.find(plan.type, slot, plan.key) : nullptr;
  if (entry == nullptr) return write_by_request(world, plan, slot, value);
  entry->flags |= DormantKeys::is_changed;
  store(entry->value(), value.low);
  if (plan.kind == Kind::vec3) store(entry->value() + sizeof value.low, value.high);
  return RUSE_OK;
}

template <class Number>
[[gnu::always_inline]] inline bool is_clear_of_bounds(const WritePlan& plan, uint32_t slot, Number value) {
  return (plan.above == nullptr || value > bit_cast<Number>(plan.above[slot])) &&
         (plan.below == nullptr || value < bit_cast<Number>(plan.below[slot]));
}

template <class Word>
[[gnu::always_inline]] inline bool replace(uint8_t* bytes, Word value) {
  const bool differs = load<Word>(bytes) != value;
  store(bytes, value);
  return differs;
}

template <Kind kind>
[[gnu::always_inline]] inline ruse_status follow_plan(const Planned& write, Bits value) {
  const WritePlan& plan = *write.plan;
  if (plan.route > Route::waking) [[unlikely]]
    return write_outside_agent(*write.world, plan, write.slot, value);
  uint8_t* bytes = plan.first + size_t{write.slot} * plan.stride;
  const auto word = static_cast<uint32_t>(value.low);
  bool is_changed = kind == Kind::boolean                         ? replace(bytes, static_cast<uint8_t>(word))
                    : kind == Kind::real || kind == Kind::integer ? replace(bytes, word)
                                                                  : replace(bytes, value.low);
  if (kind == Kind::vec3) is_changed |= replace(bytes + sizeof value.low, value.high);
  if (!is_changed) return RUSE_OK;
  if (kind == Kind::entity) write.world->state.entities.note_seen(value.low);
  bool may_sleep = plan.route == Route::quiet;
  if (kind == Kind::real) may_sleep = may_sleep && is_clear_of_bounds(plan, write.slot, bit_cast<float>(word));
  if (kind == Kind::integer || kind == Kind::boolean)
    may_sleep = may_sleep && is_clear_of_bounds(plan, write.slot, static_cast<int32_t>(word));
  if (!may_sleep) plan.due[write.slot] = 0;
  return RUSE_OK;
}

// Each of these is false if the value needs the long way.
[[gnu::always_inline]] inline bool to_bits(const Planned& /*write*/, float value, Bits& bits) {
  bits = {bit_cast<uint32_t>(value), 0};
  return !is_nan(value);
}
[[gnu::always_inline]] inline bool to_bits(const Planned& /*write*/, ruse_vec3 value, Bits& bits) {
  bits = {load<uint64_t>(&value), bit_cast<uint32_t>(value.z)};
  return !is_nan(value.x) && !is_nan(value.y) && !is_nan(value.z);
}
[[gnu::always_inline]] inline bool to_bits(const Planned& write, int32_t value, Bits& bits) {
  bits = {static_cast<uint32_t>(value), 0};
  return static_cast<uint32_t>(value) <= write.plan->highest;
}
[[gnu::always_inline]] inline bool to_bits(const Planned& /*write*/, uint8_t value, Bits& bits) {
  bits = {value != 0, 0};
  return true;
}
[[gnu::always_inline]] inline bool to_bits(const Planned& /*write*/, ruse_time value, Bits& bits) {
  bits = {static_cast<uint64_t>(value), 0};
  return true;
}
[[gnu::always_inline]] inline bool to_bits(const Planned& write, ruse_entity value, Bits& bits) {
  bits = {value, 0};
  return value == RUSE_NO_ENTITY || write.world->state.entities.alive(value);
}

// Apart, so that the short way needs no address for the value.
template <class Value>
[[gnu::noinline]] ruse_status set_unplanned(ruse_world* world, ruse_entity agent, ruse_key key, Value value,
                                            const Expected& expected) {
  return set_key(world, agent, key, &value, expected);
}

template <Kind kind, class Value>
[[gnu::always_inline]] inline ruse_status set_scalar(ruse_world* world, ruse_entity agent, ruse_key key, Value value,
                                                     const Expected& expected) {
  Planned write{};
  Bits bits{};
  if (needs_no_request(world) && find_plan(world_of(world), agent, key, form_of(expected), write) &&
      to_bits(write, value, bits)) [[likely]]
    return follow_plan<kind>(write, bits);
  return set_unplanned(world, agent, key, value, expected);
}

// `form` is that of a size or of a layout.
[[gnu::noinline]] ruse_status write_unplanned(ruse_world* world, ruse_entity agent, ruse_key key, uint64_t form,
                                              const void* value) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* layout = reinterpret_cast<const ruse_layout*>(static_cast<uintptr_t>(form));
  return set_key(world, agent, key, value, form % 4 == 0 ? of_layout(*layout) : of_size(static_cast<size_t>(form / 4)));
}

[[gnu::noinline]] ruse_status write_bytes(ruse_world* world, ruse_entity agent, ruse_key key, uint64_t form,
                                          const void* value) {
  Planned write{};
  Bits bits{};
  if (needs_no_request(world) && value != nullptr && find_plan(world_of(world), agent, key, form, write)) [[likely]] {
    const Kind kind = write.plan->kind;
    if (kind == Kind::real && to_bits(write, load<float>(value), bits)) return follow_plan<Kind::real>(write, bits);
    if (kind == Kind::vec3 && to_bits(write, load<ruse_vec3>(value), bits)) return follow_plan<Kind::vec3>(write, bits);
    if (kind == Kind::integer && to_bits(write, load<int32_t>(value), bits))
      return follow_plan<Kind::integer>(write, bits);
    if (kind == Kind::boolean && to_bits(write, load<uint8_t>(value), bits))
      return follow_plan<Kind::boolean>(write, bits);
    if (kind == Kind::time && to_bits(write, load<ruse_time>(value), bits)) return follow_plan<Kind::time>(write, bits);
    if (kind == Kind::entity && to_bits(write, load<ruse_entity>(value), bits))
      return follow_plan<Kind::entity>(write, bits);
  }
  return write_unplanned(world, agent, key, form, value);
}

// Senses are mostly floats, which have a loop of their own.
ruse_status write_many(ruse_world* world, const ruse_entity* agents, uint32_t count, ruse_key key, const void* values,
                       size_t stride, const Expected& expected) {
  RUSE_TRY(check_access(world, Access::request));
  if (count != 0 && (agents == nullptr || values == nullptr))
    return fail_for_null(world, agents == nullptr ? "agents" : "values");
  if (stride != 0 && stride < expected.size) return fail_for_stride(world, stride, expected.size);
  World& inner = world_of(world);
  const bool is_direct = needs_no_request(world);
  const uint64_t form = form_of(expected);
  ruse_status result = RUSE_OK;
  for (uint32_t index = 0; index < count; ++index) {
    const void* value = static_cast<const uint8_t*>(values) + index * stride;
    Planned write{};
    Bits bits{};
    const bool is_float = is_direct && find_plan(inner, agents[index], key, form, write) &&
                          write.plan->kind == Kind::real && to_bits(write, load<float>(value), bits);
    const ruse_status status =
        is_float ? follow_plan<Kind::real>(write, bits) : write_bytes(world, agents[index], key, form, value);
    if (status != RUSE_OK) result = status;
  }
  return result;
}

}  // namespace

ruse_status ruse_key_set_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool value) {
  return set_scalar<Kind::boolean, uint8_t>(world, agent, key, value ? 1 : 0, a_bool);
}
ruse_status ruse_key_set_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t value) {
  return set_scalar<Kind::integer>(world, agent, key, value, an_int);
}
ruse_status ruse_key_set_float(ruse_world* world, ruse_entity agent, ruse_key key, float value) {
  return set_scalar<Kind::real>(world, agent, key, value, a_float);
}
ruse_status ruse_key_set_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time value) {
  return set_scalar<Kind::time>(world, agent, key, value, a_time);
}
ruse_status ruse_key_set_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3 value) {
  return set_scalar<Kind::vec3>(world, agent, key, value, a_vec3);
}
ruse_status ruse_key_set_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity value) {
  return set_scalar<Kind::entity>(world, agent, key, value, an_entity);
}

ruse_status ruse_key_write(ruse_world* world, ruse_entity agent, ruse_key key, const void* value, size_t size) {
  return write_bytes(world, agent, key, form_of(of_size(size)), value);
}

ruse_status ruse_key_write_as(ruse_world* world, ruse_entity agent, ruse_key key, const ruse_layout* layout,
                              const void* value) {
  return layout != nullptr ? write_bytes(world, agent, key, form_of(of_layout(*layout)), value)
                           : fail_for_null_layout(world);
}

ruse_status ruse_key_write_many(ruse_world* world, const ruse_entity* agents, uint32_t count, ruse_key key,
                                const void* values, size_t size, size_t stride) {
  return write_many(world, agents, count, key, values, stride, of_size(size));
}

ruse_status ruse_key_write_many_as(ruse_world* world, const ruse_entity* agents, uint32_t count, ruse_key key,
                                   const ruse_layout* layout, const void* values, size_t stride) {
  if (layout == nullptr) return fail_for_null_layout(world);
  return write_many(world, agents, count, key, values, stride, of_layout(*layout));
}
