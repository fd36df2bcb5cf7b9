// What running code asks of the runtime.
#include "vm/format/footprint.h"
#include "vm/runtime/state/display.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {
namespace {

static_assert(static_cast<int>(Fault::corrupt_state) == RUSE_FAULT_CORRUPT_STATE);

// Writing a number takes so much longer than scrubbing it.
constexpr int64_t print_factor = 128;
// Writing one takes a walk over the agent, and a loop can have a cleanup fault in each turn.
constexpr uint32_t most_stacks_of_cleanups = 16;

const char* message_of(Fault fault) {
  switch (fault) {
    case Fault::division_by_zero: return "division by zero";
    case Fault::index_out_of_range: return "index out of range";
    case Fault::queue_full: return "the queue is full";
    case Fault::no_room_for_event: return "the world has no room for another event";
    case Fault::weight_not_finite: return "a weight is not a finite number, or the sum of the weights is not";
    case Fault::extern_unbound: return "an extern is not bound, and has no stand-in";
    case Fault::entity_gone: return "a query answered with an entity that is gone";
    case Fault::calls_too_deep: return "calls are more than 200 deep";
    case Fault::out_of_fuel: return "over its budget of loop turns and calls for one tick";
    case Fault::test_failed: return "the test failed";
    case Fault::none:
    case Fault::corrupt_state: break;
  }
  return "the agent's state is corrupt";
}

// The first of so many cells of the outbox, or no_index.
uint32_t claim_cells(World& world, uint32_t cells) {
  const uint64_t room = world.outbox_cells(std::max(world.state.agent_count, world.agents_before_removals));
  uint32_t first = world.outbox_size.load(std::memory_order_relaxed);
  if (world.host.phase != Phase::parallel) {
    if (uint64_t{first} + cells > room) return no_index;
    world.outbox_size.store(first + cells, std::memory_order_relaxed);
    return first;
  }
  do {
    if (uint64_t{first} + cells > room) return no_index;
  } while (!world.outbox_size.compare_exchange_weak(first, first + cells, std::memory_order_relaxed));
  return first;
}

}  // namespace

Fault Worker::serve(Context* context, Service service, uint32_t index, int64_t argument, uint8_t* memory) {
  Worker& worker = *static_cast<Worker*>(context->owner);
  const Program& program = worker.world_.program;
  // An event pays here for being scrubbed when it arrives. A trace point only shows its values to a hook.
  if (const uint32_t type = service_memory_type(program.tables(), service, index);
      type != no_index && service != Service::trace) {
    context->work -= program.work_to_walk(type);
  }
  switch (service) {
    case Service::raise: return worker.raise(index, memory);
    case Service::send: return worker.send(static_cast<ruse_entity>(argument), index, memory);
    case Service::scrub: Scrubber(worker.world_.state).scrub(index, memory); break;
    case Service::print: worker.print(index, memory); break;
    case Service::trace: worker.trace(index, argument, memory); break;
    case Service::test_step: return Fault::corrupt_state;
    case Service::stack_ended: worker.report_ended(index, argument); break;
    case Service::cleanup_fault:
      worker.report(*context, true);
      context->fault = Fault::none;
      break;
  }
  return Fault::none;
}

Fault Worker::raise(uint32_t event, const uint8_t* fields) {
  if (!visiting_ || raised_.size() == most_raised_in_a_tick) return send(current_entity(), event, fields);
  raised_.add({RequestKind::post, event}, fields, world_.program.event_size(event));
  engine_.context.attention = 1;
  return Fault::none;
}

Fault Worker::send(ruse_entity target, uint32_t event, const uint8_t* fields) {
  if (world_.state.entities.place_of(target) == no_mind) return Fault::none;
  return defer({RequestKind::post, event, target}, fields) ? Fault::none : Fault::no_room_for_event;
}

bool Worker::defer(Request request, const void* payload) {
  const uint32_t size = payload_size(world_.program, request);
  const uint32_t cells = world_.outbox.cells_for(size);
  if (population_ != nullptr) {
    request.sender = world_.state.place_of(current());
    if (std::exchange(last_sender_, request.sender) != request.sender) sent_ = 0;
    const uint32_t share = world_.host.def.max_requests_per_agent;
    if (share != 0 && cells > share - sent_) return false;
    sent_ += cells;
  }
  const uint32_t cell = claim_cells(world_, cells);
  if (cell != no_index) world_.outbox.put(cell, request, payload, size);
  return cell != no_index;
}

void Worker::print(uint32_t format, const uint8_t* values) {
  const ruse_hooks& hooks = world_.host.def.hooks;
  if (hooks.on_print == nullptr) return;
  Text text(text_.data(), text_.size());
  const FormatInfo& row = world_.program.tables().formats[format];
  write_print(text, world_.state, row, values);
  engine_.context.work -= print_factor * (world_.program.work_to_walk(row.values_type) + row.pieces.count) +
                          static_cast<int64_t>(text.written());
  hooks.on_print(hooks.user, current_entity(), text_.data(), text.written());
}

void Worker::trace(uint32_t point, int64_t argument, const uint8_t* values) const {
  const auto& hook = world_.host.on_trace;
  if (hook.function != nullptr) hook.function(hook.user, current_entity(), point, argument, values);
}

void Worker::report(const Context& faulted, bool in_cleanup) {
  const ruse_hooks& hooks = world_.host.def.hooks;
  if (hooks.on_fault == nullptr) return;
  Text stack(text_.data(), text_.size());
  if (population_ != nullptr) {
    const Place place = world_.state.place_of(current());
    if (std::exchange(last_faulted_, place) != place) faults_ = 0;
    if (!in_cleanup || ++faults_ <= most_stacks_of_cleanups) write_agent(stack, world_.state, current());
  }
  const ruse_fault fault = {current_entity(),
                            static_cast<ruse_fault_kind>(faulted.fault),
                            message_of(faulted.fault),
                            world_.program.position(faulted.fault_position),
                            text_.data(),
                            in_cleanup};
  hooks.on_fault(hooks.user, &fault);
}

void Worker::report_ended(uint32_t stack, int64_t how) const {
  const ruse_hooks& hooks = world_.host.def.hooks;
  const ProgramTables& tables = world_.program.tables();
  const View<uint32_t> names = tables.indices[tables.stacks[stack].behaviours];
  const uint32_t line = stack - population_->info.stacks.first;
  const auto behaviour = static_cast<uint64_t>(how) / 4;
  if (hooks.on_ended == nullptr || behaviour >= names.size() || line >= population_->info.stacks.count) return;
  hooks.on_ended(hooks.user, current_entity(), line, world_.program.text(names[static_cast<uint32_t>(behaviour)]),
                 static_cast<ruse_outcome>(how % 4));
}

}  // namespace ruse::vm
