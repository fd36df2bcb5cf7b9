// Writing saves, and the state hash.
#include "vm/format/checksum.h"
#include "vm/runtime/saves/format.h"
#include "vm/runtime/saves/slice.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {
namespace {

// What a save needs beside its body: a slice of the program, and some of the game's strings.
struct Needs {
  void find_strings_in(const uint8_t* bytes, size_t size) {
    slice.keep_literals_in(bytes, size, sizeof(ruse_string));
    for (size_t at = 0; !held_strings.empty() && at + sizeof(ruse_string) <= size; at += sizeof(ruse_string)) {
      const auto number = load<ruse_string>(bytes + at);
      const uint32_t row = number >= first_hashed_number ? strings.row_of(number) : no_index;
      if (row != no_index) held_strings[row] = 1;
    }
  }

  const Strings& strings;
  Slice slice;
  Array<uint8_t> held_strings;  // by row
};

// Where the bytes of a body go. It counts them, and does one more thing with them at most.
struct Sink {
  void add(const void* start, size_t count) {
    const auto* bytes = static_cast<const uint8_t*>(start);
    if (needs != nullptr) needs->find_strings_in(bytes, count);
    if (output != nullptr) copy_bytes(output + size, bytes, count);
    if (hashed != nullptr) add_to_hash(bytes, count);
    size += count;
  }

  // Any word may be a string. To take another value for one loses nothing but a little of the hash's strength.
  void add_to_hash(const uint8_t* bytes, size_t count) {
    size_t mixed = 0;
    for (size_t at = 0; strings_collide && at + sizeof(ruse_string) <= count; at += sizeof(ruse_string)) {
      const auto word = load<uint32_t>(bytes + at);
      if (!hashed->strings.is_in_run(hashed->program, word)) continue;
      const uint32_t first = hashed->strings.first_in_run(hashed->program, word);
      mix(bytes + mixed, at - mixed);
      mix(reinterpret_cast<const uint8_t*>(&first), sizeof first);
      mixed = at + sizeof word;
    }
    mix(bytes + mixed, count - mixed);
  }

  void mix(const uint8_t* bytes, size_t count) {
    hash = (hash ^ checksum(bytes, count)) * 0xD6E8FEB86659FD93ULL + 1;
    hash ^= hash >> 32;
  }

  uint8_t* output = nullptr;
  Needs* needs = nullptr;
  const State* hashed = nullptr;
  // The numbers of such strings depend on the order of jobs, and the hash must not.
  bool strings_collide = false;
  uint64_t size = 0, hash = 0;
};

class BodyWriter {
 public:
  BodyWriter(State& state, Sink& sink) : state_(state), sink_(sink) {}

  // With `needs`, it leaves out the agent types and the strings that are not among those.
  void write_world(const Needs* needs = nullptr) {
    const Clock& clock = state_.clock;
    put(clock.now);
    put(clock.ticks);
    put(clock.seed);
    put(clock.spawned);
    put(uint32_t{clock.entities_gone});
    if (sink_.needs == nullptr) write_strings(needs);
    put(state_.entities.size());
    sink_.add(state_.entities.generations.data(), state_.entities.size() * sizeof(uint32_t));
    // Adding no bytes would still change the hash that version 1 gave.
    if (!state_.world_senses.empty()) sink_.add(state_.world_senses.data(), state_.world_senses.size());
    put(static_cast<uint32_t>(state_.teams.by_number.size()));
    for (const uint32_t block : state_.teams.by_number) {
      put(state_.teams.rows[block].number);
      write_block(block);
    }
    for (Population& population : state_.populations) {
      if (needs != nullptr && !needs->slice.has(Table::agents, population.type)) continue;
      put(population.size());
      for (uint32_t slot = 0; slot < population.size(); ++slot) write_slot({&population, slot}, false);
    }
    write_events(RUSE_NO_ENTITY);
    // The hash leaves these out, so that it is still what version 1 gave.
    for (const uint32_t block : state_.teams.by_number) {
      if (!is_hash_ && state_.teams.rows[block].has_moved_in) put(state_.teams.rows[block].number);
    }
    if (is_hash_) return;
    write_unseen_entities();
    for (const UserData& data : state_.entities.user_data) {
      if (state_.entities.user_data_of(data.entity) != 0) put(data);
    }
  }

  void write_agent(const Agent& agent, const Needs& needs) {
    put(state_.clock.now);
    write_strings(&needs);
    write_values(agent);
    if (const uint64_t data = state_.entities.user_data_of(agent.self()); data != 0) put(data);
  }

  void write_values(const Agent& agent) {
    put(agent.type());
    write_slot(agent, true);
    write_events(agent.self());
  }

 private:
  template <class Value>
  void put(const Value& value) {
    sink_.add(&value, sizeof value);
  }

  void need(Table table, uint32_t row) const {
    if (sink_.needs != nullptr) sink_.needs->slice.keep(table, row);
  }

  // A string's number follows from its text, so the hash needs only those that version 1 has numbered in turn. A save
  // also needs those that are held, and those that have pushed another to a higher number.
  bool includes(uint32_t rank, const Needs* needs) const {
    const Strings& strings = state_.strings;
    if (strings.is_in_turn(rank) || (!is_hash_ && needs == nullptr)) return true;
    return !is_hash_ && (needs->held_strings[strings.row_at(rank)] != 0 ||
                         strings.is_in_run(state_.program, strings.number_at(rank)));
  }

  void write_strings(const Needs* needs) {
    const Strings& strings = state_.strings;
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < strings.count(); ++rank) count += includes(rank, needs) ? 1 : 0;
    put(count);
    for (uint32_t rank = 0, written = 0; rank < strings.count(); ++rank) {
      if (!includes(rank, needs)) continue;
      const View<char> text = strings.text_at(rank);
      const bool is_in_turn = strings.number_at(rank) == first_hashed_number + written++;
      put(text.size() | (is_in_turn ? 0 : has_own_number));
      if (!is_in_turn) put(strings.number_at(rank));
      sink_.add(text.data(), text.size());
    }
  }

  void write_unseen_entities() {
    const Entities& entities = state_.entities;
    put(unseen_entities_follow);
    uint8_t bits = 0;
    for (uint32_t index = 0; index < entities.size(); ++index) {
      if (entities.in_use(index) && entities.seen[index] == 0) bits |= 1U << index % 8;
      if (index % 8 == 7 || index + 1 == entities.size()) put(std::exchange(bits, 0));
    }
  }

  void write_block(uint32_t block) { sink_.add(state_.teams.block(block), state_.teams.block_size); }

  void write_slot(const Agent& agent, bool with_team) {
    if (agent.has(SlotFlag::vacant)) return put(SavedAgent{0, SlotFlag::vacant, 0, 0});
    need(Table::agents, agent.type());
    const int32_t team = state_.teams.rows[agent.team()].number;
    const bool has_dormant = state_.dormant.has_any(agent.type(), agent.slot);
    const auto flags =
        static_cast<uint8_t>((agent.flags() & saved_flags) | (has_dormant && !is_hash_ ? has_dormant_keys : 0));
    put(SavedAgent{team, flags, agent.population->periods[agent.slot], 0});
    sink_.add(agent.bytes(), agent.population->info.size);
    if (agent.has(SlotFlag::own_clock)) put(state_.clock_of(agent));
    if (has_dormant) write_dormant_keys(agent);
    if (agent.team() != Teams::spare && (with_team || team == RUSE_NO_TEAM)) write_block(agent.team());
  }

  void write_dormant_keys(const Agent& agent) {
    state_.dormant.for_each(agent.type(), agent.slot, [&](DormantKeys::Entry& entry) {
      // The hash leaves out what was never carried, since neither side can read that.
      if (is_hash_ && (entry.flags & DormantKeys::was_carried) == 0) return;
      need(Table::keys, entry.key);
      put(entry.key);
      if (!is_hash_) put(entry.flags);
      sink_.add(entry.value(), state_.program.key_size(entry.key));
    });
    if (!is_hash_) put(no_index);
  }

  // For one agent, or for all.
  void write_events(ruse_entity target) {
    const auto is_wanted = [&](const Envelope& envelope) {
      return target == RUSE_NO_ENTITY || envelope.request.target == target;
    };
    uint32_t count = 0;
    state_.inbox.for_each([&](const Envelope& envelope) { count += is_wanted(envelope); });
    put(count);
    state_.inbox.for_each([&](Envelope& envelope) {
      if (!is_wanted(envelope)) return;
      need(Table::events, envelope.request.subject);
      put(envelope.request.target);
      put(envelope.request.subject);
      sink_.add(envelope.payload(), envelope.size);
    });
  }

  State& state_;
  Sink& sink_;
  const bool is_hash_ = sink_.hashed != nullptr;
};

void write_kept_rows(const Slice& slice, Table table, Sink& sink) {
  uint32_t count = 0;
  for (uint32_t row = 0; row < slice.size_of(table); ++row) count += slice.has(table, row) ? 1 : 0;
  sink.add(&count, sizeof count);
  for (uint32_t row = 0; row < slice.size_of(table); ++row) {
    if (slice.has(table, row)) sink.add(&row, sizeof row);
  }
}

// Of the whole world, if there is no agent.
ruse_status write_save(ruse_world* handle, const Agent& agent, ruse_bytes* save) {
  if (save == nullptr) return fail_for_null(handle, "save");
  World& world = world_of(handle);
  world.store_bound_senses();
  const ruse_allocator& allocator = handle->host->def.allocator;
  Needs needs{world.state.strings, Slice(world.program, allocator), Array<uint8_t>(allocator)};
  if (!needs.slice.prepare() || !needs.held_strings.fill(needs.strings.count())) return fail_for_memory(&handle->error);
  Sink survey{.needs = &needs};
  BodyWriter surveyor(world.state, survey);
  agent ? surveyor.write_values(agent) : surveyor.write_world();
  if (!needs.slice.finish()) return fail_for_memory(&handle->error);

  const View<uint8_t> bytecode = needs.slice.file();
  const uint64_t identity = world.host.identity_of(world.program);
  SaveHeader header{.kind = agent ? SaveKind::agent : SaveKind::world, .bytecode_size = bytecode.size()};
  const auto write_to = [&](uint8_t* output) {
    Sink sink{output};
    sink.add(&header, sizeof header);
    sink.add(bytecode.data(), bytecode.size());
    sink.add(&identity, sizeof identity);
    for (const Table table : renumbered_tables) write_kept_rows(needs.slice, table, sink);
    BodyWriter writer(world.state, sink);
    agent ? writer.write_agent(agent, needs) : writer.write_world(&needs);
    return sink.size;
  };

  header.size = write_to(nullptr);
  const auto size = static_cast<size_t>(header.size);
  auto* bytes = size == header.size ? static_cast<uint8_t*>(allocate(allocator, size)) : nullptr;
  if (bytes == nullptr) return fail_for_memory(&handle->error);
  write_to(bytes);
  store(bytes + offsetof(SaveHeader, checksum), checksum(bytes + save_checksum_start, size - save_checksum_start));
  *save = {bytes, size, allocator};
  return RUSE_OK;
}

}  // namespace

uint64_t write_world(State& state, uint8_t* output) {
  Sink sink{output};
  BodyWriter(state, sink).write_world();
  return sink.size;
}

}  // namespace ruse::vm

using namespace ruse::vm;

uint64_t ruse_world_hash(const ruse_world* world) {
  if (world == nullptr || world->host->phase != Phase::idle) return 0;
  world_of(world).store_bound_senses();
  State& state = world_of(world).state;
  Sink sink{.hashed = &state, .strings_collide = state.strings.has_runs(state.program)};
  BodyWriter(state, sink).write_world();
  return sink.hash;
}

ruse_status ruse_world_save(ruse_world* world, ruse_bytes* save) {
  if (save != nullptr) *save = {};
  RUSE_TRY(check_access(world, Access::change));
  return write_save(world, {}, save);
}

ruse_status ruse_agent_save(ruse_world* world, ruse_entity agent, ruse_bytes* save) {
  if (save != nullptr) *save = {};
  Agent found;
  RUSE_TRY(check_agent(world, Access::change, agent, found));
  return write_save(world, found, save);
}

void ruse_bytes_release(ruse_bytes* bytes) {
  if (bytes == nullptr) return;
  release(bytes->allocator, bytes->data, bytes->size);
  *bytes = {};
}
