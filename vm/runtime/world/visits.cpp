// One agent's part of a tick, and its unwinding.
#include <tuple>

#include "vm/core/arithmetic.h"
#include "vm/core/float_mode.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/state/sightings.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {
namespace {

constexpr auto aborted = static_cast<int32_t>(Outcome::aborted);

template <class Number>
bool is_clear_of(uint32_t value, uint32_t bound, bool above) {
  return above ? bit_cast<Number>(value) > bit_cast<Number>(bound) : bit_cast<Number>(value) < bit_cast<Number>(bound);
}

}  // namespace

bool breaks_unbound_lane(const World& world, const Agent& agent) {
  const ProgramTables& tables = world.program.tables();
  const Population& population = *agent.population;
  for (uint32_t index = 0; index < population.bounds.size(); ++index) {
    const LaneInfo& lane = tables.lanes[population.lanes()[index]];
    const SenseSource& sense = world.views[population.type].senses[lane.key];
    if (sense.bound != 0) continue;
    const TypeKind kind = tables.types[tables.keys[lane.key].type].kind;
    const uint32_t value = lane_value(kind, sense.base + size_t{agent.slot} * sense.stride);
    const uint32_t bound = population.bounds[index][agent.slot];
    if (!(kind == TypeKind::real ? is_clear_of<float>(value, bound, lane.above != 0)
                                 : is_clear_of<int32_t>(value, bound, lane.above != 0))) {
      return true;
    }
  }
  return false;
}

[[gnu::cold]] Worker::Worker(World& world, uint32_t number)
    : world_(world),
      number_(number),
      engine_(world.host.def.allocator),
      raised_(world.host.def.allocator, world.program.tables().program.event_size),
      stack_states_(world.host.def.allocator),
      values_(world.host.def.allocator),
      text_(world.host.def.allocator) {}

[[gnu::cold]] bool Worker::prepare() {
  constexpr uint32_t stack_text_size = 4096;
  const Program& program = world_.program;
  const ruse_hooks& hooks = world_.host.def.hooks;
  const uint32_t text_size =
      std::max(hooks.on_print != nullptr ? program.longest_print : 0, hooks.on_fault != nullptr ? stack_text_size : 0);
  uint32_t most_stacks = 0;
  for (const AgentInfo& type : program.tables().agents) most_stacks = std::max(most_stacks, type.stacks.count);
  return engine_.prepare(program, 0, serve, this) &&
         raised_.reserve(most_raised_in_a_tick * world_.request_room(), Growth::exact) &&
         stack_states_.fill(most_stacks) && values_.fill(program.largest_value + 1) && text_.reserve(text_size + 1);
}

void Worker::begin() {
  world_.state.show_to(engine_.context);
  engine_.context.bindings = world_.bindings.data();
  last_sender_ = last_faulted_ = no_mind;
  visiting_ = true;
}

void Worker::enter(Population& population) {
  Context& context = engine_.context;
  PopulationView& view = world_.views[population.type];
  population_ = &population;
  context.agents = population.bytes.data();
  context.due = population.due.data();
  context.latest_records = population.latest_records.data();
  context.resume_points = population.resume_points.data();
  context.key_offsets = world_.program.key_offsets(population.type);
  context.senses = view.senses;
  context.lanes = view.lanes;
  // The column is missing only if teams have no bytes, and then any numbers lead to the same place.
  context.team_of =
      !population.team_of.empty() ? population.team_of.data() : reinterpret_cast<const uint32_t*>(context.due);
  budget_ = budget_for(world_.host.def, world_.state, population, visiting_ ? Occasion::tick : Occasion::unwinding);
  context.budget = fuel_for(budget_.turns);
  context.work_budget = budget_.work;
  refresh_budget();
}

void Worker::refresh_budget() {
  engine_.context.wake = engine_.context.horizon;
  refuel(engine_.context);
}

void Worker::visit(const uint32_t* slots, uint32_t count) {
  const Population& population = *population_;
  for (uint32_t ahead = 0; ahead < prefetch_distance; ++ahead)
    prefetch_agent(population.agent(slots[ahead]), population.info.size);
  population_->loosen_bounds(slots, count);
  for (uint32_t index = 0; engine_.context.budget < fuel_for_resuming && index < count; ++index)
    population_->resume_points[slots[index]] = 0;

  // Listed without a branch, which could not be predicted.
  uint16_t flagged[most_visits];
  size_t flagged_count = 0;
  const uint8_t* flags = population.flags.data();
#pragma GCC unroll 4
  for (uint32_t index = 0; index < count; ++index) {
    flagged[flagged_count] = static_cast<uint16_t>(index);
    flagged_count += flags[slots[index]] != 0 ? 1 : 0;
  }

  uint32_t next = 0;
  for (const uint32_t index : View<uint16_t>{flagged, static_cast<uint32_t>(flagged_count)}) {
    walk(slots + next, index - next);
    next = index + 1;
    if (population.has(slots[index], SlotFlag::own_clock)) [[unlikely]] {
      visit_on_own_clock(slots + index);
    } else if (handle_flags(slots[index])) {
      next = index;
    }
  }
  walk(slots + next, count - next);

  // A stand-in or a callback may have written a sense after the agent read it to set its bounds.
  const bool may_have_written = std::exchange(has_written_own_key_, false) || world_.runs_stand_ins;
  if (!may_have_written || !world_.views[population.type].has_unbound_lanes) return;
  for (const uint32_t slot : View<uint32_t>{slots, count}) {
    if (breaks_unbound_lane(world_, {population_, slot})) population_->wake(slot);
  }
}

void Worker::walk(const uint32_t* slots, uint32_t count) {
  Context& context = engine_.context;
  for (uint32_t done = 0; done < count;) {
    done += world_.program.visit(population_->type, context, slots + done, count - done);
    if (context.fault != Fault::none || context.attention != 0) finish_visit();
  }
}

// The agent's code sees only its own time. The deadline that it leaves is then turned into one of the world's.
void Worker::visit_on_own_clock(const uint32_t* slot) {
  Context& context = engine_.context;
  const Clock& world_clock = world_.state.clock;
  const AgentClock clock = world_.state.clock_of({population_, *slot});
  if (clock.is_frozen()) {
    population_->flags[*slot] &= ~SlotFlag::has_events;
    return population_->park(*slot);
  }
  const int64_t now = clock.read(world_clock.now);
  set_time(context, now, now);
  if (handle_flags(*slot)) {
    walk(slot, 1);
    // Each step rounds down, so the agent can only wake early.
    int32_t& due = population_->due[*slot];
    const int64_t delay = clock.world_span(std::max(due - 1, 0));
    due = static_cast<int32_t>(
        std::min<int64_t>(compact_wake(world_clock.now, world_clock.epoch) + delay, INT32_MAX - 1));
  }
  set_time(context, world_clock.now, world_clock.epoch);
}

// Does what comes before the agent's walk, and says whether that is to follow.
bool Worker::handle_flags(uint32_t slot) {
  const uint8_t flags = population_->flags[slot];
  if ((flags & (SlotFlag::vacant | SlotFlag::faulted | SlotFlag::slowed)) != 0 && !may_run(slot, flags)) return false;
  population_->flags[slot] = flags & (SlotFlag::slowed | SlotFlag::own_clock);

  Context& context = engine_.context;
  context.slot = slot;
  if ((flags & SlotFlag::starting) != 0) run(population_->info.start_entry);
  if ((flags & SlotFlag::lost_entity) != 0) run(population_->info.sweep_entry);
  if ((flags & SlotFlag::has_events) != 0) deliver_posted(~population_->due[slot]);
  if (context.fault == Fault::none) return true;
  finish_visit();
  return false;
}

bool Worker::may_run(uint32_t slot, uint8_t flags) {
  const uint8_t period = population_->periods[slot];
  if ((flags & (SlotFlag::vacant | SlotFlag::faulted)) != 0 || period == RUSE_PAUSED) {
    population_->flags[slot] = flags & ~SlotFlag::has_events;
    population_->park(slot);
    return false;
  }
  if ((flags & SlotFlag::has_events) != 0) return true;
  // It stays due until its turn, though its bounds have been loosened.
  population_->wake(slot);
  return (world_.state.clock.ticks + index_of(population_->self(slot))) % period == 0;
}

void Worker::run(uint32_t entry, int32_t argument) {
  if (engine_.context.fault != Fault::none) return;
  uint8_t* agent = population_->agent(engine_.context.slot);
  population_->resume_points[engine_.context.slot] = 0;
  world_.program.run(entry, engine_.context, agent, agent, argument);
}

void Worker::deliver(uint32_t event, uint8_t* fields) {
  Context& context = engine_.context;
  const Program& program = world_.program;
  const uint32_t type = program.tables().events[event].fields_type;
  if (context.fault != Fault::none || (program.holds_entities(type) && !Scrubber(world_.state).scrub(type, fields)))
    return;
  if (const auto& hook = world_.host.on_event; hook.function != nullptr)
    hook.function(hook.user, current_entity(), event, fields);
  if (!program.listens_for(population_->type, event)) return;
  if (program.holds_entities(type)) note_seen(world_.state, type, fields);
  const uint8_t* no_event = std::exchange(context.event, fields);
  run(population_->info.event_entry, static_cast<int32_t>(event));
  context.event = no_event;
}

// The agent's events are a list from the last to the first, so it is turned round first.
void Worker::deliver_posted(uint32_t last_position) {
  Mailbox& inbox = world_.state.inbox;
  uint32_t first = no_index;
  for (uint32_t position = last_position; position != no_index;) {
    const uint32_t earlier = std::exchange(inbox.at(position).next, first);
    first = std::exchange(position, earlier);
  }
  for (uint32_t position = first; position != no_index; position = inbox.at(position).next) {
    const int64_t work = engine_.context.work;
    const uint32_t event = inbox.at(position).request.subject;
    if (engine_.context.fault != Fault::none && world_.program.listens_for(population_->type, event)) [[unlikely]]
      ++failures.missed_events;
    may_reply_ = true;
    deliver(event, inbox.at(position).payload());
    if (world_.host.replays_version_1) continue;
    // How many events an agent gets is up to others, so handling one leaves its budget nearly as it was.
    engine_.context.fuel = engine_.context.budget;
    engine_.context.work = std::min(work, engine_.context.work + work_per_event);
  }
  may_reply_ = false;
}

// Ends a visit that has faulted, raised events, or had a key written by a callback.
void Worker::finish_visit() {
  raised_.for_each([&](Envelope& envelope) { deliver(envelope.request.subject, envelope.payload()); });
  current().wake();
  if (has_faulted()) stop_faulted();
  raised_.clear();
  raised_count_ = 0;
  engine_.context.attention = 0;
  refresh_budget();
}

[[gnu::cold]] void Worker::stop_faulted() {
  Context& context = engine_.context;
  if (context.fault == Fault::none) {
    // The game has asked for it, and not from a call that the script has made.
    context.fault = Fault::by_game;
    context.fault_position = population_->info.position;
  }
  report(context, false);
  context.fault = Fault::none;
  const int64_t borrowed = context.borrowed;
  refuel(context);
  context.borrowed = borrowed;
  const View<StackInfo> stacks = population_->stacks();
  const auto stack = [&](uint32_t line) {
    return Node::of_stack(world_.program.tables(), stacks[line], current().bytes());
  };
  for (uint32_t line = 0; line < stacks.size(); ++line) stack_states_[line] = stack(line).state();
  run(population_->info.abort_entry, aborted);
  context.fault = Fault::none;
  current().flags() |= SlotFlag::faulted;
  // The unwinding may itself have been cut short.
  population_->latest_records[context.slot] = 0;
  // Each `run` line that had not ended is left about to start, so that a restart runs what the game had assigned.
  for (uint32_t line = 0; line < stacks.size() && !world_.host.replays_version_1; ++line) {
    if (stack_states_[line] != 0) stack(line).set_state(stack_starting(stack_behaviour(stack_states_[line])));
  }
}

void Worker::unwind(const Agent& agent) {
  run_outside_tick(agent, agent.population->info.abort_entry, agent.bytes(), true);
}

[[gnu::cold]] void Worker::fault(const Agent& agent, const char* message) {
  if (agent.has(SlotFlag::faulted)) return;
  fault_extern(message);
  run_outside_tick(agent, no_index, nullptr, true);
}

[[gnu::cold]] void Worker::fault_extern(const char* message) {
  Text(game_message_, sizeof game_message_).add(message);
  engine_.context.attention |= extern_has_faulted;
}

void Worker::abort(const Agent& agent, const Node& node, bool refuels) {
  if (node.info->abort_entry != no_index) run_outside_tick(agent, node.info->abort_entry, node.base, refuels);
}

[[gnu::cold]] void Worker::run_outside_tick(const Agent& agent, uint32_t entry, uint8_t* frame, bool refuels) {
  if (agent.has(SlotFlag::faulted)) return;
  if (world_.state.clock.entities_gone) {
    scrub_agent(world_.state, agent);
    scrub_team(world_.state, agent.team());
    scrub_world_senses(world_.state);
  }
  const DefaultFloatMode float_mode;
  Context& context = engine_.context;
  const auto left = std::tuple(context.fuel, context.borrowed, context.work);
  begin();
  visiting_ = false;
  enter(*agent.population);
  if (!refuels) std::tie(context.fuel, context.borrowed, context.work) = left;
  context.now = world_.state.now_of(agent);
  context.slot = agent.slot;
  population_->resume_points[agent.slot] = 0;
  if (entry != no_index) world_.program.run(entry, context, agent.bytes(), frame, aborted);
  if (has_faulted()) stop_faulted();
  context.attention = 0;
  agent.wake();
  leave();
}

}  // namespace ruse::vm
