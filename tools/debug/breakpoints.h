// Breakpoints of every kind. They hold names, and are bound to rows again for each program that the twin runs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/evaluator.h"

namespace ruse::tools {

// Why the debugger stops.
struct Stop {
  std::string reason;  // one of the protocol's words
  std::string description;
  ruse_entity agent = RUSE_NO_ENTITY;
  int breakpoint = 0;
};

struct Breakpoint {
  enum class Kind : uint8_t { line, name, key };

  Kind kind{};
  std::string subject;  // a file, as the editor names it; a behaviour, a state or an event; or a key's full name
  uint32_t line = 0;
  ruse_entity agent = RUSE_NO_ENTITY;  // whose key it is
  std::string condition;               // "rage > 3", "agent Wolf 2" or "agent Wolf if rage > 3"
  int id = 0;

  // As it is bound.
  std::string problem;
  uint32_t bound_line = 0;
  std::optional<uint32_t> key;
  std::optional<std::vector<uint8_t>> value;  // of the key, when it was last looked at
};

class Breakpoints {
 public:
  // Gives the name that the twin's tables have for one of the editor's files, or nothing.
  using FileNamer = std::function<std::string(const std::string&)>;

  // Puts these in the place of all of their kind, or for lines, of those in that file. Gives their ids.
  std::vector<int> replace(Breakpoint::Kind kind, const std::string& file, std::vector<Breakpoint> breakpoints);
  const std::map<int, Breakpoint>& all() const { return all_; }
  void bind(Twin& twin, const FileNamer& name_of);

  // It must see every moment, to notice a key's change. Without `wants_stop`, that is all it does.
  std::optional<Stop> check(Twin& twin, Evaluator& evaluator, bool wants_stop);

  bool stops_on_faults = true;

 private:
  void bind_line(const Tables& tables, Breakpoint& breakpoint, const std::string& file);
  void bind_name(const Tables& tables, Breakpoint& breakpoint);
  std::optional<Stop> check_keys(Twin& twin, Evaluator& evaluator, bool wants_stop);

  std::map<int, Breakpoint> all_;
  int last_id_ = 0;
  // The ids, by the rows that they are bound to.
  std::multimap<uint32_t, int> by_position_, by_node_, by_event_;
  std::vector<int> on_keys_;
};

}  // namespace ruse::tools
