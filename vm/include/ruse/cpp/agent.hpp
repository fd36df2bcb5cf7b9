// One agent of a world. Include ruse.hpp.
#ifndef RUSE_CPP_AGENT_HPP
#define RUSE_CPP_AGENT_HPP

#include "values.hpp"

namespace ruse {

// A key that was looked up once, by Program::key.
template <class T>
struct Key {
  using Type = T;
  ruse_key index = RUSE_NOT_FOUND;
};

// An event that was looked up once, by Program::event.
struct Event {
  ruse_event index = RUSE_NOT_FOUND;
};

// One start of an extern action, to keep until it is finished.
struct Ticket {
  ruse_entity agent = RUSE_NO_ENTITY;
  uint32_t number = 0;

  friend bool operator==(Ticket a, Ticket b) { return a.agent == b.agent && a.number == b.number; }
  friend bool operator!=(Ticket a, Ticket b) { return !(a == b); }
};

// The ticket of an extern action that has a result. A binding that takes one is checked against the script's `-> T`.
template <class T>
struct TicketFor : Ticket {
  using Type = T;
};

// A handle: copy it freely, but not past the life of its world. Once the agent is destroyed, calls give
// RUSE_ERROR_STALE. One that a callback is given is for that call and that thread: keep its `entity()` instead.
class Agent {
 public:
  Agent() = default;
  Agent(ruse_world* world, ruse_entity entity) : world_(world), entity_(entity) {}

  ruse_entity entity() const { return entity_; }
  ruse_world* world() const { return world_; }
  bool alive() const { return ruse_entity_alive(world_, entity_); }
  // Another agent of the same world. A callback on a job's thread must reach others this way.
  Agent other(ruse_entity entity) const { return {world_, entity}; }

  template <class T>
  Status set(Key<T> key, const typename Key<T>::Type& value) const {
    return {detail::write_key(world_, entity_, key.index, value), world_};
  }
  template <class T>
  Status set(const char* name, T value) const {
    const ruse_key key = ruse_key_find(ruse_world_program(world_), name);
    return key != RUSE_NOT_FOUND ? set(Key<T>{key}, value) : missing("key", name);
  }

  template <class T>
  Result<T> get(Key<T> key) const {
    detail::Wire<T> wire{};
    const ruse_status code = ruse_key_read_as(world_, entity_, key.index, detail::Value<T>::layout(), &wire);
    if (code != RUSE_OK) return Status(code, world_);
    return detail::Value<T>::from(world_, wire);
  }
  template <class T>
  Result<T> get(const char* name) const {
    const ruse_key key = ruse_key_find(ruse_world_program(world_), name);
    if (key == RUSE_NOT_FOUND) return missing("key", name);
    return get(Key<T>{key});
  }

  // `fields` is a struct that is laid out as the event's fields are, or the value of its only field.
  template <class Fields>
  Status post(Event event, const Fields& fields) const {
    const detail::Wire<Fields> wire = detail::Value<Fields>::to(world_, fields);
    return {ruse_event_post_as(world_, entity_, event.index, detail::Value<Fields>::layout(), &wire), world_};
  }
  Status post(Event event) const {
    static constexpr ruse_layout no_fields = {RUSE_TYPE_STRUCT, 0, nullptr, nullptr, 0, 0, nullptr};
    return {ruse_event_post_as(world_, entity_, event.index, &no_fields, nullptr), world_};
  }
  template <class... Fields>
  Status post(const char* name, Fields... fields) const {
    const ruse_event event = ruse_event_find(ruse_world_program(world_), name);
    return event != RUSE_NOT_FOUND ? post(Event{event}, fields...) : missing("event", name);
  }

  // Gives one of its actions a result, and leaves it running: for a start that returns ruse_action_succeeds_after.
  template <class T>
  Status set_result(TicketFor<T> ticket, const typename TicketFor<T>::Type& result) const {
    const detail::Wire<T> wire = detail::Value<T>::to(world_, result);
    return {ruse_action_set_result(world_, ticket.agent, ticket.number, &wire, sizeof wire), world_};
  }

  Status assign(const char* behaviour) const { return {ruse_agent_assign(world_, entity_, behaviour), world_}; }
  Status set_team(int32_t team) const { return {ruse_agent_set_team(world_, entity_, team), world_}; }
  Status set_period(uint32_t period) const { return {ruse_agent_set_period(world_, entity_, period), world_}; }
  Status set_time_scale(float scale) const { return {ruse_agent_set_time_scale(world_, entity_, scale), world_}; }
  ruse_time now() const { return ruse_agent_now(world_, entity_); }
  Status restart() const { return {ruse_agent_restart(world_, entity_), world_}; }
  // From its own `function`, or the start of its own `action`: the script faults at that call.
  Status fault_extern(const char* message) const { return {ruse_extern_fault(world_, entity_, message), world_}; }
  // From anywhere else.
  Status fault(const char* message) const { return {ruse_agent_fault(world_, entity_, message), world_}; }
  Status set_user_data(uint64_t data) const { return {ruse_entity_set_user_data(world_, entity_, data), world_}; }
  uint64_t user_data() const { return ruse_entity_user_data(world_, entity_); }
  Status destroy() const { return {ruse_entity_destroy(world_, entity_), world_}; }

  // Whether a behaviour ("Attack") or a state ("Guard.Fight.Close") is running.
  bool is(const char* path) const { return ruse_agent_is(world_, entity_, path); }
  // Its frames and states as an indented tree.
  std::string format() const {
    std::string text(ruse_agent_format(world_, entity_, nullptr, 0), '\0');
    ruse_agent_format(world_, entity_, text.data(), text.size() + 1);
    return text;
  }
  // Calls visit(const ruse_node&) for each running node, parents first.
  template <class Visit>
  Status inspect(Visit visit) const {
    const auto call = [](void* user, const ruse_node* node) noexcept { (*static_cast<Visit*>(user))(*node); };
    return {ruse_agent_inspect(world_, entity_, call, &visit), world_};
  }

 private:
  friend class World;

  static Status missing(const char* noun, const char* name) {
    const std::string message = std::string("the program has no ") + noun + " `" + (name != nullptr ? name : "") + "`";
    return {RUSE_ERROR_NOT_FOUND, message.c_str()};
  }

  ruse_world* world_ = nullptr;
  ruse_entity entity_ = RUSE_NO_ENTITY;
};

}  // namespace ruse

#endif
