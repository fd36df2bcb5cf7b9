// What agents and callbacks have asked for, until the tick or the call that ran them is over.
#pragma once

#include "vm/runtime/base/spin_lock.h"
#include "vm/runtime/state/mailbox.h"

namespace ruse::vm {

// It grows as needed. Jobs claim room in the common mailbox without a lock, and since that cannot move while they run,
// each has a mailbox of its own for when the common one is full.
class Outbox {
 public:
  Outbox(const ruse_allocator& allocator, uint32_t event_size) : mail(allocator, event_size), jobs_(allocator) {}
  [[nodiscard]] bool prepare(uint32_t job_count);

  // False if there is no memory.
  [[nodiscard]] bool add(const Request& request, const void* payload, uint32_t size) {
    if (!mail.reserve_more(Envelope::room_for(size))) return false;
    mail.add(request, payload, size);
    return true;
  }

  // The next three are for a tick with jobs, in this order. The outbox starts empty.
  void open_to_jobs();
  // The lock is held while the allocator is called.
  [[nodiscard]] bool add_from_job(uint32_t job, SpinLock& lock, const Request& request, const void* payload,
                                  uint32_t size);
  // Gives the position in `mail` from which envelopes are not the jobs'.
  uint32_t close_to_jobs();

  // The jobs' envelopes one by one, in the order in which their senders tick; null past the last. An envelope is valid
  // until the next is taken or added.
  Envelope* take_from_jobs();

  Mailbox mail;

 private:
  // A job visits its agents in tick order, so its envelopes are sorted: first a list in `mail`, and then its overflow.
  struct Job {
    explicit Job(const ruse_allocator& allocator) : overflow(allocator, 0) {}

    uint32_t first = no_index, last = no_index;
    Mailbox overflow;
    uint32_t overflow_taken = 0;
    uint8_t gap[64] = {};  // keeps the next job out of this one's cache line
  };

  [[nodiscard]] uint32_t claim(uint32_t words);
  [[nodiscard]] Envelope* head_of(Job& job);

  Array<Job> jobs_;
  std::atomic<uint32_t> claimed_ = 0;  // words of `mail`
  // Envelopes are taken from this job until their sender is no earlier than the first of any other job.
  Job* current_ = nullptr;
  Place others_start_at_ = 0;
};

}  // namespace ruse::vm
