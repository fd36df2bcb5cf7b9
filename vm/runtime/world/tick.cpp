#include "vm/runtime/world/tick.h"

#include "vm/core/float_mode.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {
namespace {

// Slots are scanned a chunk at a time, and visited while what the scan has read is still in the cache. Prefetching
// needs a run of agents to get going, so those of a few chunks may go together.
constexpr uint32_t chunk_slots = 1024;
constexpr uint32_t fewest_visits = most_visits - chunk_slots;
constexpr uint32_t chunk_words = chunk_slots / slots_per_word;

constexpr uint32_t words_for(uint32_t slots) { return (slots + slots_per_word - 1) / slots_per_word; }

// Slots from the start of a word.
struct Slots {
  uint32_t first, count;
};

void advance_clock(State& state, int64_t now) {
  // Half of what a compact deadline can span, so that a long sleep is seldom broken.
  constexpr int64_t longest_epoch = int64_t{1} << (30 + wake_shift);
  state.clock.now = now;
  ++state.clock.ticks;
  if (now - state.clock.epoch < longest_epoch) return;
  state.clock.epoch = now;
  for (Population& population : state.populations) population.wake_all();
}

// In Envelope::next, marks an event that stays in the inbox.
constexpr uint32_t waits_while_frozen = no_index - 1;

bool is_paused_or_stopped(const Agent& agent) {
  return agent.has(SlotFlag::faulted) ||
         (agent.has(SlotFlag::slowed) && agent.population->periods[agent.slot] == RUSE_PAUSED);
}

// Links each agent's events in a list, from the last to the first. The head of that list is kept in the agent's
// deadline, as `~position`. That is negative, so the agent is also due at once. Says whether some events must wait.
bool link_events_to_agents(World& world) {
  State& state = world.state;
  bool some_wait = false;
  for (uint32_t position = 0; position < state.inbox.end(); position = state.inbox.after(position)) {
    Envelope& envelope = state.inbox.at(position);
    envelope.next = no_index;
    const Agent agent = state.find_agent(envelope.request.target);
    if (!agent) continue;
    if (is_paused_or_stopped(agent)) [[unlikely]] {
      if (world.program.listens_for(agent.type(), envelope.request.subject)) ++world.host.counts.missed_events;
    } else if (agent.has(SlotFlag::own_clock) && state.clock_of(agent).is_frozen()) [[unlikely]] {
      envelope.next = waits_while_frozen;
      some_wait = true;
      continue;
    }
    const bool is_heard =
        world.host.on_event.function != nullptr || world.program.listens_for(agent.type(), envelope.request.subject);
    if (!is_heard && !agent.has(SlotFlag::slowed)) continue;
    int32_t& due = agent.population->due[agent.slot];
    if (agent.has(SlotFlag::has_events)) envelope.next = static_cast<uint32_t>(~due);
    due = ~static_cast<int32_t>(position);
    agent.flags() |= SlotFlag::has_events;
  }
  return some_wait;
}

void mark_lane(const World& world, const Population& population, uint32_t index, Slots slots, uint64_t* marks) {
  const ProgramTables& tables = world.program.tables();
  const LaneInfo& lane = tables.lanes[population.lanes()[index]];
  const SenseSource& sense = world.views[population.type].senses[lane.key];
  if (sense.bound == 0) return;
  const TypeKind kind = tables.types[tables.keys[lane.key].type].kind;
  const auto scan = kind == TypeKind::real ? world.program.scans.mark_floats : world.program.scans.mark_ints;
  const auto mark = [&](const void* values, uint32_t word, uint32_t words) {
    const void* bounds = population.bounds[index].data() + slots.first + word * slots_per_word;
    scan(lane.above != 0 ? values : bounds, lane.above != 0 ? bounds : values, words, marks + word);
  };

  const uint8_t* first = sense.base + size_t{slots.first} * sense.stride;
  const bool tight = kind != TypeKind::boolean && sense.stride == sizeof(uint32_t);
  const uint32_t whole = tight ? slots.count / slots_per_word : 0;
  mark(first, 0, whole);
  // Nothing past the game's last value may be read.
  for (uint32_t word = whole; word < words_for(slots.count); ++word) {
    uint32_t gathered[slots_per_word] = {};
    const uint8_t* value = first + size_t{word} * slots_per_word * sense.stride;
    const uint32_t count = std::min(slots_per_word, slots.count - word * slots_per_word);
    for (uint32_t slot = 0; slot < count; ++slot)
      gathered[slot] = lane_value(kind, value + size_t{slot} * sense.stride);
    mark(gathered, word, 1);
  }
}

void mark_slots(const World& world, const Population& population, Slots slots, uint64_t* marks) {
  const uint32_t words = words_for(slots.count);
  const Clock& clock = world.state.clock;
  const int32_t now = world.host.def.no_sleep ? INT32_MAX : compact_wake(clock.now, clock.epoch);
  world.program.scans.mark_due(population.due.data() + slots.first, now, words, marks);
  const size_t lanes = world.views[population.type].has_bound_lanes ? population.bounds.size() : 0;
  for (uint32_t lane = 0; lane < lanes; ++lane) mark_lane(world, population, lane, slots, marks);
  if (const uint32_t rest = slots.count % slots_per_word; rest != 0) marks[words - 1] &= (uint64_t{1} << rest) - 1;
}

// Agents that are due, and have not been visited yet.
class DueSlots {
 public:
  void add(const World& world, Slots slots, const uint64_t* marks) {
    if (std::all_of(marks, marks + words_for(slots.count), [](uint64_t word) { return word == 0; })) return;
    count_ += world.program.scans.list_marks(marks, words_for(slots.count), slots.first, slots_ + count_);
  }

  void visit_if_at_least(uint32_t count, Worker& worker) {
    if (count_ < count) return;
    std::fill_n(slots_ + count_, prefetch_distance, slots_[0]);
    worker.visit(slots_, std::exchange(count_, 0));
  }

 private:
  uint32_t slots_[most_visits + std::max(list_slack, prefetch_distance)];
  uint32_t count_ = 0;
};

// Without teams, each job takes one run of a population's slots.
uint32_t slots_per_job(const World& world, const Population& population) {
  const uint32_t jobs = world.host.def.job_count;
  return (words_for(population.size()) + jobs - 1) / jobs * slots_per_word;
}

// Small populations would otherwise all fall to the first job.
uint32_t job_of_run(const World& world, const Population& population, uint32_t run) {
  return (run + population.type) % world.host.def.job_count;
}

bool is_shared_by_teams(const World& world, const Population& population) {
  return world.host.def.job_count > 1 && population.counts.in_teams != 0;
}

void keep_own_marks(const World& world, Population& population, uint32_t job, Slots slots, uint64_t* marks) {
  const uint64_t* all = world.views[population.type].marks.data() + slots.first / slots_per_word;
  for (uint32_t word = 0; word < words_for(slots.count); ++word) {
    marks[word] = 0;
    for (uint64_t bits = all[word]; bits != 0; bits &= bits - 1) {
      const uint32_t bit = std::countr_zero(bits);
      if (job_of(world, {&population, slots.first + word * slots_per_word + bit}) == job)
        marks[word] |= uint64_t{1} << bit;
    }
  }
}

void visit_population(World& world, Worker& worker, Population& population, uint32_t job) {
  const bool by_teams = is_shared_by_teams(world, population);
  uint64_t first = 0, end = population.size();
  if (const uint32_t jobs = world.host.def.job_count; jobs > 1 && !by_teams) {
    const uint64_t share = slots_per_job(world, population);
    first = (job + jobs - job_of_run(world, population, 0)) % jobs * share;
    end = std::min(end, first + share);
  }
  worker.enter(population);
  DueSlots due;
  for (; first < end; first += chunk_slots) {
    const Slots slots = {static_cast<uint32_t>(first),
                         static_cast<uint32_t>(std::min<uint64_t>(chunk_slots, end - first))};
    uint64_t marks[chunk_words];
    by_teams ? keep_own_marks(world, population, job, slots, marks) : mark_slots(world, population, slots, marks);
    due.add(world, slots, marks);
    due.visit_if_at_least(fewest_visits, worker);
  }
  due.visit_if_at_least(1, worker);
}

void run_job(void* data, uint32_t job) {
  const DefaultFloatMode float_mode;
  World& world = *static_cast<World*>(data);
  Worker& worker = world.workers[world.host.def.job_count > 1 ? 1 + job : 0];
  worker.begin();
  for (Population& population : world.state.populations) {
    if (population.size() != 0) visit_population(world, worker, population, job);
  }
  worker.leave();
}

void run_jobs(World& world) {
  // A job could not scan these itself, while others write the deadlines of the slots between its own.
  for (const Population& population : world.state.populations) {
    if (!is_shared_by_teams(world, population)) continue;
    const DefaultFloatMode float_mode;
    mark_slots(world, population, {0, population.size()}, world.views[population.type].marks.data());
  }
  const ruse_world_def& def = world.host.def;
  const InPhase parallel(world.host, Phase::parallel);
  world.outbox.open_to_jobs();
  world.state.strings.lock = &world.host.jobs_lock;
  def.parallel_for(def.parallel_user, def.job_count, run_job, &world);
  world.state.strings.lock = nullptr;
  gather_failures(world);
}

// Gives the position in the outbox of what these requests have led to.
uint32_t apply_requests_of_jobs(World& world) {
  const uint32_t end = world.outbox.close_to_jobs();
  while (Envelope* envelope = world.outbox.take_from_jobs())
    apply_deferred(world, envelope->request, envelope->payload());
  return end;
}

// One tick of a slip that sends and sends should not cost the game that memory for good.
void trim_after_a_flood(World& world) {
  constexpr uint64_t flood = 16U << 20;
  const uint64_t room = world.outbox.mail.capacity();
  if (room > flood && world.state.inbox.bytes.size() < room / 16) world.trim_mail();
}

}  // namespace

uint32_t job_of(const World& world, const Agent& agent) {
  const Population& population = *agent.population;
  if (world.state.teams.rows[agent.team()].number != RUSE_NO_TEAM) return agent.team() % world.host.def.job_count;
  return job_of_run(world, population, agent.slot / slots_per_job(world, population));
}

void tick(World& world, int64_t now) {
  const InPhase calling(world.host, Phase::calling);
  const ruse_world_def& def = world.host.def;
  const bool has_jobs = def.job_count > 1;
  advance_clock(world.state, now);
  if (world.state.clock.entities_gone) scrub_state(world.state);
  const bool some_events_wait = link_events_to_agents(world);
  if (world.host.replays_version_1 && def.max_requests_per_agent == 0)
    world.requests_left_in_version_1 = def.max_requests;

  has_jobs ? run_jobs(world) : run_job(&world, 0);

  Mailbox& inbox = world.state.inbox;
  some_events_wait ? inbox.keep([](const Envelope& envelope) { return envelope.next == waits_while_frozen; })
                   : inbox.clear();
  drain_outbox(world, has_jobs ? apply_requests_of_jobs(world) : 0);
  world.requests_left_in_version_1 = INT64_MAX;
  trim_after_a_flood(world);
}

}  // namespace ruse::vm
