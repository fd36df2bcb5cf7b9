// What running code asks of the runtime.
#include "vm/format/footprint.h"
#include "vm/runtime/program/questions.h"
#include "vm/runtime/state/display.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {
namespace {

static_assert(static_cast<int>(Fault::corrupt_state) == RUSE_FAULT_CORRUPT_STATE);
static_assert(static_cast<int>(Fault::by_game) == RUSE_FAULT_BY_GAME);

// Writing a number takes so much longer than scrubbing it.
constexpr int64_t print_factor = 128;
// Writing one takes a walk over the agent, and a loop can have a cleanup fault in each turn.
constexpr uint32_t most_stacks_of_cleanups = 16;

const char* message_of(Fault fault, const char* games_own) {
  switch (fault) {
    case Fault::division_by_zero: return "division by zero";
    case Fault::index_out_of_range: return "index out of range";
    case Fault::queue_full: return "the queue is full";
    case Fault::no_room_for_event:
      return "it sends more events than one agent may in a tick, or there is no memory for them";
    case Fault::weight_not_finite: return "a weight is not a finite number, or the sum of the weights is not";
    case Fault::extern_unbound: return "an extern is not bound, and has no stand-in";
    case Fault::entity_gone: return "a query answered with an entity that is gone";
    case Fault::calls_too_deep: return "calls are more than 200 deep";
    case Fault::out_of_fuel: return "over its budget of loop turns and calls for one tick";
    case Fault::test_failed: return "the test failed";
    case Fault::no_result: return "the game has finished an action with success, but has not given its result";
    case Fault::no_hook: return "the game has no hook for a script's `spawn` or `destroy`";
    case Fault::by_game: return games_own;
    case Fault::none:
    case Fault::corrupt_state: break;
  }
  return "the agent's state is corrupt";
}

// How many of `max_requests` a request counts as. The write of a large value may be several.
uint32_t requests_in(const World& world, uint32_t payload_size) {
  // The manual counts a header of 24 bytes.
  constexpr uint64_t uncounted = sizeof(Envelope) - sizeof(Request);
  const uint64_t one = world.request_room() - uncounted;
  return payload_size <= one - sizeof(Request)
             ? 1
             : static_cast<uint32_t>((sizeof(Request) + payload_size + one - 1) / one);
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
    case Service::send_team: return worker.send_to_team(index, memory);
    case Service::spawn: return worker.spawn(index, memory);
    case Service::destroy: return worker.destroy(static_cast<ruse_entity>(argument));
    case Service::is_running: worker.answer_question(index, memory); break;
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
  if (!visiting_ || raised_count_ == most_raised_in_a_tick) return send(current_entity(), event, fields);
  ++raised_count_;
  raised_.add({RequestKind::post, event}, fields, world_.program.event_size(event));
  engine_.context.attention |= 1;
  return Fault::none;
}

Fault Worker::send(ruse_entity target, uint32_t event, const uint8_t* fields) {
  if (world_.state.entities.place_of(target) == no_mind) return Fault::none;
  return ask({RequestKind::post, event, target}, fields, Envelope::room_for(world_.program.event_size(event)));
}

int32_t Worker::current_team() const { return world_.state.teams.rows[current().team()].number; }

[[gnu::cold]] Fault Worker::send_to_team(uint32_t event, const uint8_t* fields) {
  if (current_team() == RUSE_NO_TEAM) return Fault::none;
  // It takes room for each member. However large the team is, an agent can still send to it a few times.
  constexpr uint64_t fewest_sends = 16;
  const uint64_t one = Envelope::room_for(world_.program.event_size(event));
  const uint64_t all =
      std::min(one * world_.state.teams.rows[current().team()].members, budget_.send_room / fewest_sends);
  return ask({RequestKind::post_to_team, event, current_entity(), current_team()}, fields, std::max(one, all));
}

[[gnu::cold]] Fault Worker::spawn(uint32_t row, uint8_t* values) {
  if (world_.host.def.hooks.on_script_spawn == nullptr) return Fault::no_hook;
  const ProgramTables& tables = world_.program.tables();
  const TypeInfo& type = tables.types[tables.spawns[row].values_type];
  uint8_t* last_ticket = current().bytes() + offsetof(AgentHeader, last_ticket);
  const uint32_t ticket = load<uint32_t>(last_ticket) + 1;
  store(last_ticket, ticket);
  store(values + tables.fields[type.fields.first].offset, ticket);
  return ask({RequestKind::script_spawn, row, current_entity(), current_team()}, values, Envelope::room_for(type.size));
}

[[gnu::cold]] Fault Worker::destroy(ruse_entity entity) {
  if (world_.host.def.hooks.on_script_destroy == nullptr) return Fault::no_hook;
  if (!world_.state.entities.alive(entity)) return Fault::none;
  const ruse_entity self = current_entity();
  return ask({RequestKind::script_destroy, 0, entity}, &self, Envelope::room_for(sizeof self));
}

void Worker::answer_question(uint32_t row, uint8_t* values) {
  const ProgramTables& tables = world_.program.tables();
  const QuestionInfo& info = tables.questions[row];
  const View<FieldInfo> fields = tables.fields[tables.types[info.values_type].fields];
  const Question question = {tables.indices[{info.first_node, info.node_count}], fields[0].type,
                             values + fields[0].offset};
  values[fields[1].offset] =
      runs_any(world_.program, population_->type, current().bytes(), question, engine_.context.work);
}

Fault Worker::ask(const Request& request, const void* payload, uint64_t room) {
  note_sender();
  // Without this limit, a slip in a loop would take all the memory there is.
  if (!std::exchange(may_reply_, false)) sent_room_ += room;
  const bool has_other_limit = world_.host.def.max_requests_per_agent != 0 || world_.host.replays_version_1;
  const bool is_first = requests_ == 0;
  if (sent_room_ > budget_.send_room && !is_first && !has_other_limit) return Fault::no_room_for_event;
  return defer(request, payload) == RUSE_OK ? Fault::none : Fault::no_room_for_event;
}

void Worker::note_sender() {
  const Place sender = world_.state.place_of(current());
  if (std::exchange(last_sender_, sender) != sender) requests_ = sent_room_ = 0;
}

ruse_status Worker::defer(Request request, const void* payload, bool is_counted) {
  Host& host = world_.host;
  const uint32_t size = payload_size(world_.program, request);
  const uint32_t count = is_counted ? requests_in(world_, size) : 0;
  if (population_ != nullptr) {
    note_sender();
    request.sender = last_sender_;
    const uint32_t limit = host.def.max_requests_per_agent;
    if (limit != 0 && requests_ + count > limit) return RUSE_ERROR_FULL;
    requests_ += count;
  }
  if (host.replays_version_1) [[unlikely]] {
    if (count > world_.requests_left_in_version_1) return RUSE_ERROR_FULL;
    world_.requests_left_in_version_1 -= count;
  }
  Outbox& outbox = world_.outbox;
  const bool is_in_job = host.phase == Phase::parallel;
  if (is_in_job ? outbox.add_from_job(number_ - 1, host.jobs_lock, request, payload, size)
                : outbox.add(request, payload, size)) {
    return RUSE_OK;
  }
  ++(is_in_job ? failures.refusals : host.refusals);
  return RUSE_ERROR_MEMORY;
}

bool Worker::reserve_text(size_t size) {
  const Locked locked(world_.host.phase == Phase::parallel ? &world_.host.jobs_lock : nullptr);
  return text_.reserve(size);
}

template <class Write>
View<char> Worker::make_text(const Write& write) {
  // Beyond this, a text is a script's attempt to take the game's memory.
  constexpr size_t longest = 16U << 20;
  Text text(text_.data(), text_.capacity());
  write(text);
  if (const size_t needed = std::min(text.length() + 1, longest); needed > text_.capacity()) {
    if (reserve_text(needed)) write(text = Text(text_.data(), text_.capacity()));
  }
  return {text_.data(), static_cast<uint32_t>(text.written())};
}

[[gnu::cold]] void Worker::print(uint32_t format, const uint8_t* values) {
  const ruse_hooks& hooks = world_.host.def.hooks;
  if (hooks.on_print == nullptr) return;
  const FormatInfo& row = world_.program.tables().formats[format];
  const View<char> text = make_text([&](Text& into) { write_print(into, world_.state, row, values); });
  engine_.context.work -=
      print_factor * (world_.program.work_to_walk(row.values_type) + row.pieces.count) + text.size();
  hooks.on_print(hooks.user, current_entity(), text.data(), text.size());
}

void Worker::trace(uint32_t point, int64_t argument, const uint8_t* values) const {
  const auto& hook = world_.host.on_trace;
  if (hook.function != nullptr) hook.function(hook.user, current_entity(), point, argument, values);
}

[[gnu::cold]] void Worker::report(const Context& faulted, bool in_cleanup) {
  const Place place = population_ != nullptr ? world_.state.place_of(current()) : no_mind;
  const char* message = message_of(faulted.fault, game_message_);
  failures = {failures.faults + 1, failures.refusals, failures.missed_events, place,
              current_entity(),    message,           faulted.fault_position};
  // After a fault in cleanup, the agent goes on.
  engine_.context.attention &= ~extern_has_faulted;
  if (world_.host.phase != Phase::parallel) gather_failures(world_);

  const ruse_hooks& hooks = world_.host.def.hooks;
  if (hooks.on_fault == nullptr) return;
  if (std::exchange(last_faulted_, place) != place) faults_ = 0;
  const bool shows_stack = population_ != nullptr && (!in_cleanup || ++faults_ <= most_stacks_of_cleanups);
  const View<char> stack = make_text([&](Text& into) {
    if (shows_stack) write_agent(into, world_.state, current());
  });
  const ruse_fault fault = {current_entity(), static_cast<ruse_fault_kind>(faulted.fault),
                            message,          world_.program.position(faulted.fault_position),
                            stack.data(),     in_cleanup};
  hooks.on_fault(hooks.user, &fault);
}

[[gnu::cold]] void gather_failures(World& world) {
  Host& host = world.host;
  Worker::Failures last;
  for (Worker& worker : world.workers) {
    const Worker::Failures own = std::exchange(worker.failures, {});
    host.counts.faults += own.faults;
    host.refusals += own.refusals;
    host.counts.missed_events += own.missed_events;
    if (own.faults != 0 && own.place >= last.place) last = own;
  }
  if (last.faults == 0) return;
  const Program& program = world.program;
  const ruse_position at = program.position(last.position);
  Text text(host.handles[0].error.message, sizeof host.handles[0].error.message);
  text.add({at.file, ":", at.line, ":", at.column, ": "});
  if (last.place != no_mind) {
    const AgentInfo& type = program.tables().agents[world.state.places.type(last.place)];
    text.add({"`", program.name_of(type), "` #", index_of(last.agent), " faulted: "});
  }
  text.add(last.message);
}

void Worker::report_ended(uint32_t stack, int64_t how) const {
  const ruse_hooks& hooks = world_.host.def.hooks;
  const ProgramTables& tables = world_.program.tables();
  const View<uint32_t> names = tables.indices[tables.stacks[stack].behaviours];
  const uint32_t line = stack - population_->info.stacks.first;
  const auto behaviour = static_cast<uint64_t>(how) / 4;
  if (hooks.on_ended == nullptr || behaviour >= names.size() || line >= population_->info.stacks.count) return;
  hooks.on_ended(hooks.user, current_entity(), line, world_.program.short_name(names[static_cast<uint32_t>(behaviour)]),
                 static_cast<ruse_outcome>(how % 4));
}

}  // namespace ruse::vm
