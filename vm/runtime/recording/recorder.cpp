#include "vm/runtime/recording/recorder.h"

#include "vm/runtime/saves/format.h"
#include "vm/runtime/world/bindings.h"
#include "vm/runtime/world/dormant.h"
#include "vm/runtime/world/requests.h"
#include "vm/runtime/world/tick.h"

namespace ruse::vm {
namespace {

// Games write most senses in every frame, whether they have changed or not.
bool changes_nothing(World& world, const Request& request, const void* payload) {
  if (request.kind == RequestKind::write_world)
    return std::memcmp(world.state.world_sense(request.subject), payload, world.program.key_size(request.subject)) == 0;
  if (request.kind != RequestKind::write) return false;
  const Agent agent = world.state.find_agent(request.target);
  const uint8_t* bytes = world.key_bytes(agent, request.subject);
  if (bytes == nullptr) return !changes_dormant_key(world, agent, request.subject, payload);
  return std::memcmp(bytes, payload, world.program.key_size(request.subject)) == 0;
}

uint32_t script_hooks_of(const ruse_hooks& hooks) {
  return (hooks.on_script_spawn != nullptr ? ScriptHooks::spawn : 0) |
         (hooks.on_script_destroy != nullptr ? ScriptHooks::destroy : 0);
}

}  // namespace

Recorder::Recorder(Host& host, const ruse_recording_def& def)
    : writer(host.def.allocator, def),
      host_(host),
      game_def_(host.def),
      hash_period_(def.hash_period),
      relays_(host.def.allocator),
      shadows_(host.def.allocator) {}

ruse_status Recorder::start() {
  const World& world = *host_.world;
  writer.expect(relays_.reserve(host_.bindings.size()), RUSE_ERROR_MEMORY);
  host_.refusals = 0;
  note_start();
  note_program(world.program);
  for (const BoundSense& sense : world.bound_senses) before_bind(sense.type, sense.key, true, sense.count);
  note_state();
  writer.write_header();
  writer.flush();
  if (writer.status() == RUSE_OK) stand_between();
  return writer.status();
}

void Recorder::note_start() {
  uint64_t size = 0;
  for (const ruse_binding& binding : host_.bindings) size += std::strlen(binding.name) + 2;
  const ruse_world_def& def = game_def_;
  uint8_t* next = writer.add_unfilled(RecordKind::start,
                                      {def.budget, def.max_requests, def.max_requests_per_agent, def.no_sleep,
                                       static_cast<uint64_t>(def.unbound), script_hooks_of(def.hooks)},
                                      nullptr, size);
  if (next == nullptr) return;
  for (const ruse_binding& binding : host_.bindings) {
    *next++ = (binding.function != nullptr ? BindingParts::function : 0) |
              (binding.start != nullptr ? BindingParts::start : 0);
    next = std::copy_n(binding.name, std::strlen(binding.name) + 1, next);
  }
}

void Recorder::stand_between() {
  for (ruse_binding& binding : host_.bindings) {
    binding.user = &relays_.add(Relay{this, binding});
    if (binding.function != nullptr) binding.function = relay_function;
    if (binding.start != nullptr) binding.start = relay_start;
    binding.end = relay_end;
  }
  bind_externs(*host_.world, nullptr);
  ruse_hooks& hooks = host_.def.hooks = relayed_hooks(*this, script_hooks_of(game_hooks()));
  // The workers write the text for these two only if the game has them.
  if (game_hooks().on_print == nullptr) hooks.on_print = nullptr;
  if (game_hooks().on_fault == nullptr) hooks.on_fault = nullptr;
  // One job calls the game in one order, and gives the same results as many.
  host_.def.job_count = 1;
  host_.recorder = this;
}

ruse_status Recorder::stop() {
  writer.add(RecordKind::end, {});
  writer.flush();
  writer.expect(host_.refusals == 0, RUSE_ERROR_MEMORY);
  for (size_t index = 0; index < relays_.size(); ++index) host_.bindings[index] = relays_[index].game;
  host_.def = game_def_;
  host_.recorder = nullptr;
  bind_externs(*host_.world, nullptr);
  return writer.status();
}

ruse_status Recorder::submit(ruse_world& handle, const Request& request, const void* payload, ruse_entity* made) {
  World& world = *host_.world;
  const uint32_t size = payload_size(world.program, request);
  const auto kind = static_cast<uint64_t>(request.kind);
  const auto argument = static_cast<uint32_t>(request.argument);
  const uint32_t index = index_of(request.target), generation = generation_of(request.target);
  if (host_.phase != Phase::idle) {
    const auto channel = static_cast<uint32_t>(channel_);
    writer.add(RecordKind::nested, {channel, calls_[channel], kind, request.subject, index, generation, argument, 1},
               nullptr, payload, size);
    return carry_out(handle, request, payload, made);
  }
  if (changes_nothing(world, request, payload)) return RUSE_OK;
  if (runs_callbacks(request, made)) note_senses();
  const size_t mark = writer.mark();
  writer.add(RecordKind::request, {kind, request.subject, index, generation, argument, made == nullptr}, nullptr,
             payload, size);
  const ruse_status status = carry_out(handle, request, payload, made);
  if (status != RUSE_OK) writer.take_back(mark);
  return status;
}

void Recorder::note_string(const char* text) {
  if (host_.phase == Phase::idle) return writer.add(RecordKind::string, {}, text);
  const auto channel = static_cast<uint32_t>(channel_);
  writer.add(RecordKind::nested, {channel, calls_[channel], static_cast<uint64_t>(RequestKind::intern), 0, 0, 0, 0, 1},
             text);
}

void Recorder::tick(int64_t now) {
  note_senses();
  writer.add(RecordKind::tick, {static_cast<uint64_t>(now)});
  vm::tick(*host_.world, now);
  if (writer.status() == RUSE_OK && host_.world->state.clock.ticks % hash_period_ == 0) {
    // The hash covers the bound senses, which `on_spawned` may have filled in for a new agent.
    note_senses();
    const uint64_t hash = ruse_world_hash(host_.handles.data());
    writer.add(RecordKind::ticked, {}, nullptr, &hash, sizeof hash);
  } else {
    writer.add(RecordKind::ticked, {});
  }
  writer.flush();
}

void Recorder::before_reload(const Program& program) {
  note_senses();
  shadows_.truncate(0);
  if (host_.keeps_faults) writer.add(RecordKind::keep_faults, {});
  note_program(program);
}

void Recorder::note_program(const Program& program) {
  Array<uint8_t> file(host_.def.allocator);
  if (writer.expect(program.write_file(file), RUSE_ERROR_MEMORY))
    writer.add(RecordKind::program, {}, nullptr, file.data(), file.size());
}

void Recorder::before_load(RecordKind kind, const void* save, size_t size) {
  note_senses();
  if (host_.keeps_faults) writer.add(RecordKind::keep_faults, {});
  writer.add(kind, {}, nullptr, save, size);
}

void Recorder::before_bind(uint32_t type, uint32_t key, bool binds, uint32_t count) {
  // Agents keep the last values of an array that is unbound. The game may have freed any other, to grow it.
  const Array<BoundSense>& senses = host_.world->bound_senses;
  for (uint32_t index = 0; !binds && index < senses.size(); ++index) {
    if (senses[index].type == type && senses[index].key == key) note_sense(index, nullptr, false);
  }
  shadows_.truncate(0);
  writer.add(RecordKind::bind, {type, key, binds ? uint64_t{count} + 1 : 0});
}

void Recorder::note_state() {
  World& world = *host_.world;
  world.store_bound_senses();
  uint8_t* body = writer.add_unfilled(RecordKind::state, {}, nullptr, write_world(world.state, nullptr));
  if (body != nullptr) write_world(world.state, body);
}

void Recorder::note_senses() {
  const World& world = *host_.world;
  const auto size_of = [&](const BoundSense& sense) {
    return uint64_t{sense.count} * world.program.key_size(sense.key);
  };
  uint64_t size = 0;
  for (const BoundSense& sense : world.bound_senses) size += size_of(sense);
  const bool is_known = !shadows_.empty();
  if (!writer.expect(shadows_.reserve(size), RUSE_ERROR_MEMORY)) return;
  shadows_.resize(static_cast<size_t>(size));
  uint8_t* shadow = shadows_.data();
  for (uint32_t index = 0; index < world.bound_senses.size(); ++index) {
    note_sense(index, shadow, is_known);
    shadow += size_of(world.bound_senses[index]);
  }
}

void Recorder::note_sense(uint32_t index, uint8_t* shadow, bool is_known) {
  const BoundSense& sense = host_.world->bound_senses[index];
  const size_t size = host_.world->program.key_size(sense.key);
  const auto value = [&](uint32_t slot) { return sense.values + size_t{slot} * sense.stride; };
  for (uint32_t first = 0; first < sense.count; ++first) {
    uint32_t end = first;
    while (end < sense.count && (!is_known || std::memcmp(shadow + end * size, value(end), size) != 0)) ++end;
    if (end == first) continue;
    uint8_t* values = writer.add_unfilled(RecordKind::senses, {index, first}, nullptr, uint64_t{end - first} * size);
    if (values == nullptr) return;
    for (uint32_t slot = first; slot < end; ++slot) std::memcpy(values + (slot - first) * size, value(slot), size);
    if (shadow != nullptr) std::memcpy(shadow + first * size, values, (end - first) * size);
    first = end;
  }
}

}  // namespace ruse::vm
