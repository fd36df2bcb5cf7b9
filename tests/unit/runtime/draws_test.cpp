// Options that start one behaviour share their code, but only in a build without tests or trace points.
#include <algorithm>

#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

// With a limit on each, the options keep code of their own.
Lines strikes_with(const std::string& limit) {
  Level level(R"(
    action Strike(word: string, power: float, length: time, lands: bool, same: int) {
      print("{word} {power} {length} {lands} {same} at {now}")
      wait length
      require lands
    }
    action Pause { print("pause"); wait 100ms }
    action Main {
      loop {
        try {
          choose {
            weight 2: Pause
            weight 3: Strike("jab", 0.5, 100ms, true, 7))" +
              limit + R"(
            weight 0: Strike("never", 9, 100ms, true, 7))" +
              limit + R"(
            weight 1: { print("taunt"); yield }
            weight 3: Strike("hook", -2, 300ms, false, 7))" +
              limit + R"(
          }
          print("landed")
        }
      }
    }
    agent A { run Main })");
  level.spawn();
  return level.tick(200);
}

TEST(Draws, OptionsThatShareTheirCodeKeepTheirOwnArguments) {
  const Lines shared = strikes_with("");
  EXPECT_EQ(shared, strikes_with(" within 100s"));
  for (const char* start : {"jab 0.5 0.1s true 7", "hook -2.0 0.3s false 7", "pause", "taunt"}) {
    EXPECT_TRUE(std::ranges::any_of(shared, [&](const std::string& line) { return line.starts_with(start); })) << start;
  }
}

}  // namespace
}  // namespace ruse::testing
