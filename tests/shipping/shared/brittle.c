/* Prints each fault that its callbacks cause, and the state hash after each tick. */
#include <stdio.h>

#include "brittle.ruse.h"

static ruse_world* world;
static int calls, starts, ends;

static bool gives_way(void) { return ++calls % 11 == 0; }

void brittle_fn_ask(void* user, ruse_entity agent, const void* arguments, int32_t* result) {
  *result = 1;
  if (gives_way()) ruse_extern_fault(world, agent, "no answer");
}

void brittle_fn_tidy(void* user, ruse_entity agent, const void* arguments, void* result) {
  if (gives_way()) ruse_extern_fault(world, agent, "no broom");
}

ruse_action_reply brittle_start_Swing(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
  ++starts;
  if (gives_way()) ruse_extern_fault(world, agent, "no sword");
  return ruse_action_succeeds_after(ticket % 3 * 100 * RUSE_MILLISECOND);
}

void brittle_end_Swing(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
  ++ends;
  if (gives_way()) ruse_agent_fault(world, agent, "no sheath");
}

static void on_fault(void* user, const ruse_fault* fault) {
  printf("line %u: %s%s\n", fault->position.line, fault->message, fault->in_cleanup ? ", in cleanup" : "");
  ruse_agent_restart(world, fault->agent);
}

int main(void) {
  ruse_binding bindings[brittle_binding_count];
  brittle_bindings(NULL, bindings);
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings;
  def.binding_count = brittle_binding_count;
  def.hooks.on_fault = on_fault;
  ruse_program* program = NULL;
  if (brittle_load(NULL, &program, NULL) != RUSE_OK || ruse_world_create(program, &def, &world, NULL) != RUSE_OK)
    return 1;

  ruse_entity workers[7];
  for (int i = 0; i < 7; ++i) ruse_agent_spawn(world, brittle_find_handles(program).Worker, RUSE_NO_TEAM, &workers[i]);
  for (int tick = 0; tick < 200; ++tick) {
    ruse_world_tick(world, tick * 100 * RUSE_MILLISECOND);
    printf("%016llx\n", (unsigned long long)ruse_world_hash(world));
  }
  for (int i = 0; i < 7; ++i) ruse_entity_destroy(world, workers[i]);
  printf("%d starts, %d ends\n", starts, ends);
  ruse_world_destroy(world);
  ruse_program_destroy(program);
  return 0;
}
