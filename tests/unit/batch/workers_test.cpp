#include "tools/batch/workers.h"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

namespace ruse::tools {
namespace {

auto numbers_below(int end) {
  return [end, next = std::make_shared<int>(0)] { return *next < end ? std::optional((*next)++) : std::nullopt; };
}

TEST(Workers, ResultsComeInOrderThoughALaterJobEndsFirst) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "it needs two cores";
  std::atomic<bool> has_later_ended = false;
  bool was_overtaken = false;
  const auto work = [&](int job) {
    for (int wait = 0; job == 0 && !(was_overtaken = has_later_ended) && wait < 30'000; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (job == 2) has_later_ended = true;
    return job;
  };
  std::vector<int> taken;
  work_in_order(2, numbers_below(2000), work, [&](int result) {
    taken.push_back(result);
    return true;
  });
  std::vector<int> all(2000);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_TRUE(was_overtaken);
  EXPECT_EQ(taken, all);
}

TEST(Workers, AStopOrAFailureEndsEveryThread) {
  int last = 0;
  const auto take = [&](int result) { return (last = result) < 10; };
  work_in_order(4, numbers_below(INT32_MAX), [](int job) { return job; }, take);
  EXPECT_EQ(last, 10);
  const auto fail = [](int job) { return job == 3 ? throw std::runtime_error("no") : job; };
  EXPECT_THROW(work_in_order(4, numbers_below(INT32_MAX), fail, take), std::runtime_error);
}

}  // namespace
}  // namespace ruse::tools
