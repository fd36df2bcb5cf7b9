// Results do not depend on the thread's floating-point mode, and the game's mode is left as it was.
#include <cfenv>

#include "tests/unit/runtime/games.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace ruse::testing {
namespace {

// As unlike the default as this processor allows, for as long as this lives.
class StrangeMode {
 public:
  StrangeMode() {
    std::fegetenv(&usual_);
    std::fesetround(FE_UPWARD);
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | flushes_denormals);
#endif
  }
  StrangeMode(const StrangeMode&) = delete;
  ~StrangeMode() {
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
#ifdef __SSE2__
    EXPECT_EQ(_mm_getcsr() & (flushes_denormals | _MM_ROUND_MASK), flushes_denormals | _MM_ROUND_UP);
#endif
    std::fesetenv(&usual_);
  }

 private:
  static constexpr unsigned flushes_denormals = 0x8040;
  std::fenv_t usual_;
};

// Compiles, ticks, reloads, loads and unwinds, and tells all that came of it.
Lines play_with_denormals(const WorldDef& def) {
  const std::string script = R"(
    blackboard { threat = 1e-30; third = 1.0 / 3; tiny = 1e-38 / 7; count = 16777217 }
    action Fade { defer { print("{threat / 3} {third} {tiny} {count}") }; every 100ms { threat *= 0.3 } }
    agent A { run Fade })";
  Level level(script, def);
  const Agent agent = level.spawn();
  level.tick(20);
  const std::vector<uint8_t> save = must(level.world.save());
  const std::string patch = with_edit(with_edit(script, "every", "yield; every"), "16777217", "0.0");
  EXPECT_TRUE(level.world.reload(program_of(patch)));
  EXPECT_TRUE(level.world.load(save.data(), save.size()));
  Lines log = level.tick(2);
  log.push_back(std::to_string(level.world.hash()));
  agent.destroy();
  log.push_back(level.log.at(0));
  return log;
}

TEST(FloatMode, ChangesNoResult) {
  const Lines expected = play_with_denormals({});
  ASSERT_EQ(expected.size(), 4U);
  EXPECT_TRUE(expected[0].starts_with("0." + std::string(40, '0'))) << expected[0];
  for (const WorldDef& def : with_each_kind_of_jobs()) {
    const StrangeMode strange;
    EXPECT_EQ(play_with_denormals(def), expected);
  }
}

}  // namespace
}  // namespace ruse::testing
