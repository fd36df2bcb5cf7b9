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
  const uint64_t room = Envelope::room_for(size);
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

Envelope* Outbox::head_of(Job& job) {
  if (job.first != no_index) return &mail.at(job.first);
  return job.overflow_taken < job.overflow.end() ? &job.overflow.at(job.overflow_taken) : nullptr;
}

Envelope* Outbox::take_from_jobs() {
  Envelope* envelope = current_ != nullptr ? head_of(*current_) : nullptr;
  if (envelope == nullptr || envelope->request.sender >= others_start_at_) {
    envelope = nullptr;
    others_start_at_ = no_mind;
    for (Job& job : jobs_) {
      Envelope* head = head_of(job);
      if (head == nullptr) continue;
      if (envelope == nullptr || head->request.sender < envelope->request.sender) {
        current_ = &job;
        std::swap(head, envelope);
      }
      if (head != nullptr) others_start_at_ = std::min(others_start_at_, head->request.sender);
    }
    if (envelope == nullptr) return nullptr;
  }
  if (current_->first != no_index) {
    current_->first = envelope->next;
  } else {
    current_->overflow_taken = current_->overflow.after(current_->overflow_taken);
  }
  return envelope;
}

}  // namespace ruse::vm
