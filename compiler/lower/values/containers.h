// Lists and maps.
#pragma once

#include "compiler/lower/code/code.h"

namespace ruse::lower {

// This also covers the code that follows a search, so that the bytecode needs no `toll` instruction there.
inline constexpr int64_t fuel_per_index = 4;

// One of the compiler's own loops, which burn little of a script's fuel.
//
//   for index in from..to: burn; <turn(index)>
template <class Turn>
void for_each_index(Code& code, Operand from, Operand to, Turn turn) {
  const Operand index = code.variable(from);
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  code.jump_unless(code.compute(Op::less, index, to), after);
  code.burn(fuel_per_index);
  turn(index);
  code.assign(index, code.plus(index, 1));
  code.jump(head);
  code.switch_to(after);
}

Value count_of(Code& code, const Value& container);
// A list's item or a map's value, and a map's key. The index is not checked against the count.
Value item_of(Code& code, const Value& container, Operand index);
Value key_of(Code& code, const Value& map, Operand index);
Value checked_item(Code& code, const Value& list, Operand index);

Operand contains(Code& code, const Value& container, const Value& sought);
Value look_up(Code& code, const Value& map, const Value& key, const Layout& result);
// The key's value, which starts as zero if the key is new.
Value entry_for(Code& code, const Value& map, const Value& key);

// These give whether they changed it.
Operand append(Code& code, const Value& list, const Value& item);
Operand remove(Code& code, const Value& container, const Value& sought);
void remove_at(Code& code, const Value& container, Operand index);

Value pick_evenly(Code& code, const Value& list, const Layout& result);
// These take the operation for its variable and its call.
Value pick_by_weight(Code& code, const Value& list, const model::Operation& pick, const Layout& result);
Value sorted(Code& code, const Value& list, const model::Operation& sort);
// Evaluates that call for one item.
Value call_for_item(Code& code, const model::Operation& operation, const Value& item);

}  // namespace ruse::lower
