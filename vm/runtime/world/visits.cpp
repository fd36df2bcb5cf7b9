// One agent's part of a tick, and its unwinding.
#include <tuple>

#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {
namespace {

constexpr auto aborted = static_cast<int32_t>(Outcome::aborted);

template <class Number>
bool is_clear_of(uint32_t value, uint32_t bound, bool above) {
  return above ? std::bit_cast<Number>(value) > std::bit_cast<Number>(bound)
               : std::bit_cast<Number>(value) < std::bit_cast<Number>(bound);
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

Worker::Worker(World& world)
    : world_(world),
      engine_(world.host.def.allocator),
      raised_(world.host.def.allocator, world.program.tables().program.event_size),
      values_(world.host.def.allocator),
      text_(world.host.def.allocator) {}

bool Worker::prepare() {
  constexpr uint32_t stack_text_size = 4096;
  const Program& program = world_.program;
  const ruse_hooks& hooks = world_.host.def.hooks;
  const uint32_t text_size =
      std::max(hooks.on_print != nullptr ? program.longest_print : 0, hooks.on_fault != nullptr ? stack_text_size : 0);
  return engine_.prepare(program, world_.host.def.budget, serve, this) &&
         raised_.reserve(most_raised_in_a_tick, Growth::exact) && values_.fill(program.largest_value + 1) &&
         text_.fill(text_size);
}

void Worker::begin() {
  world_.state.show_to(engine_.context);
  engine_.context.bindings = world_.bindings.data();
  last_sender_ = last_faulted_ = no_mind;
  visiting_ = true;
  refresh_budget();
}

void Worker::enter(Population& population) {
  Context& context = engine_.context;
  PopulationView& view = world_.views[population.type];
  population_ = &population;
  context.agents = population.bytes.data();
  context.due = population.due.data();
  context.key_offsets = world_.program.key_offsets(population.type);
  context.senses = view.senses.data();
  context.lanes = view.lanes.data();
  // The column is missing only if teams have no bytes, and then any numbers lead to the same place.
  context.team_of =
      !population.team_of.empty() ? population.team_of.data() : reinterpret_cast<const uint32_t*>(context.due);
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
  for (const uint32_t index : View<uint16_t>(flagged, static_cast<uint32_t>(flagged_count))) {
    walk(slots + next, index - next);
    next = attend_to_flags(slots[index]) ? index : index + 1;
  }
  walk(slots + next, count - next);

  // A stand-in may have written a sense after the agent set its bounds.
  if (!world_.views[population.type].has_unbound_lanes) return;
  for (const uint32_t slot : View<uint32_t>(slots, count)) {
    if (breaks_unbound_lane(world_, {population_, slot})) population_->wake(slot);
  }
}

void Worker::walk(const uint32_t* slots, uint32_t count) {
  Context& context = engine_.context;
  for (uint32_t done = 0; done < count;) {
    done += world_.program.visit(population_->type, context, slots + done, count - done);
    if (context.fault != Fault::none || context.attention != 0) conclude();
  }
}

// Does what comes before the agent's walk, and says whether that is to follow.
bool Worker::attend_to_flags(uint32_t slot) {
  const uint8_t flags = population_->flags[slot];
  if ((flags & (SlotFlag::vacant | SlotFlag::faulted | SlotFlag::slowed)) != 0 && !may_run(slot, flags)) return false;
  population_->flags[slot] = flags & SlotFlag::slowed;

  Context& context = engine_.context;
  context.slot = slot;
  if ((flags & SlotFlag::starting) != 0) run(population_->info.start_entry);
  if ((flags & SlotFlag::bereft) != 0) run(population_->info.sweep_entry);
  if ((flags & SlotFlag::has_events) != 0) deliver_posted(~population_->due[slot]);
  if (context.fault == Fault::none) return true;
  conclude();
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
  if (!program.handles(population_->type, event)) return;
  const uint8_t* no_event = std::exchange(context.event, fields);
  run(population_->info.event_entry, static_cast<int32_t>(event));
  context.event = no_event;
}

void Worker::deliver_posted(uint32_t first_cell) {
  Mailbox& inbox = world_.state.inbox;
  for (uint32_t cell = first_cell; cell != no_index; cell = static_cast<uint32_t>(world_.order[cell]))
    deliver(inbox.request(cell).subject, inbox.payload(cell));
}

// Ends a visit that has faulted, raised events, or had a key written by a callback.
void Worker::conclude() {
  for (uint32_t cell = 0; cell < raised_.size(); ++cell) deliver(raised_.request(cell).subject, raised_.payload(cell));
  current().wake();
  if (engine_.context.fault != Fault::none) stop_faulted();
  raised_.clear();
  engine_.context.attention = 0;
  refresh_budget();
}

void Worker::stop_faulted() {
  Context& context = engine_.context;
  report(context, false);
  context.fault = Fault::none;
  const int64_t borrowed = context.borrowed;
  refuel(context);
  context.borrowed = borrowed;
  run(population_->info.abort_entry, aborted);
  context.fault = Fault::none;
  current().flags() |= SlotFlag::faulted;
}

void Worker::unwind(const Agent& agent) {
  run_outside_tick(agent, agent.population->info.abort_entry, agent.bytes(), true);
}

void Worker::abort(const Agent& agent, const Node& node, bool refuels) {
  if (node.info->abort_entry != no_index) run_outside_tick(agent, node.info->abort_entry, node.base, refuels);
}

void Worker::run_outside_tick(const Agent& agent, uint32_t entry, uint8_t* frame, bool refuels) {
  if (agent.has(SlotFlag::faulted)) return;
  if (world_.state.clock.entities_gone) {
    scrub_agent(world_.state, agent);
    scrub_team(world_.state, agent.team());
  }
  Context& context = engine_.context;
  const auto left = std::tuple(context.fuel, context.borrowed, context.work);
  begin();
  if (!refuels) std::tie(context.fuel, context.borrowed, context.work) = left;
  enter(*agent.population);
  visiting_ = false;
  context.slot = agent.slot;
  world_.program.run(entry, context, agent.bytes(), frame, aborted);
  if (context.fault != Fault::none) stop_faulted();
  context.attention = 0;
  agent.wake();
  leave();
}

}  // namespace ruse::vm
