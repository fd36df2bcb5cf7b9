// The options that the loops in a `choose` offer.
//
// Each turn that a loop can take has its own number in the draw, and so the weights lie in an array:
//
//   weights = [0, ...]
//   for x in xs: turn += 1; weights[number(turn)] = ...; copies[turn] = x
//   drawn = the number of the option that is drawn; go to the code of its line
//   line: x = copies[turn(drawn)]; run the step
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

bool has_loops(const model::Choose& choose);

class LoopOptions {
 public:
  LoopOptions(Code& code, const model::Choose& choose, uint32_t first_row);

  void begin_loop(const model::OptionLoop& loop);
  void begin_turn(const model::OptionLoop& loop);
  // Returns the distance: the number of this turn's option, less that of the first turn's.
  Operand offer(const model::Option& option, Operand weight);
  // Writes `write(distance)` in a loop over the option's turns.
  void for_each_turn(const model::Option& option, const std::function<void(Operand)>& write);
  Value weight(const model::Option& option, Operand distance);

  // Gives the number of the option that is drawn, or -1. The weights of options outside loops must be stored already.
  Operand draw();
  // Every weight, and the roll after them if `with_roll`, as one record for a trace point.
  Value record(bool with_roll);
  // Declares the option's copied variables anew, as they were in the turn that was drawn.
  void recall(const model::Option& option);

 private:
  Value weight_at(Operand number);
  void trace_offer(const model::Option& option, Operand distance);
  void draw_highest();
  void draw_by_roll();

  Code& code_;
  const model::Choose& choose_;
  uint32_t first_row_;
  Value weights_;
  Operand drawn_;
  std::unordered_map<const model::OptionLoop*, Operand> turns_;
  std::unordered_map<const model::Option*, Value> copies_;  // a list of records, by turn
};

}  // namespace ruse::lower
