// The recorder's part in each call that the game answers, and in the end of an action.
#include "vm/runtime/recording/recorder.h"

namespace ruse::vm {

void Recorder::answer(Channel channel, ruse_entity agent, uint32_t subject, const void* bytes, size_t size) {
  writer.add(RecordKind::answer, {static_cast<uint64_t>(channel), index_of(agent), subject}, nullptr, bytes, size);
}

void Recorder::relay_function(void* user, ruse_entity agent, const void* arguments, void* result) {
  Relay& relay = *static_cast<Relay*>(user);
  Recorder& recorder = *relay.recorder;
  // A test calls externs between ticks, as part of the game.
  const bool is_agent_calling = recorder.host_.phase != Phase::idle;
  if (is_agent_calling) recorder.hear(Channel::function);
  relay.game.function(relay.game.user, agent, arguments, result);
  if (!is_agent_calling) return;
  const auto [index, size] = relay.finder.find(recorder.host_.world->program, relay.game.name);
  if (size != 0) recorder.answer(Channel::function, agent, index, result, size);
}

ruse_action_reply Recorder::relay_start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
  Relay& relay = *static_cast<Relay*>(user);
  Recorder& recorder = *relay.recorder;
  recorder.hear(Channel::start);
  const ruse_action_reply reply = relay.game.start(relay.game.user, agent, ticket, arguments);
  const uint32_t index = relay.finder.find(recorder.host_.world->program, relay.game.name).first;
  recorder.answer(Channel::start, agent, index, &reply, sizeof reply);
  return reply;
}

void Recorder::relay_end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
  const Relay& relay = *static_cast<Relay*>(user);
  relay.recorder->hear(Channel::end);
  if (relay.game.end != nullptr) relay.game.end(relay.game.user, agent, ticket, outcome);
}

bool Recorder::relay_spawn(void* user, const ruse_script_spawn* spawn) {
  auto& recorder = *static_cast<Recorder*>(user);
  recorder.hear(Channel::script_spawn);
  const uint8_t accepts = recorder.game_hooks().on_script_spawn(recorder.game_hooks().user, spawn) ? 1 : 0;
  recorder.answer(Channel::script_spawn, spawn->spawner, 0, &accepts, sizeof accepts);
  return accepts != 0;
}

}  // namespace ruse::vm
