// Expressions, conditions and assignments.
#pragma once

#include <optional>
#include <vector>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

// A scalar comes in an operand. Anything else may be the very memory of a variable or key, so use it before that
// changes.
Value evaluate(Code& code, const model::Expression& expression);
inline Operand evaluate_scalar(Code& code, const model::Expression& expression) {
  return evaluate(code, expression).operand;
}
// The same, but a scalar may be left in memory.
Value locate(Code& code, const model::Expression& expression);
// `place` must be fresh: the expression cannot read it.
void evaluate_into(Code& code, const model::Expression& expression, const Value& place);
// Evaluates them in order. It copies any value that a later expression might change.
std::vector<Value> evaluate_all(Code& code, const std::vector<const model::Expression*>& expressions);
// Evaluates them as they are written, and returns them in the order of the parameters.
std::vector<Value> evaluate_arguments(Code& code, const model::Arguments& arguments);

Value convert(Code& code, const Value& value, const Layout& to);
Operand is_present(Code& code, const Value& optional);
Value contents_of(const Value& optional);

Value key_place(Code& code, const model::Key* key);
Value timer_place(Code& code, const model::Timer* timer);
Operand is_cooling(Code& code, const model::Behaviour& behaviour);
// The opposite, of a behaviour that has a cooldown.
Operand is_ready(Code& code, const model::Behaviour& behaviour);

Value arithmetic(Code& code, model::Operator op, const Value& a, const Value& b);
Value mathematics(Code& code, model::Operator op, const std::vector<Value>& operands, const Layout& result);
Value calculate(Code& code, const model::Formula& formula, const std::vector<Value>& operands, const Layout& result);
Operand are_equal(Code& code, const Value& a, const Value& b);
bool is_comparison(model::Operator op);
std::vector<Value> evaluate_compared(Code& code, const model::Operation& comparison);
Operand compare(Code& code, model::Operator op, const Value& a, const Value& b);

void assign(Code& code, const model::Assign& assignment);
// `add`, `include`, `remove`, `clear` and `sort`.
Value change_container(Code& code, const model::Operation& operation);

Value call_function(Code& code, const model::Function& function, const std::vector<Value>& arguments);
// The callee's side of a call: its parameters, and a spare register for the depth of calls.
std::vector<Value> receive_arguments(Code& code, const model::Function& function);
void return_value(Code& code, const Value& value);

// For which result of a condition the agent keeps waiting. It is woken when that result may have changed.
enum class Waits : uint8_t { never, while_false, while_true, either_way };
void branch_on(Code& code, const model::Expression& test, BlockId yes, BlockId no, Waits waits = Waits::never);
// Falls through if the condition holds, with its variable bound.
void require(Code& code, const model::Condition& condition, BlockId otherwise, Waits waits = Waits::never);
// How its `tested` trace point reads. This leaves out the part after the `and` of a `let`.
std::string text_of_test(const Code& code, const model::Condition& condition);
struct Case {
  int32_t value;
  BlockId block;
};
void branch_on_cases(Code& code, Operand subject, const std::vector<Case>& cases, BlockId otherwise);
// Arranges a wake for when the key may have changed.
void watch_key(Code& code, const model::Key* key);

// Requires that `event` is one of the pattern's.
void require_event(Code& code, const model::Pattern& pattern, Operand event, BlockId otherwise);
// Binds the pattern's fields, and requires its guard.
void require_match(Code& code, const model::Pattern& pattern, BlockId otherwise);
// The variables that the pattern declares.
model::Variables variables_of(const model::Pattern& pattern);
void listen_for(Node& node, Unit& unit, const model::Pattern& pattern);

// A beat is a time at which something periodic is due. Returns the first of `beat`, `beat + period` and so on that is
// later than `time`.
Operand beat_after(Code& code, Operand beat, Operand period, Operand time);
Operand evaluate_period(Code& code, const model::Expression& period);

}  // namespace ruse::lower
