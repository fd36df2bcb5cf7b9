// What the machines of one output share: their names, the blackboard and the externs.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tools/relink/writing/externs.h"
#include "tools/relink/writing/names.h"

namespace ruse::relink {

enum class KeyType : uint8_t { boolean, integer, floating };

class Declarations {
 public:
  explicit Declarations(Report& report);

  // The key that a field names.
  std::string key(const Fields& fields, std::string_view field, KeyType type, Remarks& remarks);
  void note_write(const std::string& key) { written_.insert(key); }
  // A key that no machine writes is left to the game, as a sense.
  std::string keys() const;

  Report& report;
  Scope top_level;
  Externs externs{top_level, report};
  std::map<const Fsm*, std::string> machine_names;

  // The names of the variables that a state may need, which no key can take.
  static constexpr std::string_view entry_time = "entered_at";
  static constexpr std::string_view ended_count = "actions_ended";
  static constexpr std::string_view call_ended = "call_ended";

 private:
  std::map<std::string, std::map<KeyType, std::string>> keys_;
  std::vector<std::pair<std::string, std::string>> key_lines_;  // each name, and what follows it
  std::set<std::string> written_;
};

}  // namespace ruse::relink
