// Names for the output. Whatever a file holds, each is one word that means nothing else.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace ruse::relink {

// Keeps a name that Ruse allows, and otherwise makes one like it. It is empty if there is nothing to make it from.
std::string plain_name(std::string_view text);
// `ba0001_main` as `Ba0001Main`
std::string pascal_case(std::string_view text);
// `waitTimeSeconds_` as `wait_time_seconds`
std::string snake_case(std::string_view text);

class Scope {
 public:
  // The name, with a suffix if it is taken or is one of the language's own; `fallback` stands for an empty one.
  std::string claim(const std::string& name, std::string_view fallback);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_suffix_;
};

// Finds a name by its hash.
class NameList {
 public:
  NameList() = default;
  // One name a line.
  explicit NameList(std::string_view lines);

  // Empty if there is none.
  std::string_view find(uint64_t hash) const;

 private:
  std::map<uint32_t, std::string_view> by_hash_;
};

}  // namespace ruse::relink
