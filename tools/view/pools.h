// The page's tables of things that recur. Each is stored once, and goes by its number: see page/src/data.ts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "tools/why/decision.h"

namespace ruse::tools {

// Adds an item to a list of JSON, which is kept without its brackets.
inline void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ',';
  list += item;
}

class Pool {
 public:
  uint32_t add(std::string json);
  const std::string& list() const { return list_; }

 private:
  std::unordered_map<std::string, uint32_t> numbers_;
  std::string list_;
};

struct Pools {
  uint32_t string(std::string_view text);
  // -1 for none.
  int64_t decision(const SharedDecision& decision);
  uint32_t shape(const Frame& frame);
  static uint64_t place(Place place) { return uint64_t{place.file} << 24 | place.line; }

  Pool strings, reasons, options, decisions, shapes, waits;

 private:
  std::string reason_list(const std::vector<Reason>& list);
};

}  // namespace ruse::tools
