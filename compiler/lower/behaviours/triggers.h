// What a clause remembers from tick to tick: an event that is `held`, or since when a condition has been true.
#pragma once

#include <optional>
#include <vector>

#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The latest event that has come for the clause during a `commit`, as the values of its pattern's variables.
class HeldEvent {
 public:
  HeldEvent(Frame& frame, Node& owner, const model::Clause& clause);

  const model::Clause& clause;

  void start(Code& code) const;
  void forget(Code& code) const { code.store(Width::u8, is_kept_, ir::i32(0)); }
  // The pattern has just been matched.
  void keep(Code& code) const;
  Operand is_waiting(Code& code) const;
  // Requires that an event is kept. It drops one that is too old, or that names an entity that is gone.
  void require(Code& code, BlockId otherwise) const;
  // The numbers are the arguments of the trace point.
  enum class Loss : uint8_t { too_old = 1, entity_gone, not_taken };
  void drop(Code& code, Loss why = Loss::not_taken) const;
  // Declares the pattern's variables, as matching it would.
  void recall(Code& code) const;

 private:
  model::Variables variables_;
  std::vector<Value> values_;
  Address is_kept_;
  std::optional<Address> deadline_;
};

// `when c for 2s`
class LastingCondition {
 public:
  LastingCondition(Frame& frame, Node& owner, const model::Clause& clause);

  void start(Code& code) const { code.store(Width::u8, is_true_, ir::i32(0)); }
  // Tests the condition. This must run in every visit, whatever the other clauses do.
  void update(Code& code) const;
  // Requires that the condition has been true for long enough.
  void require(Code& code, BlockId otherwise) const;

 private:
  const model::Clause& clause_;
  Address is_true_, deadline_;
};

}  // namespace ruse::lower
