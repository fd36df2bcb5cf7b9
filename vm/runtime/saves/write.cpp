// Writing saves, and the state hash.
#include "vm/format/checksum.h"
#include "vm/runtime/api/checks.h"
#include "vm/runtime/saves/format.h"

namespace ruse::vm {
namespace {

// Counts bytes, and copies them if it has somewhere to put them.
struct ByteSink {
  void add(const void* bytes, size_t count) {
    if (output != nullptr) copy_bytes(output + size, bytes, count);
    size += count;
  }

  uint8_t* output = nullptr;
  uint64_t size = 0;
};

struct HashSink {
  void add(const void* bytes, size_t count) {
    hash = (hash ^ checksum(static_cast<const uint8_t*>(bytes), count)) * 0xD6E8FEB86659FD93ULL + 1;
    hash ^= hash >> 32;
  }

  uint64_t hash = 0;
};

template <class Sink>
class BodyWriter {
 public:
  BodyWriter(State& state, Sink& sink) : state_(state), sink_(sink) {}

  void write_world() {
    const Clock& clock = state_.clock;
    put(clock.now);
    put(clock.ticks);
    put(clock.seed);
    put(clock.spawned);
    put(uint32_t{clock.entities_gone});
    write_strings();
    put(state_.entities.size());
    sink_.add(state_.entities.generations.data(), state_.entities.size() * sizeof(uint32_t));
    put(static_cast<uint32_t>(state_.teams.by_number.size()));
    for (const uint32_t block : state_.teams.by_number) {
      put(state_.teams.rows[block].number);
      write_block(block);
    }
    for (Population& population : state_.populations) {
      put(population.size());
      for (uint32_t slot = 0; slot < population.size(); ++slot) write_slot({&population, slot}, false);
    }
    write_events(RUSE_NO_ENTITY);
  }

  void write_agent(const Agent& agent) {
    put(state_.clock.now);
    write_strings();
    put(agent.type());
    write_slot(agent, true);
    write_events(agent.self());
  }

 private:
  template <class Value>
  void put(const Value& value) {
    sink_.add(&value, sizeof value);
  }

  void write_strings() {
    const StringRows strings = state_.strings.own();
    put(strings.rows.size());
    for (uint32_t row = 0; row < strings.rows.size(); ++row) {
      put(strings[row].size());
      sink_.add(strings[row].data(), strings[row].size());
    }
  }

  void write_block(uint32_t block) { sink_.add(state_.teams.block(block), state_.teams.block_size); }

  void write_slot(const Agent& agent, bool with_team) {
    if (agent.has(SlotFlag::vacant)) return put(SavedAgent{0, SlotFlag::vacant, 0, 0});
    const int32_t team = state_.teams.rows[agent.team()].number;
    put(SavedAgent{team, static_cast<uint8_t>(agent.flags() & saved_flags), agent.population->periods[agent.slot], 0});
    sink_.add(agent.bytes(), agent.population->info.size);
    if (agent.team() != Teams::spare && (with_team || team == RUSE_NO_TEAM)) write_block(agent.team());
  }

  // For one agent, or for all.
  void write_events(ruse_entity target) {
    const Mailbox& inbox = state_.inbox;
    const auto is_wanted = [&](uint32_t cell) {
      return target == RUSE_NO_ENTITY || inbox.request(cell).target == target;
    };
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < inbox.size(); ++cell) count += is_wanted(cell);
    put(count);
    for (uint32_t cell = 0; cell < inbox.size(); ++cell) {
      if (!is_wanted(cell)) continue;
      const Request request = inbox.request(cell);
      put(request.target);
      put(request.subject);
      sink_.add(inbox.payload(cell), state_.program.event_size(request.subject));
    }
  }

  State& state_;
  Sink& sink_;
};

// Of the whole world, if there is no agent.
ruse_status write_save(ruse_world* handle, const Agent& agent, ruse_bytes* save) {
  if (save == nullptr) return fail_for_null(handle, "save");
  World& world = world_of(handle);
  world.store_bound_senses();
  const View<uint8_t> bytecode = world.host.bytecode_of(world.program);
  SaveHeader header;
  header.kind = agent ? SaveKind::agent : SaveKind::world;
  header.bytecode_size = bytecode.size();
  const auto write_to = [&](uint8_t* output) {
    ByteSink sink{output};
    sink.add(&header, sizeof header);
    sink.add(bytecode.data(), bytecode.size());
    BodyWriter writer(world.state, sink);
    agent ? writer.write_agent(agent) : writer.write_world();
    return sink.size;
  };

  header.size = write_to(nullptr);
  const auto size = static_cast<size_t>(header.size);
  const ruse_allocator& allocator = handle->host->def.allocator;
  auto* bytes = size == header.size ? static_cast<uint8_t*>(allocate(allocator, size)) : nullptr;
  if (bytes == nullptr) return fail_for_memory(&handle->error);
  write_to(bytes);
  store(bytes + offsetof(SaveHeader, checksum), checksum(bytes + save_checksum_start, size - save_checksum_start));
  *save = {bytes, size, allocator};
  return RUSE_OK;
}

}  // namespace

uint64_t write_world(State& state, uint8_t* output) {
  ByteSink sink{output};
  BodyWriter(state, sink).write_world();
  return sink.size;
}

}  // namespace ruse::vm

using namespace ruse::vm;

uint64_t ruse_world_hash(const ruse_world* world) {
  if (world == nullptr || world->host->phase != Phase::idle) return 0;
  world_of(world).store_bound_senses();
  HashSink sink;
  BodyWriter(world_of(world).state, sink).write_world();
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
