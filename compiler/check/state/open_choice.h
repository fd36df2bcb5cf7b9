// A `choose` whose block is being checked.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "compiler/check/state/body.h"

namespace ruse::check {

// In a `choose` that takes options from a table or a loop.
inline constexpr uint32_t most_options = 256;

struct OpenChoice {
  struct Entry {
    Option* option = nullptr;
    std::vector<Use> uses;           // the locals from outside it that it reads
    bool has_weight = false;         // other than a constant 0
    std::optional<Span> early_zero;  // a `weight 0` that came before any other weight
    uint32_t source = 0;
  };
  // Within one source and one loop, lines that read the same are one option.
  struct Line {
    uint32_t source;
    std::string text;
    const OptionLoop* loop;

    auto operator<=>(const Line&) const = default;
  };

  Span block;
  Context outside;
  const Layer* layer = nullptr;  // if the options are a transition's targets
  bool is_lone_table = false;    // a table's own declaration, which may speak of options that its users offer

  std::map<Line, size_t> lines;
  // Across sources, they must name one behaviour, read the same after its name, and use no variable.
  std::multimap<std::pair<const Behaviour*, std::string>, size_t> steps;
  std::vector<Entry> entries;
  const Option* otherwise = nullptr;
  uint64_t option_count = 0;

  uint32_t source = 0;  // the `choose` itself is 0, and each use of a table has a number
  uint32_t tables_used = 0;
  OptionLoop* loop = nullptr;
  bool has_loops = false;
  std::optional<Span> unbounded_loop;            // around the line, whose turns cannot be counted
  std::unordered_set<const Variable*> changing;  // declared or assigned among the weights
};

}  // namespace ruse::check
