// Plays the game with no display, from when a debugger attaches until a second after it has left. It then says what
// became of the fight, and whether one that nobody attached to comes to the same.
#include <cstdio>
#include <exception>

#include "app.h"
#include "player.ruse.h"
#include "player.source.h"

namespace {

constexpr uint64_t seed = 1;

duel::Program built_in() { return duel::value_of(ruse::Program::load(player_load)); }

uint64_t ticks_of(const duel::App& app) { return ruse_world_tick_count(app.fight().world()); }

void set_key(duel::App& app, SDL_Scancode key, bool is_down) {
  SDL_Event event{};
  event.type = is_down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.keysym.scancode = key;
  SDL_PushEvent(&event);
  app.read_input();
}

void tap_pause(duel::App& app) {
  set_key(app, SDL_SCANCODE_P, true);
  set_key(app, SDL_SCANCODE_P, false);
}

// The player walks into the boss's sight, and then stands still.
bool walks_at(uint64_t tick) { return tick < 2 * duel::ticks_per_second; }

void play_frame(duel::App& app) {
  set_key(app, SDL_SCANCODE_D, walks_at(ticks_of(app)));
  app.update();
}

// Gives how many frames passed without a tick.
int play_while(duel::App& app, bool has_debugger) {
  int held = 0;
  while (app.has_debugger() == has_debugger) {
    const uint64_t before = ticks_of(app);
    play_frame(app);
    held += ticks_of(app) == before ? 1 : 0;
    SDL_Delay(4);
  }
  return held;
}

void play() {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_NO_SIGNAL_HANDLERS", "1", 1);
  duel::App app(built_in(), DUEL_EXAMPLES, seed);
  app.allow_debugger(player_record_source);
  std::puts("ready");
  std::fflush(stdout);

  tap_pause(app);
  play_while(app, false);
  tap_pause(app);
  std::printf("frames held: %d\n", play_while(app, true));
  const uint64_t left_at = ticks_of(app);
  for (int frame = 0; frame < duel::ticks_per_second; ++frame) play_frame(app);
  std::printf("ticks afterwards: %d\n", static_cast<int>(ticks_of(app) - left_at));

  duel::Fight alone(built_in(), duel::read_scene(DUEL_EXAMPLES "/scenes/boss.json"), seed);
  while (ruse_world_tick_count(alone.world()) < ticks_of(app)) {
    alone.hold({walks_at(ruse_world_tick_count(alone.world())) ? 1.0f : 0.0f, 0}, false);
    alone.tick();
  }
  const bool is_same = ruse_world_hash(alone.world()) == ruse_world_hash(app.fight().world());
  char stack[4096];
  ruse_agent_format(app.fight().world(), app.fight().boss().entity, stack, sizeof stack);
  std::printf("same as alone: %s\nnotice: %s\n%s\n", is_same ? "yes" : "no", app.notice().c_str(), stack);
}

}  // namespace

int main(int /*count*/, char** /*arguments*/) {
  try {
    play();
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "duel_debugged: %s\n", failure.what());
    return 1;
  }
}
