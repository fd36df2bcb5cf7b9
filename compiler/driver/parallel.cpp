#include "compiler/driver/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <thread>
#include <vector>

#include "vm/core/float_mode.h"

namespace ruse::driver {

void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> next = 0;
  const auto take_work = [&] {
    const vm::DefaultFloatMode float_mode;
    for (size_t number = next++; number < count; number = next++) {
      try {
        work(number);
      } catch (...) {
        failures[number] = std::current_exception();
        // All that come before it have been taken already.
        next = count;
      }
    }
  };
  std::vector<std::future<void>> helpers;
  const size_t threads = std::min<size_t>(count, std::thread::hardware_concurrency());
  // With this policy, a thread that cannot be started is no error.
  while (helpers.size() + 1 < threads)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_work));
  take_work();
  for (std::future<void>& helper : helpers) helper.get();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace ruse::driver
