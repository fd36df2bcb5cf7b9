// Bytecode, saves and recordings. Their sizes and checksums are made right, as a forger would make them.
#include <cstring>

#include "tests/fuzz/generator/generator.h"
#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/targets/targets.h"
#include "vm/format/checksum.h"
#include "vm/runtime/recording/format.h"
#include "vm/runtime/saves/format.h"
#include "vm/runtime/tooling.h"

namespace ruse::fuzz {
namespace {

constexpr uint8_t sample_count = 16;
constexpr uint32_t largest_budget = 1000;

// A small program, and a patch of it.
struct Sample {
  driver::Program program, patch;
};

driver::Program build_sample(uint64_t seed, bool is_patch) {
  const lower::Tracing tracing = seed % 4 == 0 ? lower::Tracing::timeline : lower::Tracing::none;
  const driver::Compilation compilation = compile_text(generate_program(seed, seed % 2 == 0 ? 2 : 6, is_patch),
                                                       {.warnings = false, .lowering = {.tracing = tracing}});
  std::string error;
  driver::Program program = driver::load_bytecode(compilation.image, error);
  require(program != nullptr, error);
  return program;
}

const Sample& sample(uint8_t number) {
  static Sample samples[sample_count];
  Sample& wanted = samples[number %= sample_count];
  if (!wanted.program) wanted = {build_sample(number, false), build_sample(number, true)};
  return wanted;
}

std::span<const uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

std::string bytecode_of(const driver::Program& program) {
  const vm::Image& image = vm::image_of(program.get());
  std::string bytes(vm::room_to_write(image), '\0');
  bytes.resize(vm::write_image(image, reinterpret_cast<uint8_t*>(bytes.data())));
  return bytes;
}

template <class Value>
std::string as_bytes(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Renews the checksum of each image or save in the bytes.
template <class Header>
void seal(std::string& bytes) {
  constexpr size_t start = offsetof(Header, size);
  const std::string magic = as_bytes(Header{}.magic);
  for (size_t at = 0; (at = bytes.find(magic, at)) != std::string::npos && bytes.size() - at >= sizeof(Header); ++at) {
    const auto header = vm::load<Header>(&bytes[at]);
    if (header.size < sizeof header || header.size > bytes.size() - at) continue;
    const uint64_t sum = vm::checksum(&bytes_of(bytes)[at + start], header.size - start);
    std::memcpy(&bytes[at + offsetof(Header, checksum)], &sum, sizeof sum);
  }
}

std::string save_of(const Game& game, ruse_entity agent = RUSE_NO_ENTITY) {
  ruse_bytes save;
  agent == RUSE_NO_ENTITY ? ruse_world_save(game.world(), &save) : ruse_agent_save(game.world(), agent, &save);
  std::string bytes(save.data, save.data + save.size);
  ruse_bytes_release(&save);
  return bytes;
}

Setup setup_of(uint8_t number) { return {.seed = number % uint64_t{sample_count}, .allocator = capped_allocator()}; }

}  // namespace

// An input is a sample's number, and then bytecode.
Seeds bytecode_seeds() {
  Seeds seeds;
  for (uint8_t number = 0; number < sample_count; ++number) {
    seeds.push_back(as_bytes(number).append(bytecode_of(sample(number).program)));
  }
  return seeds;
}

void fuzz_bytecode(std::string_view input) {
  if (input.empty()) return;
  std::string image(input.substr(1));
  seal<vm::ImageHeader>(image);
  std::string error;
  const driver::Program program = driver::load_bytecode(bytes_of(image), error);
  if (!program) return;
  Game game(program.get(), setup_of(input[0]));
  if (game.world() == nullptr) return;
  game.populate();
  for (int tick = 0; tick < 4; ++tick) game.play_tick();
  // Its agents are carried over to an honest program, as those of a forged save would be, and back.
  game.reload(sample(input[0]).program.get());
  game.play_tick();
  game.reload(program.get());
  play_briefly(game);
}

// An input is a byte, and then the body of a save. The byte's low bits are a sample's number.
constexpr uint8_t is_of_an_agent = 0x10, is_for_the_patch = 0x20;

Seeds save_seeds() {
  Seeds seeds;
  for (uint8_t number = 0; number < sample_count; ++number) {
    Game game(sample(number).program.get(), setup_of(number));
    game.populate();
    for (int tick = 0; tick < 5; ++tick) game.play_tick();
    for (const uint8_t flags : {0x00, 0x10, 0x20, 0x30}) {
      const ruse_entity first = ruse_entity_next(game.world(), RUSE_NO_ENTITY);
      const std::string save = save_of(game, (flags & is_of_an_agent) != 0 ? first : RUSE_NO_ENTITY);
      if (!save.empty()) seeds.push_back(static_cast<char>(number | flags) + save);
    }
  }
  return seeds;
}

void fuzz_save(std::string_view input) {
  if (input.empty()) return;
  const uint8_t choice = input[0];
  const Sample& saved = sample(choice);
  if (input.size() <= sizeof(vm::SaveHeader)) return;
  std::string save(input.substr(1));
  auto header = vm::load<vm::SaveHeader>(save.data());
  header.size = save.size();
  header.kind = (choice & is_of_an_agent) != 0 ? vm::SaveKind::agent : vm::SaveKind::world;
  vm::store(save.data(), header);
  seal<vm::SaveHeader>(save);

  Game game(((choice & is_for_the_patch) != 0 ? saved.patch : saved.program).get(), setup_of(choice));
  const uint64_t before = ruse_world_hash(game.world());
  const bool loaded = header.kind == vm::SaveKind::world ? game.load(bytes_of(save)) : game.load_agent(bytes_of(save));
  if (loaded) return play_briefly(game);
  require(ruse_world_hash(game.world()) == before, "a save that was refused has changed the world");
}

// An input is the records of a recording, without its header or those of its blocks.
Seeds recording_seeds() {
  Seeds seeds;
  for (uint8_t number = 0; number < sample_count; number += 2) {
    Game game(sample(number).program.get(), setup_of(number));
    const auto write = [](void* records, const void* bytes, size_t size) {
      if (size <= sizeof(vm::BlockHeader)) return true;
      const std::string_view block(static_cast<const char*>(bytes), size);
      static_cast<std::string*>(records)->append(block.substr(sizeof(vm::BlockHeader)));
      return true;
    };
    // With few hashes, a changed recording plays on.
    const ruse_recording_def def{write, &seeds.emplace_back(), 1000};
    ruse_recording_start(game.world(), &def);
    game.populate();
    for (int tick = 0; tick < 40; ++tick) {
      game.play_tick();
      if (tick == 30 && number % 6 == 0) game.reload(sample(number).patch.get());
      if (tick == 30 && number % 6 == 2) game.load(bytes_of(save_of(game)));
    }
    ruse_recording_stop(game.world());
  }
  return seeds;
}

void fuzz_recording(std::string_view input) {
  std::string records(input);
  seal<vm::ImageHeader>(records);
  seal<vm::SaveHeader>(records);
  const auto size = static_cast<uint32_t>(records.size());
  const vm::BlockHeader block{size, ~size, static_cast<uint32_t>(vm::checksum(bytes_of(records).data(), size))};
  const std::string recording = as_bytes(vm::RecordingHeader{}) + as_bytes(block) + records;

  ruse_replay_def def = ruse_replay_def_default();
  def.allocator = capped_allocator();
  def.max_budget = largest_budget;
  ruse_replay* replay = nullptr;
  if (ruse_replay_create(recording.data(), recording.size(), &def, &replay, nullptr) != RUSE_OK) return;
  while (ruse_replay_step(replay) < RUSE_REPLAY_COMPLETE) {
    const ruse_world* world = ruse_replay_world(replay);
    char text[256];
    ruse_agent_format(world, ruse_entity_next(world, RUSE_NO_ENTITY), text, sizeof text);
  }
  ruse_replay_destroy(replay);
}

}  // namespace ruse::fuzz
