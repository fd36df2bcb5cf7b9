#include <algorithm>
#include <cstdio>
#include <exception>
#include <string_view>

#include "app.h"
#include "player.ruse.h"  // from ruse_add_behaviors, and the same in either mode
#include "player.source.h"

namespace {

void play(duel::App& app) {
  constexpr double tick_length = 1000.0 / duel::ticks_per_second;  // in milliseconds
  constexpr double longest_catch_up = 100;
  double next_tick = 0;
  while (app.read_input()) {
    const auto now = static_cast<double>(SDL_GetTicks64());
    next_tick = std::max(next_tick, now - longest_catch_up);
    if (next_tick > now) {
      SDL_Delay(1);
      continue;
    }
    while (next_tick <= now) {
      app.update();
      next_tick += tick_length;
    }
    app.draw();
    app.canvas().show();
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    const bool debugs = count == 2 && std::string_view(arguments[1]) == "--debug";
    if (count > 1 && !debugs) throw std::runtime_error("usage: duel [--debug]");
    duel::App app(duel::value_of(ruse::Program::load(player_load)), DUEL_EXAMPLES, SDL_GetPerformanceCounter());
    if (debugs) app.allow_debugger(player_record_source);
    play(app);
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "duel: %s\n", failure.what());
    return 1;
  }
}
