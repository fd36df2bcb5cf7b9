// The runtime has no threads of its own, and so no mutex. Jobs hold this lock rarely, and for a few instructions.
#pragma once

#include <atomic>

namespace ruse::vm {

using SpinLock = std::atomic<bool>;

// Holds the lock for as long as this lives. Null stands for no lock, when no other thread is running.
class Locked {
 public:
  explicit Locked(SpinLock* lock) : lock_(lock) {
    while (lock_ != nullptr && lock_->exchange(true, std::memory_order_acquire)) {
      while (lock_->load(std::memory_order_relaxed)) {
      }
    }
  }
  Locked(const Locked&) = delete;
  ~Locked() {
    if (lock_ != nullptr) lock_->store(false, std::memory_order_release);
  }

 private:
  SpinLock* lock_;
};

}  // namespace ruse::vm
