/* Only compiled: as C and as C++. */
#include "awkward.ruse.h"

void awkward_fn_new(void* user, ruse_entity agent, const awkward_new_arguments* arguments,
                    awkward_list_vec3_4* result) {
  (void)user, (void)agent;
  result->count = arguments->switch_.near_.present && arguments->switch_.class_ == awkward_Class_default;
  result->items[0] = arguments->switch_.near_.value;
}

ruse_action_reply awkward_start_Scout(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
  awkward_handles_ found = {0, false, 0, {{0, 0, 0}, false}};
  (void)arguments;
  awkward_set_result_Scout((ruse_world*)user, agent, ticket, found);
  return ruse_action_succeeds_after(0);
}

ruse_status use(ruse_world* world, ruse_entity agent) {
  const awkward_handles handles = awkward_find_handles(ruse_world_program(world));
  const awkward_Seen seen = {agent, true, RUSE_SECOND};
  awkward_optional_string title;
  awkward_list_vec3_4 places;
  ruse_binding bindings[awkward_binding_count == 3 ? 3 : -1];
  awkward_bindings(NULL, bindings);
  ruse_agent_spawn(world, handles.auto_, RUSE_NO_TEAM, &agent);
  awkward_get_title(world, &handles, agent, &title);
  awkward_set_friend(world, &handles, agent, agent);
  awkward_set_grxc3xb6xc3x9fe(world, &handles, agent, 2.0F);
  awkward_get_agent_count(world, &handles, &places);
  awkward_set_agent_count(world, &handles, places);
  awkward_finish_Blank(world, agent, 1);
  awkward_post_load(world, &handles, agent);
  return awkward_post_Seen(world, &handles, agent, seen);
}
