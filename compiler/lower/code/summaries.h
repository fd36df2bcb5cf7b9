// A summary of what each finished function refers to, so that whole-program analyses need not read its code again.
#pragma once

#include <cassert>
#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"

namespace ruse::lower {

struct Reference {
  enum class Kind : uint8_t {
    callee,
    key,
    assigned_key,
    watched_key,
    lane,
    external,
    spawn,
    destroy,
    callee_scratch,  // the offset at which the scratch of its callees starts
    mark,            // it has annotations that `finish_code` must erase; the row is 0
  };
  Kind kind{};
  uint32_t row = 0;

  auto operator<=>(const Reference&) const = default;
};

class FunctionSummaries {
 public:
  // The code does not show which keys its conditions watch. Call this for each, before the function is finished.
  void note_watched(uint32_t index, uint32_t key) { watched_.emplace(index, key); }
  void note(uint32_t index, const ir::Function& function);

  // Sorted, without duplicates.
  [[nodiscard]] std::span<const Reference> of(uint32_t function) const {
    assert(function < ranges_.size() && "the function is finished");
    return std::span(references_).subspan(ranges_[function].first, ranges_[function].count);
  }
  // The row of its first reference of that kind, or vm::no_index.
  [[nodiscard]] uint32_t first_of(uint32_t function, Reference::Kind kind) const;
  [[nodiscard]] ir::Graph calls() const;

 private:
  std::vector<vm::Range> ranges_;  // by function
  std::vector<Reference> references_;
  std::multimap<uint32_t, uint32_t> watched_;  // keys, by function
};

}  // namespace ruse::lower
