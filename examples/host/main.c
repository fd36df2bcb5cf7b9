/* A whole game: the player walks up to an ogre, and hits it once. */
#include <stdio.h>

#include "ogre.ruse.h" /* written from ogre.ruse by the build */

enum { FRAME_RATE = 60, LAST_FRAME = 5 * FRAME_RATE, FRAME_OF_THE_HIT = 200 };

typedef struct Game {
  ruse_world* world;
  double seconds;
} Game;

/* The script's externs. */

ruse_action_reply ogre_start_Attack(void* user, ruse_entity agent, uint32_t ticket,
                                    const ogre_Attack_arguments* arguments) {
  const Game* game = user;
  char stack[200];
  (void)ticket;
  ruse_agent_format(game->world, agent, stack, sizeof stack);
  printf("%.2fs  %s\n", game->seconds, stack);
  return ruse_action_succeeds_after(arguments->move == ogre_Move_boulder ? RUSE_SECOND : 600 * RUSE_MILLISECOND);
}

void ogre_end_Attack(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
  const Game* game = user;
  (void)agent, (void)ticket;
  if (outcome == RUSE_OUTCOME_ABORTED) printf("%.2fs  the attack breaks off\n", game->seconds);
}

void ogre_fn_shout(void* user, ruse_entity agent, const ogre_shout_arguments* arguments, void* result) {
  const Game* game = user;
  (void)agent, (void)result;
  printf("%.2fs  \"%s\"\n", game->seconds, ruse_string_text(game->world, arguments->line));
}

static ruse_status play(Game* game, const ogre_handles* handles) {
  ruse_entity ogre = RUSE_NO_ENTITY;
  ruse_status status = ruse_agent_spawn(game->world, handles->Ogre, RUSE_NO_TEAM, &ogre);
  for (int frame = 0; frame <= LAST_FRAME && status == RUSE_OK; ++frame) {
    game->seconds = (double)frame / FRAME_RATE;
    const float distance = game->seconds < 2 ? 9 - 4 * (float)game->seconds : 1;
    status = ogre_set_distance(game->world, handles, ogre, distance);
    if (status == RUSE_OK && frame == FRAME_OF_THE_HIT) {
      status = ogre_post_Hit(game->world, handles, ogre, (ogre_Hit){.damage = 12});
    }
    if (status == RUSE_OK) status = ruse_world_tick(game->world, frame * RUSE_SECOND / FRAME_RATE);
  }
  if (status != RUSE_OK) fprintf(stderr, "%s\n", ruse_world_error(game->world));
  return status;
}

int main(void) {
  Game game = {NULL, 0};
  ruse_binding bindings[ogre_binding_count];
  ogre_bindings(&game, bindings);
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings;
  def.binding_count = ogre_binding_count;

  ruse_program* program = NULL;
  ruse_error error;
  if (ogre_load(NULL, &program, &error) != RUSE_OK ||
      ruse_world_create(program, &def, &game.world, &error) != RUSE_OK) {
    fprintf(stderr, "%s\n", error.message);
    ruse_program_destroy(program);
    return 1;
  }

  const ogre_handles handles = ogre_find_handles(program);
  const ruse_status status = play(&game, &handles);
  ruse_world_destroy(game.world);
  ruse_program_destroy(program);
  return status == RUSE_OK ? 0 : 1;
}
