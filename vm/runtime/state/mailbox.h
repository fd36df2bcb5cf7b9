// Requests that wait their turn.
#pragma once

#include "vm/runtime/program/program.h"
#include "vm/runtime/state/entities.h"

namespace ruse::vm {

// Each change that the game, or a script, can ask of a world's entities.
enum class RequestKind : uint32_t {
  // clang-format off
  post,          // subject: the event. Payload: its fields
  write,         // subject: the key. Payload: its value
  finish,        // subject: the ticket. Argument: whether the action succeeded
  spawn,         // subject: the agent type. Argument: the team. `target` is the game's tag
  spawn_entity,
  destroy,
  discard,
  assign,        // subject: the stack, counted within the agent. Argument: the behaviour, counted within the stack
  set_team,      // argument: the team
  set_period,    // argument: the period
  forget_team,   // argument: the team
  restart,
  set_time_rate, // argument: see AgentClock::rate
  intern,        // only in a recording. Payload: the text, and a zero
  write_world,   // subject: the world sense. Payload: its value
  set_result,    // subject: the ticket. Argument: the size of the result. Payload: the result, as the game gave it
  // Only scripts ask for the next three, so no recording holds them.
  post_to_team,  // as `post`, but `target` is the sender. Argument: its team
  script_spawn,  // subject: a row of `spawns`. `target` is the spawner. Argument: its team. Payload: the row's values
  script_destroy, // payload: the destroyer
  set_user_data, // subject: the low half. Argument: the high half
  fault,         // argument: the size of the payload. Payload: the message, and a zero
  extern_fault,  // likewise
  // clang-format on
};

// The payload of a `post` or a `write` is well formed.
struct Request {
  RequestKind kind{};
  uint32_t subject = 0;
  ruse_entity target = RUSE_NO_ENTITY;
  int32_t argument = 0;
  Place sender = no_mind;
};

// The 64 bits of a `set_user_data`.
constexpr uint64_t user_data_of(uint32_t subject, int32_t argument) {
  return uint64_t{static_cast<uint32_t>(argument)} << 32 | subject;
}

inline uint32_t payload_size(const Program& program, const Request& request) {
  switch (request.kind) {
    case RequestKind::post:
    case RequestKind::post_to_team: return program.event_size(request.subject);
    case RequestKind::write:
    case RequestKind::write_world: return program.key_size(request.subject);
    case RequestKind::fault:
    case RequestKind::extern_fault:
    case RequestKind::set_result: return static_cast<uint32_t>(request.argument);
    case RequestKind::script_spawn: return program.size_of(program.tables().spawns[request.subject].values_type);
    case RequestKind::script_destroy: return sizeof(ruse_entity);
    default: return 0;
  }
}

// A request in a mailbox. Its payload follows it.
struct Envelope {
  Request request;
  uint32_t size;  // of the payload
  uint32_t next;  // the position of another envelope, in a list that the mailbox's owner keeps

  static constexpr uint64_t room_for(uint32_t payload_size) { return sizeof(Envelope) + round_up(payload_size, 8); }
  [[nodiscard]] uint8_t* payload() { return reinterpret_cast<uint8_t*>(this + 1); }
};

// Envelopes of any size, one after another. An envelope's position, unlike its address, stays the same as the mailbox
// grows.
class Mailbox {
 public:
  // Positions count in words, and are less than 2^31.
  static constexpr uint32_t word = 8;

  // Code may read as much as the largest event from any event's fields, so there is that much room after the last.
  Mailbox(const ruse_allocator& allocator, uint32_t event_size) : bytes(allocator), slack_(event_size) {}

  [[nodiscard]] bool empty() const { return bytes.empty(); }
  [[nodiscard]] uint32_t end() const { return static_cast<uint32_t>(bytes.size() / word); }
  [[nodiscard]] Envelope& at(uint32_t position) {
    return *reinterpret_cast<Envelope*>(bytes.data() + size_t{position} * word);
  }
  [[nodiscard]] uint32_t after(uint32_t position) {
    return position + static_cast<uint32_t>(Envelope::room_for(at(position).size) / word);
  }
  // Calls visit(envelope) for each, and for any that the visits add.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (uint32_t position = 0; position < end(); position = after(position)) visit(at(position));
  }

  // These count the bytes of Envelope::room_for.
  [[nodiscard]] uint64_t capacity() const { return bytes.capacity() > slack_ ? bytes.capacity() - slack_ : 0; }
  [[nodiscard]] bool reserve(uint64_t room, Growth growth = Growth::ample) {
    return room / word < INT32_MAX && bytes.reserve(room + slack_, growth);
  }
  [[nodiscard]] bool reserve_more(uint64_t room) { return reserve(bytes.size() + room); }
  // Gives back the room beyond that and beyond the envelopes, unless the allocator refuses.
  void shrink(uint64_t room) { bytes.shrink(std::max<uint64_t>(room, bytes.size()) + slack_); }

  // Needs room.
  Envelope& add(const Request& request, const void* payload, uint32_t size) {
    const uint32_t position = end();
    bytes.extend(static_cast<size_t>(Envelope::room_for(size)));
    return put(position, request, payload, size);
  }
  Envelope& put(uint32_t position, const Request& request, const void* payload, uint32_t size) {
    Envelope& envelope = at(position) = {request, size, no_index};
    copy_bytes(envelope.payload(), payload, size);
    return envelope;
  }
  void clear() { bytes.truncate(0); }
  // Keeps only the envelopes for which wanted(envelope) is true, in their order.
  template <class Wanted>
  void keep(const Wanted& wanted) {
    size_t kept = 0;
    for (uint32_t position = 0; position < end();) {
      Envelope& envelope = at(std::exchange(position, after(position)));
      const auto room = static_cast<size_t>(Envelope::room_for(envelope.size));
      if (wanted(envelope)) std::memmove(bytes.data() + std::exchange(kept, kept + room), &envelope, room);
    }
    bytes.truncate(kept);
  }

  Array<uint8_t> bytes;

 private:
  uint32_t slack_;
};

}  // namespace ruse::vm
