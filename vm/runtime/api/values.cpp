// Keys, bound senses, events and strings.
#include "vm/runtime/api/checks.h"
#include "vm/runtime/api/submit.h"
#include "vm/runtime/program/signatures.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/state/scrub.h"

using namespace ruse::vm;

namespace {

// What a call takes a key's value to be.
struct Expected {
  const char* name;  // null if only the size is known
  TypeKind kind;
  size_t size;
};

constexpr Expected a_bool = {"bool", TypeKind::boolean, sizeof(bool)};
constexpr Expected an_int = {"int", TypeKind::integer, sizeof(int32_t)};
constexpr Expected a_float = {"float", TypeKind::real, sizeof(float)};
constexpr Expected a_time = {"time", TypeKind::time, sizeof(ruse_time)};
constexpr Expected a_vec3 = {"vec3", TypeKind::vec3, sizeof(ruse_vec3)};
constexpr Expected an_entity = {"entity?", TypeKind::entity, sizeof(ruse_entity)};
constexpr Expected a_string = {"string", TypeKind::string, sizeof(ruse_string)};
constexpr Expected of_size(size_t size) { return {nullptr, {}, size}; }

bool is_as_expected(const ProgramTables& tables, const TypeInfo& type, const Expected& expected) {
  if (type.size != expected.size) return false;
  return expected.name == nullptr || type.kind == expected.kind ||
         (expected.kind == TypeKind::integer && type.kind == TypeKind::enumeration) ||
         (expected.kind == TypeKind::entity && is_optional_entity(tables, type));
}

[[gnu::cold]] ruse_status fail_for_type(ruse_world* world, uint32_t name, uint32_t type, const Expected& expected) {
  const Program& program = world_of(world).program;
  char spelled[256];
  Text text(spelled, sizeof spelled);
  write_type(text, program, type);
  if (expected.name != nullptr) {
    return fail(&world->error, RUSE_ERROR_TYPE,
                {"`", program.text(name), "` is `", spelled, "`, not `", expected.name, "`"});
  }
  return fail(
      &world->error, RUSE_ERROR_TYPE,
      {"`", program.text(name), "` is `", spelled, "`, of ", program.size_of(type), " bytes, not ", expected.size});
}

ruse_status check_key(ruse_world* world, ruse_key key, const Expected& expected) {
  const ProgramTables& tables = world_of(world).program.tables();
  RUSE_TRY(check_index(world, key, tables.keys.size(), "key"));
  const KeyInfo& info = tables.keys[key];
  return is_as_expected(tables, tables.types[info.type], expected)
             ? RUSE_OK
             : fail_for_type(world, info.name, info.type, expected);
}

// Submits a write or a post with a well-formed copy of the game's value.
ruse_status submit_value(ruse_world* world, const Request& request, uint32_t name, uint32_t type, const void* value) {
  World& inner = world_of(world);
  uint8_t* copy = inner.workers[world->index].value();
  copy_bytes(copy, value, inner.program.size_of(type));
  Scrubber scrubber(inner.state);
  const bool whole = scrubber.scrub(type, copy);
  if (scrubber.flaw() != nullptr)
    return fail(&world->error, RUSE_ERROR_TYPE, {"`", inner.program.text(name), "` was given ", scrubber.flaw()});
  if (!whole) return RUSE_OK;
  return request.kind == RequestKind::post ? submit_event(*world, request, copy) : submit(*world, request, copy);
}

ruse_status set_key(ruse_world* world, ruse_entity entity, ruse_key key, const void* value, const Expected& expected) {
  Agent agent;
  RUSE_TRY(check_agent(world, Access::request, entity, agent));
  RUSE_TRY(check_key(world, key, expected));
  if (value == nullptr) return fail_for_null(world, "value");
  const World& inner = world_of(world);
  const KeyInfo& info = inner.program.tables().keys[key];
  if (inner.is_bound(agent.type(), key)) {
    return fail(&world->error, RUSE_ERROR_ARGUMENT,
                {"`", inner.program.text(info.name), "` is bound to the game's array: write it there"});
  }
  return submit_value(world, {RequestKind::write, key, entity}, info.name, info.type, value);
}

ruse_status get_key(ruse_world* world, ruse_entity entity, ruse_key key, void* value, const Expected& expected) {
  Agent agent;
  RUSE_TRY(check_agent(world, Access::read, entity, agent));
  RUSE_TRY(check_key(world, key, expected));
  if (value == nullptr) return fail_for_null(world, "value");
  World& inner = world_of(world);
  const Program& program = inner.program;
  const KeyInfo& info = program.tables().keys[key];
  const uint8_t* bytes = inner.key_bytes(agent, key);
  if (bytes == nullptr) {
    return fail(&world->error, RUSE_ERROR_NOT_FOUND,
                {"`", program.text(agent.population->info.name), "` does not carry `", program.text(info.name), "`"});
  }
  const SenseSource& sense = inner.views[agent.type()].senses[key];
  copy_bytes(value, sense.bound != 0 ? sense.base + size_t{agent.slot} * sense.stride : bytes, expected.size);
  Scrubber(inner.state).scrub(info.type, static_cast<uint8_t*>(value));
  return RUSE_OK;
}

ruse_status find_key(ruse_world* world, const char* name, ruse_key& key) {
  RUSE_TRY(check_access(world, Access::read));
  if (name == nullptr) return fail_for_null(world, "key");
  key = ruse_key_find(ruse_world_program(world), name);
  return key != RUSE_NOT_FOUND ? RUSE_OK
                               : fail(&world->error, RUSE_ERROR_NOT_FOUND, {"the program has no key `", name, "`"});
}

void unbind_sense(World& world, uint32_t type, uint32_t key, bool keeping_values) {
  for (BoundSense& sense : world.bound_senses) {
    if (sense.type != type || sense.key != key) continue;
    if (keeping_values) world.store_bound_sense(sense);
    world.views[type].senses[key] = {};
    sense = world.bound_senses[world.bound_senses.size() - 1];
    return world.bound_senses.truncate(world.bound_senses.size() - 1);
  }
}

}  // namespace

ruse_status ruse_key_set_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool value) {
  return set_key(world, agent, key, &value, a_bool);
}
ruse_status ruse_key_set_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t value) {
  return set_key(world, agent, key, &value, an_int);
}
ruse_status ruse_key_set_float(ruse_world* world, ruse_entity agent, ruse_key key, float value) {
  return set_key(world, agent, key, &value, a_float);
}
ruse_status ruse_key_set_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time value) {
  return set_key(world, agent, key, &value, a_time);
}
ruse_status ruse_key_set_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3 value) {
  return set_key(world, agent, key, &value, a_vec3);
}
ruse_status ruse_key_set_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity value) {
  return set_key(world, agent, key, &value, an_entity);
}
ruse_status ruse_key_set_string(ruse_world* world, ruse_entity agent, ruse_key key, const char* value) {
  Agent found;
  ruse_string string = 0;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  RUSE_TRY(check_key(world, key, a_string));
  RUSE_TRY(ruse_string_intern(world, value, &string));
  return set_key(world, agent, key, &string, a_string);
}

ruse_status ruse_key_get_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool* value) {
  return get_key(world, agent, key, value, a_bool);
}
ruse_status ruse_key_get_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t* value) {
  return get_key(world, agent, key, value, an_int);
}
ruse_status ruse_key_get_float(ruse_world* world, ruse_entity agent, ruse_key key, float* value) {
  return get_key(world, agent, key, value, a_float);
}
ruse_status ruse_key_get_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time* value) {
  return get_key(world, agent, key, value, a_time);
}
ruse_status ruse_key_get_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3* value) {
  return get_key(world, agent, key, value, a_vec3);
}
ruse_status ruse_key_get_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity* value) {
  return get_key(world, agent, key, value, an_entity);
}
ruse_status ruse_key_get_string(ruse_world* world, ruse_entity agent, ruse_key key, const char** value) {
  ruse_string string = 0;
  RUSE_TRY(get_key(world, agent, key, value != nullptr ? &string : nullptr, a_string));
  *value = ruse_string_text(world, string);
  return RUSE_OK;
}

ruse_status ruse_key_write(ruse_world* world, ruse_entity agent, ruse_key key, const void* value, size_t size) {
  return set_key(world, agent, key, value, of_size(size));
}

ruse_status ruse_key_read(ruse_world* world, ruse_entity agent, ruse_key key, void* value, size_t size) {
  return get_key(world, agent, key, value, of_size(size));
}

ruse_status ruse_key_write_named(ruse_world* world, ruse_entity agent, const char* key, const void* value,
                                 size_t size) {
  ruse_key found = RUSE_NOT_FOUND;
  RUSE_TRY(find_key(world, key, found));
  return ruse_key_write(world, agent, found, value, size);
}

ruse_status ruse_key_read_named(ruse_world* world, ruse_entity agent, const char* key, void* value, size_t size) {
  ruse_key found = RUSE_NOT_FOUND;
  RUSE_TRY(find_key(world, key, found));
  return ruse_key_read(world, agent, found, value, size);
}

ruse_status ruse_sense_bind(ruse_world* world, ruse_agent_type type, ruse_key sense, const void* values, size_t size,
                            size_t stride, uint32_t count) {
  RUSE_TRY(check_access(world, Access::change));
  World& inner = world_of(world);
  const Program& program = inner.program;
  RUSE_TRY(check_index(world, type, program.tables().agents.size(), "agent type"));
  RUSE_TRY(check_index(world, sense, program.tables().keys.size(), "key"));
  const KeyInfo& info = program.tables().keys[sense];
  Population& population = inner.state.populations[type];
  if (info.kind != KeyKind::sense || !is_bindable(program.tables().types[info.type].kind)) {
    return fail(&world->error, RUSE_ERROR_TYPE,
                {"`", program.text(info.name), "` is not a sense of type bool, int, float, time, vec3 or an enum"});
  }
  if (values != nullptr) {
    RUSE_TRY(check_key(world, sense, of_size(size)));
    if (stride > UINT32_MAX || (stride != 0 && stride < size))
      return fail(&world->error, RUSE_ERROR_ARGUMENT,
                  {"a stride of ", stride, " bytes does not suit values of ", size});
    if (count < population.size())
      return fail(&world->error, RUSE_ERROR_ARGUMENT,
                  {"agents use ", population.size(), " slots, but the array has only ", count});
    if (!inner.bound_senses.reserve_more(1)) return fail_for_memory(&world->error);
  }
  if (Recorder* recorder = world->host->recorder) recorder->before_bind(type, sense, values != nullptr, count);
  const bool was_bound = inner.is_bound(type, sense);
  unbind_sense(inner, type, sense, values == nullptr);
  if (values != nullptr) {
    inner.bound_senses.add(
        BoundSense{type, sense, static_cast<const uint8_t*>(values), static_cast<uint32_t>(stride), count});
  }
  inner.refresh_view(type);
  if (was_bound != inner.is_bound(type, sense)) population.wake_all();
  return RUSE_OK;
}

ruse_status ruse_event_post(ruse_world* world, ruse_entity agent, ruse_event event, const void* fields, size_t size) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  const Program& program = world_of(world).program;
  RUSE_TRY(check_index(world, event, program.tables().events.size(), "event"));
  const EventInfo& info = program.tables().events[event];
  if (size != program.size_of(info.fields_type))
    return fail_for_type(world, info.name, info.fields_type, of_size(size));
  if (size == 0) return submit_event(*world, {RequestKind::post, event, agent}, nullptr);
  if (fields == nullptr) return fail_for_null(world, "fields");
  return submit_value(world, {RequestKind::post, event, agent}, info.name, info.fields_type, fields);
}

ruse_status ruse_string_intern(ruse_world* world, const char* text, ruse_string* string) {
  RUSE_TRY(check_access(world, Access::read));
  if (text == nullptr || string == nullptr) return fail_for_null(world, text == nullptr ? "text" : "string");
  State& state = world_of(world).state;
  const View<char> wanted = view_of(text);
  if (const uint32_t known = state.strings.find(state.program, wanted); known != no_index) {
    *string = known;
    return RUSE_OK;
  }
  RUSE_TRY(check_access(world, Access::change));
  // The text may be the end of one of the world's own strings, which making room would move.
  Array<char> copy(world->host->def.allocator);
  if (!copy.reserve(wanted.size())) return fail_for_memory(&world->error);
  copy.append(wanted.data(), wanted.size());
  if (!state.strings.reserve_more(1, wanted.size())) return fail_for_memory(&world->error);
  *string = state.strings.intern(state.program, {copy.data(), wanted.size()});
  if (Recorder* recorder = world->host->recorder)
    recorder->writer.add(RecordKind::string, {}, ruse_string_text(world, *string));
  return RUSE_OK;
}

const char* ruse_string_text(const ruse_world* world, ruse_string string) {
  return world != nullptr ? world_of(world).state.strings.text_of(world_of(world).program, string).data() : "";
}
