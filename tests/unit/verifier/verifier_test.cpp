#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>

#include "compiler/bytecode/open.h"
#include "compiler/driver/files.h"
#include "compiler/driver/program.h"
#include "tests/fuzz/game/game.h"
#include "tests/unit/verifier/forgery.h"
#include "vm/format/checksum.h"

namespace ruse::tests {
namespace {

std::string contents(const std::string& path) {
  std::string error;
  std::optional<std::string> bytes = driver::read_file(path, error);
  if (!bytes) throw std::runtime_error(error);
  return *bytes;
}

// "the bytecode is invalid: node 3, at byte 8: no such kind" becomes "node: no such kind".
std::string without_numbers(std::string verdict) {
  verdict.erase(0, std::strlen("the bytecode is invalid: "));
  const size_t colon = verdict.find(':');
  const size_t number = verdict.find_first_of("0123456789");
  return colon == std::string::npos ? verdict : verdict.erase(number - 1, colon - number + 1);
}

// A breach with no rule is the largest or the nearest case that must still be accepted.
TEST(Verifier, RefusesEachBreachByItsRule) {
  ASSERT_EQ(Forgery().verdict(), "");
  for (const auto* breaches : {&breaches_of_tables, &breaches_of_code}) {
    for (const Breach& breach : *breaches) {
      Forgery forgery;
      breach.commit(forgery);
      EXPECT_EQ(without_numbers(forgery.verdict()), breach.rule) << "breach " << &breach - breaches->data();
    }
  }
}

TEST(Verifier, HasNoRuleWithoutABreach) {
  std::map<std::string, int> untested;
  for (const auto& file : std::filesystem::directory_iterator(RUSE_SOURCE_DIR "/vm/format/verifier")) {
    if (file.path().extension() != ".cpp") continue;
    const std::string text = contents(file.path().string());
    for (const char* opening : {"RUSE_REQUIRE(", "v.refuse("}) {
      for (size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
        const size_t start = text.find('"', at) + 1;
        at = text.find('"', start);
        ++untested[text.substr(start, at - start)];
      }
    }
  }
  ASSERT_GT(untested.size(), 100U);
  for (const auto* breaches : {&breaches_of_tables, &breaches_of_code}) {
    for (const Breach& breach : *breaches) {
      const char* colon = std::strchr(breach.rule, ':');
      --untested[colon != nullptr ? colon + 2 : breach.rule];
    }
  }
  for (const auto& [rule, count] : untested) EXPECT_LE(count, 0) << rule;
}

TEST(Image, IsRefusedIfCutShortOrChangedAnywhere) {
  std::vector<uint8_t> bytes = sound_image();
  for (size_t at = 0; at < bytes.size(); at += at < 200 ? 1 : 61) {
    ASSERT_NE(bytecode::open({bytes.data(), at}).error, "") << at;
    bytes[at] ^= 1;
    ASSERT_NE(bytecode::open(bytes).error, "") << at;
    bytes[at] ^= 1;
  }
}

TEST(Image, SaysWhatIsWrongWithItsHeader) {
  const auto verdict_with = [](auto change) {
    std::vector<uint8_t> bytes = sound_image();
    auto& header = *reinterpret_cast<vm::ImageHeader*>(bytes.data());
    change(header);
    header.checksum = vm::checksum(&bytes[vm::checksum_start], bytes.size() - vm::checksum_start);
    return bytecode::open(bytes).error;
  };
  EXPECT_EQ(verdict_with([](auto& header) { header.magic = 1; }), "this is not Ruse bytecode");
  EXPECT_EQ(verdict_with([](auto& header) { header.version = 99; }),
            "the bytecode is of format version 99, but this runtime reads up to " + std::to_string(vm::image_version));
  for (const int32_t more_rows : {1, INT32_MAX}) {
    const auto add_scenes = [&](vm::ImageHeader& header) {
      auto* counts = reinterpret_cast<uint32_t*>(reinterpret_cast<uint8_t*>(&header) + vm::row_counts_start);
      counts[static_cast<size_t>(vm::Table::scenes)] += more_rows;
    };
    EXPECT_EQ(verdict_with(add_scenes), "the bytecode's tables do not add up to its size");
  }
}

// With RUSE_WRITE_SAMPLES set, this first writes the sample of the present version, and what it does.
TEST(Samples, OfEachVersionOfBytecodeStillRun) {
  const auto path_of = [](uint32_t version) {
    return RUSE_SOURCE_DIR "/tests/unit/verifier/samples/version" + std::to_string(version);
  };
  const auto play = [](const std::string& bytes) {
    std::string error;
    const auto program = driver::load_bytecode({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}, error);
    if (!program) return error;
    fuzz::Game game(program.get(), {});
    game.populate();
    for (int tick = 0; tick < 25; ++tick) game.play_tick();
    game.finish();
    return game.trace();
  };
  if (std::getenv("RUSE_WRITE_SAMPLES") != nullptr) {
    const std::string bytes(sound_image().begin(), sound_image().end());
    std::string error;
    ASSERT_TRUE(driver::write_file(path_of(vm::image_version) + ".rbc", bytes, error)) << error;
    ASSERT_TRUE(driver::write_file(path_of(vm::image_version) + ".trace", play(bytes), error)) << error;
  }
  for (uint32_t version = 1; version <= vm::image_version; ++version) {
    const std::string expected = contents(path_of(version) + ".trace");
    EXPECT_NE(expected.find("end of Swing"), std::string::npos);
    EXPECT_EQ(play(contents(path_of(version) + ".rbc")), expected);
  }
}

}  // namespace
}  // namespace ruse::tests
