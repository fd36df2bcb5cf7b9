// RUSE_FUZZ names the target. With RUSE_FUZZ_SEEDS, the program writes that target's seeds there, and stops.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "compiler/driver/files.h"
#include "tests/fuzz/targets/targets.h"

namespace ruse::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*fuzz)(std::string_view);
  Seeds (*seeds)() = nullptr;
  size_t (*mutate)(uint8_t*, size_t, size_t, Dice) = nullptr;
};

constexpr Target targets[] = {
    {"source", fuzz_source, source_seeds, mutate_source},
    {"bytecode", fuzz_bytecode, bytecode_seeds, mutate_in_place},
    {"save", fuzz_save, save_seeds, mutate_in_place},
    {"recording", fuzz_recording, recording_seeds, mutate_in_place},
    {"link", fuzz_link, link_seeds},
    {"scene", fuzz_scene},
    {"relink", fuzz_relink},
};

const Target* chosen = nullptr;

void write_seeds(const std::string& folder) {
  int number = 0;
  for (const std::string& seed : chosen->seeds != nullptr ? chosen->seeds() : Seeds{}) {
    std::string error;
    require(driver::write_file(fmt::format("{}/seed-{}", folder, ++number), seed, error), error);
  }
}

}  // namespace

void require(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "{}\n", what);
  std::abort();
}

ruse_allocator capped_allocator() {
  static size_t held = 0;
  const auto allocate = [](void*, size_t size) -> void* {
    if (size > (size_t{64} << 20) - held) return nullptr;
    held += size;
    return std::malloc(size);
  };
  const auto release = [](void*, void* memory, size_t size) {
    held -= size;
    std::free(memory);
  };
  return {allocate, release, nullptr};
}

void play_briefly(Game& game) {
  for (int tick = 0; tick < 6 && game.world() != nullptr; ++tick) {
    game.play_tick();
    if (tick == 2) game.shake();
  }
  if (game.world() != nullptr) game.finish();
}

}  // namespace ruse::fuzz

using ruse::fuzz::chosen;

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  using namespace ruse::fuzz;
  const char* name = std::getenv("RUSE_FUZZ");
  chosen = std::ranges::find(targets, std::string_view(name != nullptr ? name : ""), &Target::name);
  require(chosen != std::end(targets), "RUSE_FUZZ must be source, bytecode, save, recording, link, scene or relink");
  if (const char* folder = std::getenv("RUSE_FUZZ_SEEDS")) {
    write_seeds(folder);
    std::exit(0);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  chosen->fuzz({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t most, unsigned seed) {
  if (chosen->mutate == nullptr) return LLVMFuzzerMutate(bytes, size, most);
  return chosen->mutate(bytes, size, most, ruse::fuzz::Dice(seed));
}
