// The values of source registers, and their homes.
#include <algorithm>

#include "compiler/ir/specialise/partial_evaluator.h"

namespace ruse::ir {

Value PartialEvaluator::read(const Path& path, Register reg) {
  const uint32_t variable = source_.variable_of(reg);
  const Value value = variable == Source::temporary ? temporaries_[reg]
                      : variable < most_variables   ? path.variables[variable]
                                                    : value_of(home_of(reg));
  if (value == Value::none) return constants_.value_of({source_.function.registers[reg]});
  if (!is_register(value)) return value;
  const Value known = path.facts.lookup(Expression::of(Op::move, value));
  return known != Value::none ? known : value;
}

// The clock is read afresh for each use, which lets the emitter fold it into its reader.
Operand PartialEvaluator::operand_for(Path& path, Value value) {
  if (is_register(value)) return {output_.function.registers[register_of(value)], register_of(value)};
  if (value != Value::now && value != Value::tick) return constants_[value];
  const Type type = value == Value::now ? Type::i64 : Type::i32;
  const Register reg = output_.add_register(type);
  output_.add(path.at, {.op = value == Value::now ? Op::now : Op::tick, .result = reg, .position = position_});
  return {type, reg};
}

void PartialEvaluator::note(Path& path, Register reg, Value value) {
  constexpr size_t most_aliases = 64;
  const uint32_t variable = source_.variable_of(reg);
  if (variable < most_variables) {
    path.variables[variable] = value;
  } else if (variable == Source::unfollowed) {
    move_to_home(path, reg, value);
  } else if (is_register(value) && aliases_.size() == most_aliases) {
    add_move(path, define(path, reg), value);
  } else {
    temporaries_[reg] = value;
    if (is_register(value)) aliases_.push_back(reg);
  }
}

// The register of the output that a new value of this source register goes into.
Register PartialEvaluator::define(Path& path, Register reg) {
  const uint32_t variable = source_.variable_of(reg);
  if (variable == Source::temporary) {
    const Register fresh = output_.add_register(source_.function.registers[reg]);
    temporaries_[reg] = value_of(fresh);
    return fresh;
  }
  vacate_home(path, reg);
  const Register home = home_of(reg);
  if (variable < most_variables) path.variables[variable] = value_of(home);
  return home;
}

Register PartialEvaluator::home_of(Register reg) {
  if (homes_[reg] == Value::none) homes_[reg] = value_of(output_.add_register(source_.function.registers[reg]));
  return register_of(homes_[reg]);
}

// Before a home is written, each alias of it gets a copy of the old value.
void PartialEvaluator::vacate_home(Path& path, Register reg) {
  const Value home = homes_[reg];
  if (home == Value::none) return;
  path.facts.forget_register(home);
  Value copy = Value::none;
  const auto redirect = [&](Value& held) {
    if (held != home) return;
    if (copy == Value::none) {
      copy = value_of(output_.add_register(source_.function.registers[reg]));
      add_move(path, register_of(copy), home);
    }
    held = copy;
  };
  for (const Register alias : aliases_) redirect(temporaries_[alias]);
  for (uint32_t variable = 0; variable < path.variables.size(); ++variable) {
    if (variable != source_.variable_of(reg)) redirect(path.variables[variable]);
  }
}

void PartialEvaluator::move_to_home(Path& path, Register reg, Value value) {
  const bool moves = value != Value::none && !is_home(reg, value);
  if (moves) add_move(path, define(path, reg), value);
  const uint32_t variable = source_.variable_of(reg);
  if (variable < most_variables) path.variables[variable] = value_of(home_of(reg));
}

void PartialEvaluator::add_move(Path& path, Register to, Value value) {
  const Operand operand = operand_for(path, value);
  output_.add(path.at, {.op = Op::move, .result = to, .position = position_, .a = operand});
}

}  // namespace ruse::ir
