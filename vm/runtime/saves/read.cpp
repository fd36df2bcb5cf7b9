// Reading saves, which may come from anywhere.
#include "vm/format/checksum.h"
#include "vm/runtime/saves/format.h"
#include "vm/runtime/state/scrub.h"

namespace ruse::vm {
namespace {

// After its first failure, it reads only zeros.
class BodyReader {
 public:
  BodyReader(const OpenedSave& save, World& world, ruse_error* error)
      : save_(save), next_(save.body), left_(save.body_size), world_(world), error_(error) {}

  ruse_status read_world() {
    Clock& clock = state_.clock;
    read_now();
    clock.ticks = get<uint64_t>();
    clock.seed = get<uint64_t>();
    clock.spawned = get<uint64_t>();
    clock.entities_gone = get<uint32_t>() != 0;
    read_strings();
    read_entities();
    read_world_senses();
    read_teams();
    const bool is_listed = save_.types.rows != nullptr;
    for (uint32_t place = 0; place < (is_listed ? save_.types.count : state_.populations.size()); ++place) {
      const uint32_t type = is_listed && !program_.is_slice ? save_.types[place] : place;
      if (expect(type < state_.populations.size(), "an agent's type does not exist"))
        read_population(state_.populations[type]);
    }
    read_events();
    while (status_ == RUSE_OK && left_ >= sizeof(int32_t)) {
      const auto number = get<int32_t>();
      if (number == unseen_entities_follow) {
        read_unseen_entities();
        read_user_data();
        break;
      }
      const uint32_t block = state_.teams.find(number);
      if (expect(block != no_index, "it has bytes left over")) state_.teams.rows[block].has_moved_in = true;
    }
    return finish();
  }

  ruse_status read_agent(Agent& agent, AgentClock& clock, uint64_t& user_data) {
    read_now();
    read_strings();
    const uint32_t type = get_row(save_.types);
    const auto saved = get<SavedAgent>();
    if (expect(type < state_.populations.size(), "an agent's type does not exist"))
      agent = read_slot(type, 0, saved, true, clock);
    read_events();
    if (left_ == sizeof user_data) user_data = get<uint64_t>();
    return finish();
  }

 private:
  bool expect(bool holds, const char* flaw) {
    if (!holds && status_ == RUSE_OK) status_ = fail(error_, RUSE_ERROR_FORMAT, {"the save is corrupt: ", flaw});
    return status_ == RUSE_OK;
  }

  bool has_room(bool reserved) {
    if (!reserved && status_ == RUSE_OK) status_ = fail_for_memory(error_);
    return status_ == RUSE_OK;
  }

  // Null if they are not there.
  const uint8_t* take(size_t size) {
    if (!expect(size <= left_, "it ends too soon")) return nullptr;
    left_ -= size;
    return std::exchange(next_, next_ + size);
  }

  void copy_to(void* to, size_t size) {
    if (const uint8_t* bytes = take(size)) copy_bytes(to, bytes, size);
  }

  template <class Value>
  Value get() {
    Value value{};
    copy_to(&value, sizeof value);
    return value;
  }

  uint32_t get_row(const KeptRows& kept) {
    const auto row = get<uint32_t>();
    return program_.is_slice && row != no_index ? kept.place_of(row) : row;
  }

  // A count of things that each take at least `size` bytes, so that a small save cannot ask for much memory.
  uint32_t get_count(size_t size) {
    const auto count = get<uint32_t>();
    return expect(count <= left_ / size, "a count is more than it holds") ? count : 0;
  }

  ruse_status finish() {
    expect(left_ == 0, "it has bytes left over");
    has_room(world_.reserve_mail(state_.agent_count, Growth::exact));
    return status_;
  }

  void read_now() {
    state_.clock.now = state_.clock.epoch = get<int64_t>();
    expect(state_.clock.now >= 0, "its time is negative");
  }

  void read_strings() {
    for (uint32_t rank = 0, count = get_count(sizeof(uint32_t)); rank < count; ++rank) {
      const auto marked_size = get<uint32_t>();
      const uint32_t number = (marked_size & has_own_number) != 0 ? get<uint32_t>() : first_hashed_number + rank;
      const uint32_t size = marked_size & ~has_own_number;
      const View<char> text = {reinterpret_cast<const char*>(take(size)), size};
      if (status_ != RUSE_OK || !has_room(state_.strings.reserve_more(1, size))) return;
      expect(state_.strings.intern(program_, text, number) == number && state_.strings.count() == rank + 1,
             "a string is there twice");
      // One at a time, so that they keep the order that they were saved in.
      state_.strings.settle();
    }
  }

  void read_entities() {
    Entities& entities = state_.entities;
    const uint32_t count = get_count(sizeof(uint32_t));
    if (!expect(count <= Entities::most, "it has too many entities") ||
        !has_room(entities.reserve(count, Growth::exact)))
      return;
    for (uint32_t index = 0; index < count; ++index) {
      entities.append(get<uint32_t>());
      expect(entities.generations[index] != 0, "an entity has no generation");
      entities.seen[index] = entities.in_use(index);
    }
  }

  void read_unseen_entities() {
    Entities& entities = state_.entities;
    const uint8_t* bits = take((entities.size() + 7) / 8);
    for (uint32_t index = 0; bits != nullptr && index < entities.size(); ++index) {
      if ((bits[index / 8] >> index % 8 & 1) != 0) entities.seen[index] = 0;
    }
  }

  void read_user_data() {
    while (status_ == RUSE_OK && left_ >= sizeof(UserData)) {
      const auto [entity, value] = get<UserData>();
      if (expect(state_.entities.alive(entity), "it has bytes left over"))
        has_room(state_.entities.set_user_data(entity, value));
    }
  }

  void read_world_senses() {
    copy_to(state_.world_senses.data(), state_.world_senses.size());
    for (const WorldSenseInfo& sense : program_.tables().world_senses)
      repair(program_.tables().keys[sense.key].type, state_.world_sense(sense.key));
  }

  void read_teams() {
    int32_t previous = RUSE_NO_TEAM;
    for (uint32_t count = get_count(sizeof previous); count != 0; --count) {
      const auto number = get<int32_t>();
      if (!expect(number > std::exchange(previous, number), "its teams are out of order") ||
          !has_room(state_.teams.reserve_for(number)))
        return;
      read_block(state_.teams.open(number, program_.new_team()));
    }
  }

  void read_block(uint32_t block) {
    copy_to(state_.teams.block(block), state_.teams.block_size);
    walk_team_values(program_.tables(), state_.teams.block(block),
                     [&](uint32_t type, FieldRole, uint8_t* value) { repair(type, value); });
  }

  void read_population(Population& population) {
    const uint32_t count = get_count(sizeof(SavedAgent));
    if (!expect(count <= state_.places.most_slots(), "it has too many agents")) return;
    for (uint32_t slot = 0; slot < count && status_ == RUSE_OK; ++slot) {
      const auto saved = get<SavedAgent>();
      if (saved.flags == SlotFlag::vacant) continue;
      expect(saved.team == RUSE_NO_TEAM || state_.teams.find(saved.team) != no_index, "an agent's team does not exist");
      AgentClock clock;
      const Agent agent = read_slot(population.type, slot, saved, false, clock);
      if (!agent) return;
      const ruse_entity self = agent.self();
      if (expect(state_.entities.alive(self) && !state_.find_agent(self), "an agent has no entity of its own")) {
        state_.entities.places[index_of(self)] = state_.place_of(agent);
        if (clock.is_the_worlds() || has_room(state_.reserve_clocks(state_.entities.size())))
          state_.set_clock(agent, clock);
      }
    }
  }

  Agent read_slot(uint32_t type, uint32_t slot, const SavedAgent& saved, bool with_team, AgentClock& clock) {
    if (!expect((saved.flags & ~(saved_flags | has_dormant_keys)) == 0, "an agent has unknown flags") ||
        !has_room(world_.reserve_slots(type, slot + 1, saved.team != RUSE_NO_TEAM, Growth::ample) &&
                  (!state_.needs_block(type, saved.team) || state_.teams.reserve_for(saved.team)))) {
      return {};
    }
    const Agent agent = state_.add_agent(type, slot, saved.team);
    agent.flags() = saved.flags & ~(SlotFlag::own_clock | has_dormant_keys);
    agent.population->set_period(slot, saved.period);
    copy_to(agent.bytes(), agent.population->info.size);
    if ((saved.flags & SlotFlag::own_clock) != 0) clock = read_clock();
    if ((saved.flags & has_dormant_keys) != 0) read_dormant_keys(type, slot);
    // A local that is not set yet holds anything, and the state hash covers it.
    walk_values(program_.tables(), type, agent.bytes(), [&](uint32_t value_type, FieldRole role, uint8_t* value) {
      if (role == FieldRole::argument || role == FieldRole::variable) repair(value_type, value);
    });
    if (agent.team() != Teams::spare && (with_team || saved.team == RUSE_NO_TEAM)) read_block(agent.team());
    return agent;
  }

  void read_dormant_keys(uint32_t type, uint32_t slot) {
    DormantKeys& dormant = state_.dormant;
    const View<KeyInfo> keys = program_.tables().keys;
    for (uint32_t key = get_row(save_.keys); key != no_index; key = get_row(save_.keys)) {
      const auto flags = get<uint32_t>();
      const bool is_sound = key < keys.size() && keys[key].kind < KeyKind::timer && !program_.carries(type, key) &&
                            flags <= (DormantKeys::was_carried | DormantKeys::is_changed) &&
                            program_.key_size(key) <= left_;
      if (!expect(is_sound, "a dormant key is wrong") ||
          !has_room(dormant.reserve(type, slot + 1, dormant.room_for(key))))
        return;
      copy_to(dormant.add(type, slot, key, flags).value(), program_.key_size(key));
    }
  }

  AgentClock read_clock() {
    const auto clock = get<AgentClock>();
    expect(clock.own_base >= 0 && clock.world_base >= 0 && clock.world_base <= state_.clock.now && clock.rate >= 0 &&
               clock.rate <= AgentClock::fastest_rate,
           "an agent's clock makes no sense");
    return clock;
  }

  void read_events() {
    const uint32_t count = get_count(sizeof(ruse_entity) + sizeof(uint32_t));
    for (uint32_t index = 0; index < count; ++index) {
      const auto target = get<ruse_entity>();
      const uint32_t event = get_row(save_.events);
      if (!expect(event < program_.tables().events.size(), "an event does not exist")) return;
      const uint32_t size = program_.event_size(event);
      const uint8_t* fields = take(size);
      if (!has_room(state_.inbox.reserve_more(Envelope::room_for(size)))) return;
      Envelope& envelope = state_.inbox.add({RequestKind::post, event, target}, fields, size);
      repair(program_.tables().events[event].fields_type, envelope.payload());
    }
  }

  // Changes nothing in a save that Ruse wrote.
  void repair(uint32_t type, uint8_t* value) { Scrubber(state_, nullptr).scrub(type, value); }

  const OpenedSave& save_;
  const uint8_t* next_;
  size_t left_;
  World& world_;
  State& state_ = world_.state;
  const Program& program_ = world_.program;
  ruse_error* error_;
  ruse_status status_ = RUSE_OK;
};

// Takes what lies between the bytecode and the body.
bool take_kept_rows(OpenedSave& save) {
  const auto take = [&](uint64_t size) -> const uint8_t* {
    if (size > save.body_size) return nullptr;
    save.body_size -= static_cast<size_t>(size);
    return std::exchange(save.body, save.body + size);
  };
  const uint8_t* identity = take(sizeof save.program);
  if (identity == nullptr) return false;
  save.program = load<uint64_t>(identity);
  for (KeptRows* kept : {&save.types, &save.events, &save.keys}) {
    const uint8_t* count = take(sizeof kept->count);
    if (count == nullptr) return false;
    kept->count = load<uint32_t>(count);
    kept->rows = take(uint64_t{kept->count} * sizeof(uint32_t));
    if (kept->rows == nullptr) return false;
    for (uint32_t place = 1; place < kept->count; ++place) {
      if ((*kept)[place - 1] >= (*kept)[place]) return false;
    }
  }
  return true;
}

}  // namespace

uint32_t KeptRows::place_of(uint32_t row) const {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if ((*this)[middle] == row) return middle;
    (*this)[middle] < row ? low = middle + 1 : high = middle;
  }
  return no_index;
}

ruse_status open_save(const void* save, size_t size, SaveKind kind, OpenedSave& opened, ruse_error* error) {
  const auto refuse = [&](const char* message) { return fail(error, RUSE_ERROR_FORMAT, message); };
  const auto* bytes = static_cast<const uint8_t*>(save);
  if (size == 0) return refuse("the save is empty");
  if (save == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`save` is NULL");
  if (std::memcmp(save, &save_magic, std::min(size, sizeof save_magic)) != 0) return refuse("this is not a Ruse save");
  if (size < sizeof(SaveHeader)) return refuse("the save is truncated: it ends within its header");

  const auto header = load<SaveHeader>(save);
  if (header.version == 0 || header.version > save_version)
    return fail_for_version(error, "save", header.version, save_version);
  if (size < header.size)
    return fail(error, RUSE_ERROR_FORMAT, {"the save is truncated: it has ", size, " of its ", header.size, " bytes"});
  if (size > header.size)
    return fail(error, RUSE_ERROR_FORMAT,
                {"the save is corrupt: it has ", size, " bytes, but should have ", header.size});
  if (header.checksum != checksum(bytes + save_checksum_start, size - save_checksum_start)) {
    return refuse("the save is corrupt: its checksum is wrong");
  }
  if (header.kind != kind)
    return fail(error, RUSE_ERROR_FORMAT,
                {"this is not the save of ", kind == SaveKind::world ? "a world" : "one agent"});
  if (header.bytecode_size > size - sizeof header) return refuse("the save is corrupt: its bytecode runs past its end");
  opened.bytecode = {bytes + sizeof header, header.bytecode_size};
  opened.body = opened.bytecode.end();
  opened.body_size = size - sizeof header - header.bytecode_size;
  opened.program = stated_checksum(opened.bytecode);
  if (header.version >= 2 && !take_kept_rows(opened)) return refuse("the save is corrupt: its lists of rows are wrong");
  return RUSE_OK;
}

ruse_status read_world(const OpenedSave& save, World& world, ruse_error* error) {
  return BodyReader(save, world, error).read_world();
}

ruse_status read_agent(const OpenedSave& save, World& world, Agent& agent, AgentClock& clock, uint64_t& user_data,
                       ruse_error* error) {
  return BodyReader(save, world, error).read_agent(agent, clock, user_data);
}

}  // namespace ruse::vm
