#include "vm/runtime/world/outbox.h"

namespace ruse::vm {

bool Outbox::prepare(uint32_t job_count) {
  if (!jobs_.reserve(job_count)) return false;
  while (jobs_.size() < job_count) jobs_.add(jobs_.allocator());
  return true;
}

void Outbox::open_to_jobs() {
  claimed_.store(0, std::memory_order_relaxed);
  for (Job& job : jobs_) {
    job.first = job.last = no_index;
    job.overflow.clear();
    job.overflow_taken = 0;
  }
}

// The position of so much room in the common mailbox, or no_index.
uint32_t Outbox::claim(uint32_t words) {
  const uint64_t room = std::min<uint64_t>(mail.capacity() / Mailbox::word, INT32_MAX);
  uint32_t position = claimed_.load(std::memory_order_relaxed);
  do {
    if (uint64_t{position} + words > room) return no_index;
  } while (!claimed_.compare_exchange_weak(position, position + words, std::memory_order_relaxed));
  return position;
}

bool Outbox::add_from_job(uint32_t job, SpinLock& lock, const Request& request, const void* payload, uint32_t size) {
  Job& own = jobs_[job];
  const uint64_t room = Letter::room_for(size);
  const uint32_t position = own.overflow.empty() ? claim(static_cast<uint32_t>(room / Mailbox::word)) : no_index;
  if (position != no_index) {
    mail.put(position, request, payload, size);
    (own.last != no_index ? mail.at(own.last).next : own.first) = position;
    own.last = position;
    return true;
  }
  if (own.overflow.bytes.size() + room > own.overflow.capacity()) {
    const Locked locked(&lock);
    if (!own.overflow.reserve_more(room)) return false;
  }
  own.overflow.add(request, payload, size);
  return true;
}

uint32_t Outbox::close_to_jobs() {
  mail.bytes.extend(size_t{claimed_.load(std::memory_order_relaxed)} * Mailbox::word);
  current_ = nullptr;
  return mail.end();
}

Letter* Outbox::head_of(Job& job) {
  if (job.first != no_index) return &mail.at(job.first);
  return job.overflow_taken < job.overflow.end() ? &job.overflow.at(job.overflow_taken) : nullptr;
}

Letter* Outbox::take_from_jobs() {
  Letter* letter = current_ != nullptr ? head_of(*current_) : nullptr;
  if (letter == nullptr || letter->request.sender >= others_start_at_) {
    letter = nullptr;
    others_start_at_ = no_mind;
    for (Job& job : jobs_) {
      Letter* head = head_of(job);
      if (head == nullptr) continue;
      if (letter == nullptr || head->request.sender < letter->request.sender) {
        current_ = &job;
        std::swap(head, letter);
      }
      if (head != nullptr) others_start_at_ = std::min(others_start_at_, head->request.sender);
    }
    if (letter == nullptr) return nullptr;
  }
  if (current_->first != no_index) {
    current_->first = letter->next;
  } else {
    current_->overflow_taken = current_->overflow.after(current_->overflow_taken);
  }
  return letter;
}

}  // namespace ruse::vm
