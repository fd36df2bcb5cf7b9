/* Runs two programs, and prints for each a checksum of all that it did and of its state after every tick. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "boss.ruse.h"
#include "orbits.ruse.h"

enum { RATE = 60, TICKS = 600, AGENTS = 12 };

typedef struct Trace {
  uint64_t checksum;
  unsigned long reports, burns, prints, faults;
} Trace;

/* FNV-1a. */
static void note(Trace* trace, const void* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    trace->checksum = (trace->checksum ^ ((const unsigned char*)bytes)[i]) * 0x100000001B3ULL;
  }
}

static void require(ruse_status status, const char* message) {
  if (status == RUSE_OK) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

void orbits_fn_report(void* user, ruse_entity agent, const orbits_report_arguments* arguments, void* result) {
  Trace* trace = user;
  (void)result;
  ++trace->reports;
  note(trace, &agent, sizeof agent);
  note(trace, &arguments->body, sizeof arguments->body);
  note(trace, arguments->samples.items, arguments->samples.count * sizeof(float));
}

void orbits_fn_wind(void* user, ruse_entity agent, const orbits_wind_arguments* arguments, ruse_vec3* result) {
  (void)user, (void)agent;
  *result = (ruse_vec3){arguments->at.z, -arguments->at.x, arguments->at.y};
}

ruse_action_reply orbits_start_Burn(void* user, ruse_entity agent, uint32_t ticket,
                                    const orbits_Burn_arguments* arguments) {
  (void)agent;
  note(user, &arguments->duration, sizeof arguments->duration);
  if (arguments->direction == orbits_Direction_sideways && ticket % 3 == 0) return ruse_action_fails_after(0);
  return ruse_action_succeeds_after(arguments->duration);
}

void orbits_end_Burn(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
  Trace* trace = user;
  (void)agent;
  ++trace->burns;
  note(trace, &ticket, sizeof ticket);
  note(trace, &outcome, sizeof outcome);
}

static void on_print(void* user, ruse_entity agent, const char* text, size_t size) {
  (void)agent;
  ++((Trace*)user)->prints;
  note(user, text, size);
}

static void on_fault(void* user, const ruse_fault* fault) {
  ++((Trace*)user)->faults;
  note(user, &fault->position.line, sizeof fault->position.line);
  /* The first line names the behaviour. Those below it quote the script, which a shipping build leaves out. */
  note(user, fault->stack, strcspn(fault->stack, "\n"));
}

static ruse_world* create_world(const ruse_program* program, Trace* trace, const ruse_binding* bindings, size_t count) {
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings;
  def.binding_count = count;
  def.hooks = (ruse_hooks){.user = trace, .on_print = on_print, .on_fault = on_fault};
  ruse_world* world = NULL;
  ruse_error error;
  require(ruse_world_create(program, &def, &world, &error), error.message);
  return world;
}

static void tick(ruse_world* world, Trace* trace, int number) {
  require(ruse_world_tick(world, number * RUSE_SECOND / RATE), "a tick failed");
  const uint64_t state = ruse_world_hash(world);
  note(trace, &state, sizeof state);
}

/* A save's body, which follows its header and its bytecode, is the same bytes everywhere, and so loads anywhere. */
static void save_and_load(ruse_world* world, Trace* trace) {
  enum { HEADER_SIZE = 32 };
  ruse_bytes save;
  require(ruse_world_save(world, &save), "no save");
  uint32_t bytecode_size = 0;
  memcpy(&bytecode_size, save.data + HEADER_SIZE - sizeof bytecode_size, sizeof bytecode_size);
  note(trace, save.data + HEADER_SIZE + bytecode_size, save.size - HEADER_SIZE - bytecode_size);
  require(ruse_world_load(world, save.data, save.size), "no load");
  ruse_bytes_release(&save);
}

static void run_boss(const ruse_program* program) {
  const boss_handles handles = boss_find_handles(program);
  Trace trace = {0};
  ruse_world* world = create_world(program, &trace, NULL, 0);
  ruse_entity boss = RUSE_NO_ENTITY;
  require(ruse_agent_spawn(world, handles.Boss, RUSE_NO_TEAM, &boss), "no boss");
  int attacking = 0;
  for (int number = 0; number < 3 * TICKS; ++number) {
    if (number % 500 == 499) require(boss_post_Burning(world, &handles, boss), "no fire");
    tick(world, &trace, number);
    if (number % 100 == 0) save_and_load(world, &trace);
    attacking += ruse_agent_is(world, boss, "Attack");
  }
  printf("boss %016llx: %d ticks attacking, %lu faults\n", (unsigned long long)trace.checksum, attacking, trace.faults);
  ruse_world_destroy(world);
}

static void run_orbits(const ruse_program* program) {
  const orbits_handles handles = orbits_find_handles(program);
  Trace trace = {0};
  ruse_binding bindings[orbits_binding_count];
  orbits_bindings(&trace, bindings);
  ruse_world* world = create_world(program, &trace, bindings, orbits_binding_count);
  float heat[AGENTS] = {0};
  require(ruse_sense_bind(world, handles.Probe, handles.heat, heat, sizeof *heat, sizeof *heat, AGENTS), "no heat");
  ruse_entity probes[AGENTS];
  for (int i = 0; i < AGENTS; ++i) require(ruse_agent_spawn(world, handles.Probe, i % 3, &probes[i]), "no probe");
  ruse_entity doomed = RUSE_NO_ENTITY;
  require(ruse_agent_spawn(world, handles.Comet, 0, &doomed), "no comet");

  for (int number = 0; number < TICKS; ++number) {
    heat[number % AGENTS] = (float)(number * 37 % 100);
    const orbits_Struck blow = {.push = {(float)(number % 7), -1, 0.5F}, .by = doomed};
    if (number % 11 == 0) require(orbits_post_Struck(world, &handles, probes[number % AGENTS], blow), "no blow");
    if (number == TICKS / 2) require(ruse_entity_destroy(world, doomed), "no end");
    tick(world, &trace, number);
  }
  printf("orbits %016llx: %lu reports, %lu burns, %lu prints, %lu faults\n", (unsigned long long)trace.checksum,
         trace.reports, trace.burns, trace.prints, trace.faults);
  ruse_world_destroy(world);
}

int main(void) {
  ruse_program* boss = NULL;
  ruse_program* orbits = NULL;
  ruse_error error;
  require(boss_load(NULL, &boss, &error), error.message);
  require(orbits_load(NULL, &orbits, &error), error.message);
  run_boss(boss);
  run_orbits(orbits);
  ruse_program_destroy(boss);
  ruse_program_destroy(orbits);
  return 0;
}
