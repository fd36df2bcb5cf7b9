// One thread's means of running agents' code, and of serving what that code asks for.
#pragma once

#include "vm/runtime/program/engine.h"
#include "vm/runtime/program/nodes.h"
#include "vm/runtime/state/state.h"
#include "vm/runtime/world/budget.h"

namespace ruse::vm {

struct World;

inline constexpr uint32_t most_raised_in_a_tick = 16;
inline constexpr uint32_t most_visits = 1280;
inline constexpr uint32_t longest_fault_message = 255;

class Worker {
 public:
  uint8_t gap[64] = {};  // keeps the previous worker out of this one's cache lines

  // Worker 0 is the calling thread's, and each job has another.
  Worker(World& world, uint32_t number);
  [[nodiscard]] bool prepare();

  // Points the context at the clock, the entities and the teams, and then at a population, as they are now.
  void begin();
  void enter(Population& population);
  void leave() { population_ = nullptr; }
  // The agent whose code is running, if any.
  [[nodiscard]] Agent current() const { return {population_, population_ != nullptr ? engine_.context.slot : 0}; }

  // Visits so many agents of the entered population, `most_visits` at most. `slots` is as for NativeVisits.
  void visit(const uint32_t* slots, uint32_t count);

  // Outside a tick: aborts all of an agent's stacks, or one node that has an entry for it.
  void unwind(const Agent& agent);
  // Unless it `refuels`, it goes on with what the last abort has left.
  void abort(const Agent& agent, const Node& node, bool refuels = true);

  // Outside a tick: stops an agent with Fault::by_game.
  void fault(const Agent& agent, const char* message);
  // From a callback: the current agent stops so when it returns.
  void fault_extern(const char* message);

  // Puts a request in the outbox. RUSE_ERROR_FULL if the current agent has made all that it may, or RUSE_ERROR_MEMORY.
  [[nodiscard]] ruse_status defer(Request request, const void* payload, bool is_counted = true);
  // A callback has written a key of the current agent, which is visited in the next tick if that `wakes` it.
  void note_own_write(bool wakes) {
    has_written_own_key_ = true;
    if (wakes) engine_.context.attention |= 1;
  }

  // Room for one key's value, or one event's fields.
  uint8_t* value() { return values_.data(); }

  Context& context() { return engine_.context; }  // for the tools

  // These also serve tests, which are no agent.
  void print(uint32_t format, const uint8_t* values);
  void trace(uint32_t point, int64_t argument, const uint8_t* values) const;
  void report(const Context& faulted, bool in_cleanup);

  // What has gone wrong since the world last gathered it. Jobs cannot write to the host.
  struct Failures {
    uint64_t faults = 0, refusals = 0, missed_events = 0;
    // Of the latest fault.
    Place place = 0;
    ruse_entity agent = RUSE_NO_ENTITY;
    const char* message = nullptr;
    uint32_t position = 0;
  };
  Failures failures;

 private:
  static Fault serve(Context* context, Service service, uint32_t index, int64_t argument, uint8_t* memory);
  Fault raise(uint32_t event, const uint8_t* fields);
  Fault send(ruse_entity target, uint32_t event, const uint8_t* fields);
  Fault send_to_team(uint32_t event, const uint8_t* fields);
  Fault spawn(uint32_t row, uint8_t* values);
  Fault destroy(ruse_entity entity);
  // Defers a script's request, which takes so much of its room to send.
  Fault ask(const Request& request, const void* payload, uint64_t room);
  void answer_question(uint32_t row, uint8_t* values);
  [[nodiscard]] int32_t current_team() const;
  void report_ended(uint32_t stack, int64_t how) const;
  [[nodiscard]] ruse_entity current_entity() const {
    return population_ != nullptr ? current().self() : RUSE_NO_ENTITY;
  }

  // Gives the text that write(text) makes. It is cut short only if there is no memory for it.
  template <class Write>
  View<char> make_text(const Write& write);
  [[nodiscard]] bool reserve_text(size_t size);
  void note_sender();

  void refresh_budget();
  void visit_on_own_clock(const uint32_t* slot);
  void walk(const uint32_t* slots, uint32_t count);
  [[nodiscard]] bool handle_flags(uint32_t slot);
  void run(uint32_t entry, int32_t argument = 0);
  // `entry` may be no_index, to run none.
  void run_outside_tick(const Agent& agent, uint32_t entry, uint8_t* frame, bool refuels);
  [[nodiscard]] bool may_run(uint32_t slot, uint8_t flags);
  void deliver(uint32_t event, uint8_t* fields);
  void deliver_posted(uint32_t last_position);
  void finish_visit();
  [[nodiscard]] bool has_faulted() const {
    return engine_.context.fault != Fault::none || (engine_.context.attention & extern_has_faulted) != 0;
  }
  void stop_faulted();

  World& world_;
  const uint32_t number_;
  Engine engine_;
  Population* population_ = nullptr;
  bool visiting_ = false;
  bool has_written_own_key_ = false;
  Mailbox raised_;
  uint32_t raised_count_ = 0;
  Budget budget_{};         // of the entered population
  bool may_reply_ = false;  // the first send in the handlers of a posted event takes none of the agent's room
  Place last_sender_ = no_mind;
  // By last_sender_: all of its requests, as `max_requests_per_agent` counts them, and the room that its sends have
  // taken.
  uint64_t requests_ = 0, sent_room_ = 0;
  Place last_faulted_ = no_mind;
  uint32_t faults_ = 0;           // of last_faulted_
  Array<uint32_t> stack_states_;  // of an agent that is being stopped
  Array<uint8_t> values_;
  Array<char> text_;
  char game_message_[longest_fault_message + 1];  // of the latest Fault::by_game
};

// Adds the workers' failures to the host's counts, and leaves the last fault in tick order as the world's error.
void gather_failures(World& world);

// Whether a sense that is not bound has reached a bound that the agent sleeps on.
bool breaks_unbound_lane(const World& world, const Agent& agent);

}  // namespace ruse::vm
