// What goals, controllers, machines and states share: `var`, `enter`, `update`, `exit` and `on`.
#pragma once

#include <optional>
#include <vector>

#include "compiler/lower/bodies/statements.h"

namespace ruse::lower {

// A period or a delay that is worked out once, when its owner starts.
class Period {
 public:
  Period(Frame& frame, Node& owner, const model::Expression* length, int64_t otherwise = 0);

  void start(Code& code) const;
  // The initial value of the clause's deadline, for a patch that adds the clause.
  [[nodiscard]] InitialValue first_deadline(Unit& unit) const;
  // Labels its field, if it has one.
  void label(Frame& frame, uint32_t label) const;
  Operand length(Code& code) const { return code.scalar(value_); }

 private:
  const model::Expression* length_;
  Value value_;
};

class MemberWriter {
 public:
  // Gives the node its variables. Its code may use them from here on.
  MemberWriter(Frame& frame, Node& node, const model::Members& members);

  // Call this where the node starts, before anything that can fault. It leaves a placeholder that `finish` fills.
  void begin(Code& code);
  void enter(Code& code, const ExitWriter& write_exit);
  [[nodiscard]] size_t update_count() const { return updates_.size(); }
  void update(Code& code, size_t number, const ExitWriter& write_exit);
  void handle(const EventFunction& function, const model::Clause& handler, const ExitWriter& write_exit);
  // Also builds the node's `abort`.
  Code& finish();

 private:
  struct Clock {
    std::optional<Period> period;
    Address beat;                     // when it is next due
    std::optional<Address> last_run;  // if `dt` is read
  };

  void write_enter(Code& code, const ExitWriter& write_exit);

  Frame& frame_;
  Node& node_;
  const model::Members& members_;
  std::vector<Clock> updates_;
  Code* starter_ = nullptr;
  BlockId beginning_ = 0;
};

// The `succeed` and `fail` of a behaviour's own handlers.
void end_behaviour(Code& code, Node& node, Exit exit);
// Ends the behaviour if one of its parts has returned `end_success` or `end_failure`.
void propagate_end(Code& code, Node& node, Operand status);

}  // namespace ruse::lower
