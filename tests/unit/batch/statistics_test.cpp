#include "tools/batch/statistics.h"

#include <gmock/gmock.h>

namespace ruse::tools {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

TEST(Statistics, AWinRateHasWilsonsInterval) {
  const Estimate some = estimate_rate(81, 263);
  EXPECT_NEAR(some.low, 0.2553, 1e-4);
  EXPECT_NEAR(some.high, 0.3662, 1e-4);
  EXPECT_NEAR(some.margin(), 0.3662 - 81.0 / 263, 1e-4);
  const Estimate none = estimate_rate(0, 20);
  EXPECT_EQ(none.low, 0);
  EXPECT_NEAR(none.high, 0.1611, 1e-4);
  EXPECT_NEAR(estimate_rate(20, 20).margin(), 0.1611, 1e-4);
  EXPECT_EQ(estimate_rate(0, 0).margin(), 1);
}

TEST(Statistics, ThePairedTestIsExact) {
  EXPECT_EQ(paired_p_value(0, 0), 1);
  EXPECT_EQ(paired_p_value(7, 7), 1);
  EXPECT_NEAR(paired_p_value(5, 0), 2.0 / 32, 1e-12);
  EXPECT_NEAR(paired_p_value(2, 8), 2.0 * (1 + 10 + 45) / 1024, 1e-12);
  // Two standard deviations, where 2^n is far beyond a double.
  EXPECT_NEAR(paired_p_value(501'000, 499'000), 0.0456, 1e-4);
}

TEST(Statistics, AChangeIsNeverCertainToBeNone) {
  const Estimate change = estimate_change(0, 0, 98);
  EXPECT_EQ(change.value, 0);
  EXPECT_NEAR(change.high, 1.96 * 0.014142, 1e-5);
  EXPECT_EQ(change.low, -change.high);
}

TEST(Statistics, ManyTestsNeedStrongerEvidence) {
  EXPECT_THAT(adjust_p_values({0.04, 0.01, 0.03, 0.9}),
              Pointwise(DoubleNear(1e-12), std::vector{0.09, 0.04, 0.09, 0.9}));
}

}  // namespace
}  // namespace ruse::tools
