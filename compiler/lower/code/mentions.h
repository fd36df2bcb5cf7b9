// What each finished function names, so that questions about the whole program need not read its code again.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"

namespace ruse::lower {

struct Mention {
  enum class Kind : uint8_t {
    callee,
    key,
    assigned_key,
    watched_key,
    lane,
    external,
    spawn,
    destroy,
    window,  // where the scratch of its callees starts
    mark,    // something that lowering has left in the code for itself, with the row 0
  };
  Kind kind{};
  uint32_t row = 0;

  auto operator<=>(const Mention&) const = default;
};

class Mentions {
 public:
  // That a condition reads a key leaves no mark in the code, so it is told apart, before the function is finished.
  void note_watched(uint32_t index, uint32_t key) { watched_.emplace(index, key); }
  void note(uint32_t index, const ir::Function& function);

  // In order, and each once.
  [[nodiscard]] std::span<const Mention> of(uint32_t function) const {
    return std::span(mentions_).subspan(ranges_[function].first, ranges_[function].count);
  }
  // The row of its first mention of that kind, or vm::no_index.
  [[nodiscard]] uint32_t first_of(uint32_t function, Mention::Kind kind) const;
  [[nodiscard]] ir::Graph calls() const;

 private:
  std::vector<vm::Range> ranges_;  // by function
  std::vector<Mention> mentions_;
  std::multimap<uint32_t, uint32_t> watched_;  // keys, by function
};

}  // namespace ruse::lower
