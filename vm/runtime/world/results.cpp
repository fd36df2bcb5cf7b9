#include "vm/runtime/world/results.h"

#include "vm/runtime/state/scrub.h"
#include "vm/runtime/state/sightings.h"

namespace ruse::vm {
namespace {

// Its `info` is null if there is none.
Node find_action(const Program& program, const Agent& agent, uint32_t ticket) {
  Node found{};
  walk_agent(program.tables(), agent.type(), agent.bytes(), [&](const Node& node, uint32_t) {
    if (found.info != nullptr || node.info->kind != NodeKind::extern_action) return;
    const bool is_the_games = node.running_action() != nullptr || node.state() == ActionRecord::starting;
    if (is_the_games && load<uint32_t>(node.base + node.info->record_offset + offsetof(ActionRecord, ticket)) == ticket)
      found = node;
  });
  return found;
}

ruse_status check_size(const Program& program, const Node& action, size_t size, ruse_error* error) {
  if (action.info == nullptr) return RUSE_OK;
  const ExternInfo& declared = program.tables().externs[action.info->extern_index];
  if (declared.result_type == no_index)
    return fail(error, RUSE_ERROR_TYPE, {"`", program.name_of(declared), "` has no result"});
  const uint32_t wanted = program.size_of(declared.result_type);
  if (size == wanted) return RUSE_OK;
  return fail(error, RUSE_ERROR_TYPE,
              {"the result of `", program.name_of(declared), "` takes ", wanted, " bytes, not ", size});
}

}  // namespace

ruse_status check_result(const World& world, const Agent& agent, uint32_t ticket, size_t size, ruse_error* error) {
  return check_size(world.program, find_action(world.program, agent, ticket), size, error);
}

ruse_status set_result(World& world, const Agent& agent, const Request& request, const void* result,
                       ruse_error* error) {
  const Program& program = world.program;
  const uint32_t size = payload_size(program, request);
  const Node action = find_action(program, agent, request.subject);
  RUSE_TRY(check_size(program, action, size, error));
  if (action.info == nullptr) return RUSE_OK;

  uint8_t* field = find_field(program, action, result_field, size);
  uint8_t* has_result = find_field(program, action, has_result_field, sizeof(bool));
  if (has_result == nullptr || (field == nullptr && size != 0)) return RUSE_OK;
  // Once the action is finished, the game's first word on it stands.
  const uint8_t* record = action.running_action();
  if (record != nullptr && *has_result != 0 && load<int64_t>(record) <= world.state.now_of(agent)) return RUSE_OK;
  *has_result = 1;
  if (size == 0) return RUSE_OK;
  std::memcpy(field, result, size);
  const uint32_t type = program.tables().externs[action.info->extern_index].result_type;
  Scrubber(world.state).scrub(type, field);
  note_seen(world.state, type, field);
  return RUSE_OK;
}

}  // namespace ruse::vm
