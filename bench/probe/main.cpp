// ruse-probe: the runtime's half of ../scale/measure.py. It prints lines of a name and a number.
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "bench/host/battle.h"
#include "bench/host/frame_timer.h"
#include "bench/probe/crowd.h"

// It exists if the object file of game.ruse is linked in.
extern "C" [[gnu::weak]] const ruse_native_program game_program;

namespace ruse::bench {
namespace {

constexpr const char* usage = R"(Usage: ruse-probe COMMAND PROGRAM [COUNT]
PROGRAM is a file of bytecode, or `native` for the game that is linked in.

  frames PROGRAM ROUNDS  times the `game` workload
  play PROGRAM FRAMES    plays it once, for callgrind to count
  empty PROGRAM          the bytes of a world with no agents
  save PROGRAM           the bytes of one agent's save
  crowd PROGRAM AGENTS   plays the rounds of crowd.ruse
)";

Program load(const std::string& path) {
  ruse_program* program = nullptr;
  ruse_error error;
  ruse_status status = RUSE_OK;
  if (path == "native") {
    if (&game_program == nullptr) throw std::runtime_error("no native game is linked in");
    status = ruse_program_load_native(&game_program, nullptr, &program, &error);
  } else {
    std::ostringstream file;
    if (!(file << std::ifstream(path, std::ios::binary).rdbuf())) throw std::runtime_error("cannot read " + path);
    status = ruse_program_load(file.view().data(), file.view().size(), nullptr, &program, &error);
  }
  if (status != RUSE_OK) throw std::runtime_error(error.message);
  return {program, ruse_program_destroy};
}

void print_frames(const Program& program, int rounds, int frames) {
  FrameTimer timer(program, frames);
  for (int round = 0; round < rounds; ++round) timer.play_round();
  const FrameTime time = timer.least();
  // Half of the checksum is all that a reader of floats can hold.
  std::cout << "senses_ns " << time.senses << "\nnews_ns " << time.news << "\ntick_ns " << time.tick << "\nwhole_ns "
            << time.whole() << "\nchecksum " << timer.checksum() % (uint64_t{1} << 32) << '\n';
}

void print_saves(const Program& program) {
  Battle battle(program, 1);
  // Long enough for the agent to be in mid-fight.
  for (int frame = 0; frame < 120; ++frame) {
    battle.simulate();
    battle.set_senses();
    battle.deliver_news();
    battle.tick();
  }
  const World& world = battle.world();
  const auto print_size = [&](const char* name) {
    ruse_bytes save{};
    world.check(ruse_agent_save(world.get(), battle.first_agent(), &save));
    std::cout << name << ' ' << save.size << '\n';
    ruse_bytes_release(&save);
  };
  print_size("plain");
  for (int line = 0; line < 10'000; ++line) {
    ruse_string string = 0;
    world.check(
        ruse_string_intern(world.get(), ("a line of dialogue, number " + std::to_string(line)).c_str(), &string));
  }
  print_size("with_strings");
}

bool run(int count, char** words) {
  if (count < 3) return false;
  const std::string command = words[1];
  const int number = count == 4 ? std::stoi(words[3]) : 0;
  if (command == "frames" && number > 0) {
    print_frames(load(words[2]), number, game_frame_count);
  } else if (command == "play" && number > 0) {
    print_frames(load(words[2]), 1, number);
  } else if (command == "empty" && count == 3) {
    std::cout << "bytes " << World(load(words[2]), ruse_world_def_default()).bytes() << '\n';
  } else if (command == "save" && count == 3) {
    print_saves(load(words[2]));
  } else if (command == "crowd" && number > 0) {
    std::cout << "calls_per_round " << play_crowd_rounds(load(words[2]), number) << '\n';
  } else {
    return false;
  }
  return true;
}

}  // namespace
}  // namespace ruse::bench

int main(int count, char** words) {
  try {
    if (ruse::bench::run(count, words)) return 0;
    std::fputs(ruse::bench::usage, stderr);
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ruse-probe: %s\n", error.what());
    return 1;
  }
}
