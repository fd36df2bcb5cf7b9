// A game that does as its standard input says, and writes its recording to standard output.
//
//   echo 'spawn Boss  tick 60  save  set rage 5  tick 60  load 0  tick 60' | rollback_game boss.rbc > boss.rec
//
// `set` writes an int key of the latest agent, and `slow` sets its time scale. `load` takes the number of a save. A
// second has 60 ticks.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "ruse.h"

namespace {

void require(bool is_done, const std::string& what) {
  if (is_done) return;
  std::cerr << "rollback_game: cannot " << what << '\n';
  std::exit(1);
}

template <class Value>
Value read() {
  Value value{};
  require(!(std::cin >> value).fail(), "read an argument");
  return value;
}

ruse_status tick(ruse_world* world, int count) {
  constexpr ruse_time rate = 60;
  ruse_status status = RUSE_OK;
  for (; count > 0 && status == RUSE_OK; --count)
    status = ruse_world_tick(world, static_cast<ruse_time>(ruse_world_tick_count(world)) * RUSE_SECOND / rate);
  return status;
}

void play(const ruse_program* program, ruse_world* world) {
  std::vector<ruse_bytes> saves;
  ruse_entity agent = RUSE_NO_ENTITY;
  for (std::string order; std::cin >> order;) {
    ruse_status status = RUSE_ERROR_ARGUMENT;
    if (order == "spawn") {
      status = ruse_agent_spawn(world, ruse_agent_type_find(program, read<std::string>().c_str()), 0, &agent);
    } else if (order == "tick") {
      status = tick(world, read<int>());
    } else if (order == "set") {
      const ruse_key key = ruse_key_find(program, read<std::string>().c_str());
      const auto value = read<int32_t>();
      status = ruse_key_write(world, agent, key, &value, sizeof value);
    } else if (order == "slow") {
      status = ruse_agent_set_time_scale(world, agent, read<float>());
    } else if (order == "save") {
      status = ruse_world_save(world, &saves.emplace_back());
    } else if (order == "load") {
      const auto number = read<size_t>();
      if (number < saves.size()) status = ruse_world_load(world, saves[number].data, saves[number].size);
    }
    require(status == RUSE_OK, order);
  }
  for (ruse_bytes& save : saves) ruse_bytes_release(&save);
}

}  // namespace

int main(int count, char** arguments) {
  require(count == 2, "run without the bytecode's path");
  std::ifstream file(arguments[1], std::ios::binary);
  const std::string bytecode(std::istreambuf_iterator<char>(file), {});
  ruse_program* program = nullptr;
  require(ruse_program_load(bytecode.data(), bytecode.size(), nullptr, &program, nullptr) == RUSE_OK, "load it");
  ruse_world* world = nullptr;
  ruse_world_def def = ruse_world_def_default();
  def.hooks.on_script_destroy = [](void*, ruse_entity, ruse_entity) {};
  require(ruse_world_create(program, &def, &world, nullptr) == RUSE_OK, "make a world");
  ruse_recording_def recording = ruse_recording_def_default();
  recording.write = [](void*, const void* bytes, size_t size) {
    return !std::cout.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(size)).fail();
  };
  require(ruse_recording_start(world, &recording) == RUSE_OK, "record");
  play(program, world);
  ruse_world_destroy(world);
  ruse_program_destroy(program);
}
