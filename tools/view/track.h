// A value through time, which keeps at most so many changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ruse::tools {

// Once it is full, it keeps only the last change in every 2 steps, then in every 4, and so on. A change that stands
// alone keeps its exact step.
template <class Value>
class Track {
 public:
  struct Change {
    uint32_t step;
    Value value;
  };

  void note_change(uint32_t step) {
    changed_in_ = step;
    is_dirty_ = true;
  }

  // After every step. `read` gives the value, and is called only for a change that is kept.
  template <class Read>
  void settle(uint32_t step, bool is_last, size_t most, const Read& read) {
    if (!is_dirty_ || (!is_last && !changes_.empty() && (step + 1) % stride_ != 0)) return;
    is_dirty_ = false;
    if (Value value = read(); changes_.empty() || value != changes_.back().value)
      changes_.push_back({changed_in_, std::move(value)});
    while (changes_.size() > most) thin();
  }

  const std::vector<Change>& changes() const { return changes_; }
  uint32_t stride() const { return stride_; }

 private:
  void thin() {
    stride_ *= 2;
    std::vector<Change> kept;
    for (Change& change : changes_) {
      if (kept.size() > 1 && kept.back().step / stride_ == change.step / stride_) kept.pop_back();
      kept.push_back(std::move(change));
    }
    changes_ = std::move(kept);
  }

  std::vector<Change> changes_;
  uint32_t stride_ = 1;
  uint32_t changed_in_ = 0;
  bool is_dirty_ = false;
};

}  // namespace ruse::tools
