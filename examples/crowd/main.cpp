// Ticks one battle on 1, 2, 4 and 8 threads of oneTBB. The times differ, and the results do not.
//
//   crowd [SOLDIERS]
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <chrono>
#include <cinttypes>

#include "battle.h"

int main(int count, char** arguments) {
  constexpr uint32_t frames = 90;
  const auto soldiers = static_cast<uint32_t>(count > 1 ? std::strtoul(arguments[1], nullptr, 10) : 50'000);
  const ruse::Program program = value_of(ruse::Program::load(crowd_load));
  const tbb::global_control even_on_fewer_cores(tbb::global_control::max_allowed_parallelism, 8);

  for (const uint32_t threads : {1, 2, 4, 8}) {
    tbb::task_arena arena(static_cast<int>(threads));
    Battle battle(program, soldiers, threads, [&](uint32_t jobs, ruse::Job job) {
      arena.execute([&] { tbb::parallel_for(uint32_t{0}, jobs, job); });
    });

    std::chrono::duration<double, std::milli> ticking{};
    for (uint32_t frame = 0; frame < frames; ++frame) {
      battle.prepare(frame);
      const auto start = std::chrono::steady_clock::now();
      battle.tick(frame);
      ticking += std::chrono::steady_clock::now() - start;
    }
    std::printf("threads %" PRIu32 ": %" PRIu64 " swings, hash %016" PRIx64 ", %.2f ms a tick\n", threads,
                battle.swings(), battle.hash(), ticking.count() / frames);
  }
}
