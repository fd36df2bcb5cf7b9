// The smallest job system: this thread and one more.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <utility>

#include "bench/game/game.h"
#include "ruse.h"

namespace ruse::bench {

// Both threads spin between jobs, as a game's do within a frame.
class SecondThread {
 public:
  // Not a std::jthread, which libc++ 19 lacks.
  ~SecondThread() {
    is_stopping_ = true;
    thread_.join();
  }

  // With many more jobs than threads, neither waits long for the other.
  static constexpr uint32_t job_count = 16;

  // A ruse_parallel_for_fn. This thread takes jobs from the first upward, and the other from the last downward, so most
  // agents stay in one core's cache. This one also takes the other's part of the checksum.
  static void parallel_for(void* user, uint32_t count, ruse_job_fn job, void* data) {
    SecondThread& second = *static_cast<SecondThread*>(user);
    second.batch_ = {count, job, data};
    second.claimed_ = 0;
    second.busy_ = true;
    for (uint32_t index = 0; second.claim(); ++index) job(data, index);
    while (second.busy_) std::this_thread::yield();
    checksum += second.checksum_;
  }

 private:
  struct Batch {
    uint32_t count;
    ruse_job_fn job;
    void* data;
  };

  bool claim() { return claimed_++ < batch_.count; }

  void serve() {
    for (; !is_stopping_; std::this_thread::yield()) {
      if (!busy_) continue;
      for (uint32_t end = batch_.count; claim(); --end) batch_.job(batch_.data, end - 1);
      checksum_ = std::exchange(checksum, 0);
      busy_ = false;
    }
  }

  Batch batch_{};
  uint64_t checksum_ = 0;
  std::atomic<uint32_t> claimed_ = 0;
  std::atomic<bool> busy_ = false, is_stopping_ = false;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace ruse::bench
