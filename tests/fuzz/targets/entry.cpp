// RUSE_FUZZ names the target. With RUSE_FUZZ_SEEDS, the program writes that target's seeds there, and stops.
#include <fmt/core.h>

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
  bool has_offsets = false;  // so that an input is spoilt by a byte more or less
};

constexpr Target targets[] = {
    {"source", fuzz_source, source_seeds},
    {"bytecode", fuzz_bytecode, bytecode_seeds, true},
    {"save", fuzz_save, save_seeds, true},
    {"recording", fuzz_recording, recording_seeds, true},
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
  require(chosen != std::end(targets), "RUSE_FUZZ must be source, bytecode, save, recording, scene or relink");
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

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t most);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t most, unsigned seed) {
  ruse::fuzz::Dice dice(seed);
  if (!chosen->has_offsets || size < 16 || dice.one_in(16)) return LLVMFuzzerMutate(bytes, size, most);
  const size_t width = dice.pick({1, 1, 2, 4, 4, 8});
  LLVMFuzzerMutate(bytes + dice.below(size - width + 1), width, width);
  return size;
}
