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

  // A ruse_parallel_for_fn. This thread takes the even jobs, and the other's part of the checksum.
  static void parallel_for(void* user, uint32_t count, ruse_job_fn job, void* data) {
    SecondThread& second = *static_cast<SecondThread*>(user);
    second.batch_ = {count, job, data};
    second.busy_ = true;
    second.run_every_other(0);
    while (second.busy_) std::this_thread::yield();
    checksum += second.checksum_;
  }

 private:
  struct Batch {
    uint32_t count;
    ruse_job_fn job;
    void* data;
  };

  void run_every_other(uint32_t first) const {
    for (uint32_t index = first; index < batch_.count; index += 2) batch_.job(batch_.data, index);
  }

  void serve() {
    for (; !is_stopping_; std::this_thread::yield()) {
      if (!busy_) continue;
      run_every_other(1);
      checksum_ = std::exchange(checksum, 0);
      busy_ = false;
    }
  }

  Batch batch_{};
  uint64_t checksum_ = 0;
  std::atomic<bool> busy_ = false, is_stopping_ = false;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace ruse::bench
