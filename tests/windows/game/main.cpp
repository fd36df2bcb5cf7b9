// Plays a `Guard` with a link, until a file `stop` appears. Like most games, it has not chosen UTF-8 as its code page.
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <thread>

#include "ruse.hpp"
#include "ruse/compiler.h"
#include "ruse/link.h"

int main() {
  const char* script = "敵/guard.ruse";
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  ruse_compilation* compilation = ruse_compile(script, nullptr);
  size_t size = 0;
  const void* bytecode = ruse_compilation_bytecode(compilation, &size);
  if (bytecode == nullptr) return std::puts(ruse_compilation_messages(compilation));

  ruse::WorldDef def;
  def.hooks.on_print = [](auto, auto text) { std::puts(std::string(text).c_str()); };
  ruse::World world = *ruse::World::create(*ruse::Program::load(bytecode, size), def);
  ruse_compilation_destroy(compilation);
  if (!world.spawn("Guard")) return std::puts("the script has no Guard");

  ruse_link_def link_def = ruse_link_def_default();
  link_def.script = script;
  link_def.user = &world;
  link_def.on_reload = [](void* user, const void* code, size_t bytes) {
    return static_cast<ruse::World*>(user)->reload(*ruse::Program::load(code, bytes)) ? nullptr : "it does not fit";
  };
  ruse_link* link = nullptr;
  if (ruse_error error; ruse_link_start(world.handle(), &link_def, &link, &error) != RUSE_OK)
    return std::puts(error.message);
  for (ruse_time now = 0; !std::filesystem::exists("stop"); std::this_thread::sleep_for(std::chrono::milliseconds(4))) {
    if (ruse_link_update(link)) world.tick(now += 20 * RUSE_MILLISECOND);
  }
  ruse_link_stop(link);
}
