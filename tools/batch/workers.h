// Jobs on all cores, whose results are taken in the order of the jobs, so that no output depends on timing.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "compiler/driver/parallel.h"

namespace ruse::tools {

// `next` gives each job, and then nothing. `work` turns a job into a result, on up to `threads` threads at once.
// `take` gets the results, and returns false to stop. Calls of `next` and `take` never overlap.
template <class Next, class Work, class Take>
void work_in_order(size_t threads, const Next& next, const Work& work, const Take& take) {
  // So that one slow job does not make the results after it fill the memory.
  const size_t most_waiting = 256 * threads;
  std::deque<std::optional<decltype(work(*next()))>> waiting;
  std::mutex mutex;
  std::condition_variable changed;
  bool is_stopped = false;

  const auto take_jobs = [&](std::unique_lock<std::mutex>& lock) {
    while (true) {
      changed.wait(lock, [&] { return is_stopped || waiting.size() < most_waiting; });
      const auto job = is_stopped ? std::nullopt : next();
      if (!job) return;
      // A deque leaves its items in place as it grows and shrinks at its ends.
      auto& slot = waiting.emplace_back();
      lock.unlock();
      auto result = work(*job);
      lock.lock();
      slot = std::move(result);
      for (; !is_stopped && !waiting.empty() && waiting.front(); waiting.pop_front())
        is_stopped = !take(*waiting.front());
      changed.notify_all();
    }
  };
  driver::for_each_in_parallel(threads, [&](size_t /*thread*/) {
    std::unique_lock lock(mutex);
    try {
      take_jobs(lock);
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      is_stopped = true;
      changed.notify_all();
      throw;
    }
  });
}

}  // namespace ruse::tools
