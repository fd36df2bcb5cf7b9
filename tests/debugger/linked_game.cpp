// linked_game SCRIPT NAME: runs two of the script's `Guard`s, with a link, until it is told to stop.
// It answers the queries `noise` and `light`, binds the sense `heat` if there is one, records no source, and prints
// what the scripts do.
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <string>
#include <thread>

#include "ruse.hpp"
#include "ruse/compiler.h"
#include "ruse/link.h"

namespace {

volatile std::sig_atomic_t is_stopping = 0;

struct Game {
  ruse::World world;
  std::string refusal;
};

const char* take_code(void* user, const void* bytecode, size_t size) {
  Game& game = *static_cast<Game*>(user);
  const ruse::Status status = game.world.reload(*ruse::Program::load(bytecode, size));
  return status ? nullptr : (game.refusal = status.message()).c_str();
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  std::signal(SIGTERM, [](int) { is_stopping = 1; });
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  ruse_compilation* compilation = ruse_compile(arguments[1], nullptr);
  size_t size = 0;
  const void* bytecode = ruse_compilation_bytecode(compilation, &size);
  if (bytecode == nullptr) return std::puts(ruse_compilation_messages(compilation));

  ruse::WorldDef def;
  def.function("noise", [](ruse::Agent) { return 7; });
  def.function("light", [](ruse::Agent) { return 1; });
  def.hooks.on_print = [](auto, auto text) { std::puts(std::string(text).c_str()); };
  Game game{*ruse::World::create(*ruse::Program::load(bytecode, size), def)};
  ruse_compilation_destroy(compilation);
  if (!game.world.spawn("Guard") || !game.world.spawn("Guard")) return std::puts("the script has no Guard");

  std::array<int32_t, 2> heats{};
  const ruse_program* program = ruse_world_program(game.world.handle());
  if (const ruse_key heat = ruse_key_find(program, "heat"); heat != RUSE_NOT_FOUND) {
    ruse_sense_bind(game.world.handle(), ruse_agent_type_find(program, "Guard"), heat, heats.data(), sizeof heats[0],
                    sizeof heats[0], heats.size());
  }

  ruse_link_def link_def = ruse_link_def_default();
  link_def.script = arguments[1];
  link_def.name = arguments[2];
  link_def.user = &game;
  link_def.on_reload = take_code;
  ruse_link* link = nullptr;
  if (ruse_error error; ruse_link_start(game.world.handle(), &link_def, &link, &error) != RUSE_OK)
    return std::puts(error.message);
  std::puts("ready");
  for (ruse_time now = 0; is_stopping == 0; std::this_thread::sleep_for(std::chrono::milliseconds(4))) {
    heats.fill(static_cast<int32_t>(1 + now / RUSE_SECOND));
    if (ruse_link_update(link)) game.world.tick(now += 20 * RUSE_MILLISECOND);
  }
  ruse_link_stop(link);
}
