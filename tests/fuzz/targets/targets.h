// What libFuzzer feeds, and what the targets share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/program.h"
#include "tests/fuzz/game/game.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t most);

namespace ruse::fuzz {

using Seeds = std::vector<std::string>;

void fuzz_source(std::string_view input);
void fuzz_scene(std::string_view input);
void fuzz_relink(std::string_view input);

void fuzz_bytecode(std::string_view input);
void fuzz_save(std::string_view input);
void fuzz_recording(std::string_view input);
void fuzz_link(std::string_view input);

// The seeds that are not files of the project.
Seeds source_seeds();
Seeds bytecode_seeds();
Seeds save_seeds();
Seeds recording_seeds();
Seeds link_seeds();

// For inputs that have offsets, and so are spoilt by a byte more or less.
size_t mutate_in_place(uint8_t* bytes, size_t size, size_t most, Dice dice);
// Puts in a word or a statement from elsewhere.
size_t mutate_source(uint8_t* bytes, size_t size, size_t most, Dice dice);

// Ends the process, as libFuzzer expects of a failure.
void require(bool holds, std::string_view what);

// It refuses to hold more than 64 MiB, as a game's may. What it has not got back, the leak checker finds.
ruse_allocator capped_allocator();

// Plays a few ticks, with a save, a rollback or a reload among them, and destroys every entity.
void play_briefly(Game& game);

}  // namespace ruse::fuzz
