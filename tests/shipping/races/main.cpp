// Prints how the battle ends with 1, 2, 3 and 7 threads, for several worlds at once that share one program. With an
// argument the jobs race on purpose, to show that the sanitizer is awake.
#include <string>
#include <thread>

#include "battle.h"

namespace {

int unguarded = 0;

std::string play(const ruse::Program& program, uint32_t jobs, bool races) {
  Battle battle(program, 300, jobs, [races](uint32_t count, ruse::Job job) {
    std::vector<std::thread> threads;
    for (uint32_t i = 0; i < count; ++i) {
      threads.emplace_back([=] {
        job(i);
        if (races) ++unguarded;
      });
    }
    for (std::thread& thread : threads) thread.join();
  });
  for (uint32_t frame = 0; frame < 60; ++frame) {
    battle.prepare(frame);
    battle.tick(frame);
  }
  return std::to_string(battle.swings()) + " swings, hash " + std::to_string(battle.hash());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  const ruse::Program program = value_of(ruse::Program::load(crowd_load));
  std::vector<std::thread> worlds;
  for (const uint32_t jobs : {1U, 2U, 3U, 7U})
    worlds.emplace_back([&, jobs] { std::puts(play(program, jobs, count > 1).c_str()); });
  for (std::thread& world : worlds) world.join();
}
