// Every change that the game makes to a world's entities passes through here, so that a recording misses none.
#pragma once

#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/world/checks.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {

// As `carry_out`.
inline ruse_status submit(ruse_world& handle, const Request& request, const void* payload = nullptr,
                          ruse_entity* made = nullptr) {
  if (Recorder* recorder = handle.host->recorder) [[unlikely]]
    return recorder->submit(handle, request, payload, made);
  return carry_out(handle, request, payload, made);
}

// Whether a call may change the world by itself, since nothing records it and it need not wait its turn.
inline bool needs_no_request(const ruse_world* handle) {
  return handle != nullptr && handle->host->phase == Phase::idle && handle->host->recorder == nullptr;
}

// As `submit`, but quicker, for an event to an agent that exists.
inline ruse_status submit_event(ruse_world& handle, const Request& request, const void* fields) {
  if (!needs_no_request(&handle)) return submit(handle, request, fields);
  return add_event(*handle.host->world, request, fields, &handle.error);
}

// ruse_agent_set_time_scale, with the scale as a recording holds it.
inline ruse_status set_time_rate(ruse_world* world, ruse_entity agent, int32_t rate) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  if (rate < 0 || rate > AgentClock::fastest_rate)
    return fail(&world->error, RUSE_ERROR_ARGUMENT, "a time scale must be from 0 to 1000");
  return submit(*world, {RequestKind::set_time_rate, 0, agent, rate});
}

}  // namespace ruse::vm
