// The values of source registers, and their homes.
#include <algorithm>

#include "compiler/ir/specialise/walk.h"

namespace ruse::ir {

Value Walk::read(const Path& path, Register reg) {
  const uint32_t variable = source_.variable_of(reg);
  const Value value = variable == Source::temporary ? temporaries_[reg]
                      : variable < most_variables   ? path.variables[variable]
                                                    : value_of(home_of(reg));
  if (value == Value::none) return constants_.value_of({source_.function.registers[reg]});
  if (!is_register(value)) return value;
  const Value known = path.facts.answer(Question::of(Op::move, value));
  return known != Value::none ? known : value;
}

// The clock is read afresh for each use, which lets the emitter fold it into its reader.
Operand Walk::operand_for(Path& path, Value value) {
  if (is_register(value)) return {output_.function.registers[register_of(value)], register_of(value)};
  if (value != Value::now && value != Value::tick) return constants_[value];
  const Type type = value == Value::now ? Type::i64 : Type::i32;
  const Register reg = output_.add_register(type);
  output_.add(path.at, {.op = value == Value::now ? Op::now : Op::tick, .result = reg, .position = position_});
  return {type, reg};
}

void Walk::note(Path& path, Register reg, Value value) {
  constexpr size_t most_borrowers = 64;
  const uint32_t variable = source_.variable_of(reg);
  if (variable < most_variables) {
    path.variables[variable] = value;
  } else if (variable == Source::unfollowed) {
    move_home(path, reg, value);
  } else if (is_register(value) && borrowers_.size() == most_borrowers) {
    add_move(path, define(path, reg), value);
  } else {
    temporaries_[reg] = value;
    if (is_register(value)) borrowers_.push_back(reg);
  }
}

// The register of the output that a new value of this source register goes into.
Register Walk::define(Path& path, Register reg) {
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

Register Walk::home_of(Register reg) {
  if (homes_[reg] == Value::none) homes_[reg] = value_of(output_.add_register(source_.function.registers[reg]));
  return register_of(homes_[reg]);
}

// Before a home is written, any other register that borrows its value gets a copy.
void Walk::vacate_home(Path& path, Register reg) {
  const Value home = homes_[reg];
  if (home == Value::none) return;
  path.facts.forget_register(home);
  Value copy = Value::none;
  const auto rescue = [&](Value& held) {
    if (held != home) return;
    if (copy == Value::none) {
      copy = value_of(output_.add_register(source_.function.registers[reg]));
      add_move(path, register_of(copy), home);
    }
    held = copy;
  };
  for (const Register borrower : borrowers_) rescue(temporaries_[borrower]);
  for (uint32_t variable = 0; variable < path.variables.size(); ++variable) {
    if (variable != source_.variable_of(reg)) rescue(path.variables[variable]);
  }
}

void Walk::move_home(Path& path, Register reg, Value value) {
  const bool moves = value != Value::none && !is_home(reg, value);
  if (moves) add_move(path, define(path, reg), value);
  const uint32_t variable = source_.variable_of(reg);
  if (variable < most_variables) path.variables[variable] = value_of(home_of(reg));
}

void Walk::add_move(Path& path, Register to, Value value) {
  const Operand operand = operand_for(path, value);
  output_.add(path.at, {.op = Op::move, .result = to, .position = position_, .a = operand});
}

}  // namespace ruse::ir
