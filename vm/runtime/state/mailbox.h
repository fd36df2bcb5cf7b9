// Requests that wait their turn, in cells of one size.
#pragma once

#include "vm/runtime/program/program.h"
#include "vm/runtime/state/entities.h"

namespace ruse::vm {

// Each change that the game, or a script's `send`, can ask of a world's entities.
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
  // clang-format on
};

// Its payload is well formed, and in a mailbox follows it.
struct Request {
  RequestKind kind{};
  uint32_t subject = 0;
  ruse_entity target = RUSE_NO_ENTITY;
  int32_t argument = 0;
  Place sender = no_mind;
};

inline uint32_t payload_size(const Program& program, const Request& request) {
  if (request.kind == RequestKind::post) return program.event_size(request.subject);
  return request.kind == RequestKind::write ? program.key_size(request.subject) : 0;
}

// Any event fits in one cell. The write of a larger value runs on into the next cells.
class Mailbox {
 public:
  Mailbox(const ruse_allocator& allocator, uint32_t event_size)
      : bytes(allocator), cell_size_(sizeof(Request) + round_up(std::max(event_size, 1U), 8)) {}

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(bytes.size() / cell_size_); }
  [[nodiscard]] bool empty() const { return bytes.empty(); }
  [[nodiscard]] size_t cell_size() const { return cell_size_; }
  [[nodiscard]] uint32_t cells_for(uint32_t payload) const {
    const size_t needed = sizeof(Request) + payload;
    return needed <= cell_size_ ? 1 : static_cast<uint32_t>((needed + cell_size_ - 1) / cell_size_);
  }

  [[nodiscard]] Request request(uint32_t cell) const { return load<Request>(bytes.data() + cell * cell_size_); }
  [[nodiscard]] uint8_t* payload(uint32_t cell) { return bytes.data() + cell * cell_size_ + sizeof(Request); }
  [[nodiscard]] const uint8_t* payload(uint32_t cell) const {
    return bytes.data() + cell * cell_size_ + sizeof(Request);
  }

  [[nodiscard]] bool reserve(uint64_t cells, Growth growth) {
    return cells < INT32_MAX && bytes.reserve(cells * cell_size_, growth);
  }
  // Makes sure that so many cells exist, for `put`.
  [[nodiscard]] bool widen(uint64_t cells, Growth growth) {
    if (!reserve(cells, growth)) return false;
    bytes.extend(bytes.capacity() - bytes.size());
    return true;
  }
  void put(uint32_t cell, const Request& request, const void* payload, uint32_t size) {
    write(bytes.data() + cell * cell_size_, request, payload, size);
  }
  // Needs room.
  void add(const Request& request, const void* payload, uint32_t size) {
    write(bytes.extend(cell_size_), request, payload, size);
  }
  void clear() { bytes.truncate(0); }

  Array<uint8_t> bytes;

 private:
  static void write(uint8_t* cell, const Request& request, const void* payload, uint32_t size) {
    store(cell, request);
    copy_bytes(cell + sizeof request, payload, size);
  }

  size_t cell_size_;
};

}  // namespace ruse::vm
