// The page's tables of things that recur. Each is stored once, and goes by its number: see page/src/data.ts.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "tools/common/json.h"
#include "tools/why/decision.h"

namespace ruse::tools {

template <class Item>
class Pool {
 public:
  uint32_t add(Item item) { return numbers_.try_emplace(std::move(item), numbers_.size()).first->second; }

  // In the order of their numbers.
  std::vector<Item> items() const {
    std::vector<Item> items(numbers_.size());
    for (const auto& [item, number] : numbers_) items[number] = item;
    return items;
  }

 private:
  std::map<Item, uint32_t> numbers_;
};

struct Pools {
  using Numbers = std::vector<uint32_t>;

  uint32_t string(std::string_view text) { return strings.add(std::string(text)); }
  // -1 for none.
  int64_t decision(const SharedDecision& decision);
  uint32_t shape(const Frame& frame);
  static uint64_t place(Place place) { return uint64_t{place.file} << 24 | place.line; }

  Pool<std::string> strings;
  Pool<std::tuple<int, uint32_t, uint32_t, uint64_t, int64_t>> reasons;
  Pool<std::tuple<uint32_t, Json, Json, int, Numbers>> options;
  Pool<std::tuple<int, uint32_t, uint64_t, Numbers, Numbers, Json>> decisions;
  Pool<std::tuple<int, uint32_t, uint32_t, uint64_t, uint64_t, int>> shapes;
  Pool<std::vector<uint64_t>> waits;

 private:
  Numbers reason_list(const std::vector<Reason>& list);
};

}  // namespace ruse::tools
