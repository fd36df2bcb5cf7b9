// What the game asked for, and what it answered, when the runtime called it.
#include "vm/runtime/recording/replayer.h"
#include "vm/runtime/recording/submit.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {
namespace {

// Null if the agent has no such behaviour.
const char* assigned_name(World& world, ruse_entity entity, uint32_t stack, uint32_t behaviour) {
  const Agent agent = world.state.find_agent(entity);
  if (!agent || stack >= agent.population->stacks().size()) return nullptr;
  const View<uint32_t> names = world.program.tables().indices[agent.population->stacks()[stack].behaviours];
  return behaviour < names.size() ? world.program.text(names[behaviour]) : nullptr;
}

}  // namespace

ruse_status Replayer::make_request(Fields& fields) {
  const auto kind = static_cast<RequestKind>(fields.word());
  const uint32_t subject = fields.word();
  const ruse_entity target = fields.entity();
  const auto argument = static_cast<int32_t>(fields.word());
  const bool is_answered_by_hook = fields.word() != 0;
  const View<uint8_t> payload = fields.rest();
  ruse_entity made = RUSE_NO_ENTITY;
  switch (kind) {
    case RequestKind::post: return ruse_event_post(world_, target, subject, payload.data(), payload.size());
    case RequestKind::write: return ruse_key_write(world_, target, subject, payload.data(), payload.size());
    case RequestKind::finish: return ruse_action_finish(world_, target, subject, argument != 0);
    case RequestKind::spawn:
      return is_answered_by_hook ? ruse_agent_request_spawn(world_, subject, argument, target)
                                 : ruse_agent_spawn(world_, subject, argument, &made);
    case RequestKind::spawn_entity: return ruse_entity_spawn(world_, &made);
    case RequestKind::destroy: return ruse_entity_destroy(world_, target);
    case RequestKind::discard: return ruse_agent_discard(world_, target);
    case RequestKind::assign:
      return ruse_agent_assign(world_, target, assigned_name(world_of(world_), target, subject, argument));
    case RequestKind::set_team: return ruse_agent_set_team(world_, target, argument);
    case RequestKind::set_period: return ruse_agent_set_period(world_, target, static_cast<uint32_t>(argument));
    case RequestKind::forget_team: return ruse_team_forget(world_, argument);
    case RequestKind::restart: return ruse_agent_restart(world_, target);
    case RequestKind::set_time_rate: return set_time_rate(world_, target, argument);
    case RequestKind::write_world: return ruse_world_sense_write(world_, subject, payload.data(), payload.size());
    case RequestKind::set_result:
      return ruse_action_set_result(world_, target, subject, payload.data(), payload.size());
    case RequestKind::set_user_data: return ruse_entity_set_user_data(world_, target, user_data_of(subject, argument));
    case RequestKind::fault: return ruse_agent_fault(world_, target, Fields(payload).text());
    case RequestKind::extern_fault: return ruse_extern_fault(world_, target, Fields(payload).text());
    case RequestKind::post_to_team:
    case RequestKind::script_spawn:
    case RequestKind::script_destroy: break;
    case RequestKind::intern: {
      ruse_string string = 0;
      return ruse_string_intern(world_, Fields(payload).text(), &string);
    }
  }
  return refuse_record();
}

void Replayer::hear(Channel channel) {
  const uint32_t calls = ++calls_[static_cast<uint32_t>(channel)];
  while (reader_.peek().kind == RecordKind::nested) {
    Fields fields = reader_.peek().fields;
    if (fields.word() != static_cast<uint32_t>(channel) || fields.word() != calls) return;
    reader_.take();
    // One that was over a limit then is refused again.
    make_request(fields);
  }
}

void Replayer::answer(Channel channel, ruse_entity agent, uint32_t subject, const char* name, void* result,
                      size_t size) {
  auto [kind, fields] = reader_.peek();
  const bool is_expected = kind == RecordKind::answer && fields.word() == static_cast<uint32_t>(channel) &&
                           fields.word() == index_of(agent) && fields.word() == subject;
  if (const View<uint8_t> bytes = fields.rest(); is_expected && bytes.size() == size) {
    std::memcpy(result, bytes.data(), size);
    reader_.take();
  } else {
    std::memset(result, 0, size);
    end(RUSE_REPLAY_DIFFERS, {"entity #", index_of(agent), " calls `", name, "`, which it did not then"});
  }
}

void Replayer::relay_function(void* user, ruse_entity agent, const void* /*arguments*/, void* result) {
  Relay& relay = *static_cast<Relay*>(user);
  Replayer& replayer = *relay.replayer;
  replayer.hear(Channel::function);
  const auto [index, size] = relay.finder.find(world_of(replayer.world_).program, relay.name);
  if (size != 0) replayer.answer(Channel::function, agent, index, relay.name, result, size);
}

ruse_action_reply Replayer::relay_start(void* user, ruse_entity agent, uint32_t /*ticket*/, const void* /*arguments*/) {
  Relay& relay = *static_cast<Relay*>(user);
  Replayer& replayer = *relay.replayer;
  replayer.hear(Channel::start);
  ruse_action_reply reply = 0;
  const uint32_t index = relay.finder.find(world_of(replayer.world_).program, relay.name).first;
  replayer.answer(Channel::start, agent, index, relay.name, &reply, sizeof reply);
  return reply;
}

void Replayer::relay_end(void* user, ruse_entity /*agent*/, uint32_t /*ticket*/, ruse_outcome /*outcome*/) {
  static_cast<Relay*>(user)->replayer->hear(Channel::end);
}

// Whoever watches the replay hears of the agent, but it is the recorded answer that counts.
bool Replayer::relay_spawn(void* user, const ruse_script_spawn* spawn) {
  auto& replayer = *static_cast<Replayer*>(user);
  replayer.hear(Channel::script_spawn);
  uint8_t accepts = 0;
  replayer.answer(Channel::script_spawn, spawn->spawner, 0, "spawn", &accepts, sizeof accepts);
  const ruse_hooks& hooks = replayer.game_hooks();
  if (accepts != 0 && hooks.on_script_spawn != nullptr) hooks.on_script_spawn(hooks.user, spawn);
  return accepts != 0;
}

ruse_entity Replayer::relay_map(void* user, ruse_entity saved) {
  ruse_entity entity = RUSE_NO_ENTITY;
  static_cast<Replayer*>(user)->answer(Channel::map, saved, 0, "map", &entity, sizeof entity);
  return entity;
}

}  // namespace ruse::vm
