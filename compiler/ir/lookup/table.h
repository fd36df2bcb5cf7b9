// Values that depend only on a few conditions, and the code that reads them from among the constants.
#pragma once

#include <map>
#include <vector>

#include "compiler/ir/passes/draft.h"

namespace ruse::ir {

// A constant for each row.
using Column = std::vector<Operand>;

struct LookupTable {
  Operand row;  // the register that holds the row's number
  size_t row_count = 1;
  // Registers that no instruction sets any more. Whatever reads one must read its column instead.
  std::map<Register, Column> columns;

  // Empty if the operand is neither a constant nor one of those.
  [[nodiscard]] Column column_of(const Operand& operand) const;
};

Operand add_register(Function& function, Type type);

// Gives the column's value: a constant if all rows agree, or else a register that is loaded at the end of `code`.
Operand read_column(Draft& draft, Module& module, const LookupTable& table, const Column& column,
                    List<Instruction>& code);

// Has every reader of the table's registers read its column.
void read_columns_in_place(Draft& draft, Module& module, const LookupTable& table);

// Turns each `random` or `roll` that is only compared with constants, or with the table's columns, into a draw of an
// int, which is compared with thresholds. Those become columns too. `writes` counts the writes of each register.
void compare_draws_as_ints(Draft& draft, LookupTable& table, const std::vector<uint32_t>& writes);

}  // namespace ruse::ir
