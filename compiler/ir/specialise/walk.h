// The specialiser's walk over one function: the one being rewritten, or a callee that is being inlined into it.
//
// A source register's value is only noted, and costs no code, until paths with different values meet. Then each moves
// its value to the register's home, a register of the output, which is also where computed results go.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/ir/specialise/specialiser.h"

namespace ruse::ir {

class Walk {
 public:
  // Where a callee lies in the function being written.
  struct Placement {
    uint32_t frame = 0, scratch = 0;
    bool in_loop = false;
  };

  Walk(Specialiser& specialiser, uint32_t function, const Walk* caller, Placement placement);

  // False if it went over a limit. An inlined callee leaves its returning paths in `exits`.
  // Each path in `starts` has its `arguments`.
  bool run(Path* starts);
  Path* exits = nullptr;

 private:
  // A place in the source.
  struct Point {
    BlockId block;
    size_t instruction = 0;
  };

  // A block of the output that starts a loop, and the variables that it was written for.
  struct LoopHead {
    BlockId source, output;
    std::vector<Value> variables;
  };

  // walk.cpp: control.
  void go_on(Point point, Path* paths);
  Path* follow(Point& point, Path* path);
  void end_block(const Terminator& end, Path* path);
  void branch(const Terminator& end, Value condition, Path* path);
  void go_to(BlockId block, Path* path);
  void learn(Path& path, Value condition, bool holds);

  // joins.cpp: where paths meet.
  [[nodiscard]] bool is_worth_threading(Point point, const Path& path);
  void agree_on_variables(Path* paths, const VariableSet& except);
  Path* merge(Point point, Path* paths);
  void start_loop(BlockId head, Path& path);
  bool try_to_close_loop(const LoopHead& head, Path& path);

  // registers.cpp: values and homes.
  Value read(const Path& path, const Operand& operand) {
    if (operand.type == Type::none) return Value::none;
    return operand.is_register() ? read(path, operand.reg) : constants_.value_of(operand);
  }
  Value read(const Path& path, Register reg);
  Operand operand_for(Path& path, Value value);
  void note(Path& path, Register reg, Value value);
  Register define(Path& path, Register reg);
  Register home_of(Register reg);
  void vacate_home(Path& path, Register reg);
  void move_home(Path& path, Register reg, Value value);
  void add_move(Path& path, Register to, Value value);
  [[nodiscard]] bool is_home(Register reg, Value value) const { return homes_[reg] == value && value != Value::none; }

  // instructions.cpp: everything but calls.
  struct Operands {
    Op op;
    Value a, b, c;
  };
  Operands operands_of(const Path& path, const Instruction& instruction);
  Value known_result(const Path& path, const Instruction& instruction, const Operands& operands);
  Address address_of(const Path& path, Address address);
  void place(Path& path, Address& address);
  void evaluate(Path& path, const Instruction& instruction);
  void store(Path& path, const Instruction& instruction, Value value);
  Instruction& write(Path& path, const Instruction& instruction, const Operands& operands);

  // calls.cpp. These give the paths that go on after the call.
  Path* call(Path* path, const Instruction& instruction, BlockId block);
  [[nodiscard]] bool is_worth_calling_apart(Point point, const Path* paths);
  Path* call_apart(Point& point, Path* paths);
  bool try_inline(Path*& paths, const Instruction& instruction, BlockId block, uint64_t room);
  [[nodiscard]] bool is_in_loop(BlockId block) const {
    return placement_.in_loop || (!in_loop_.empty() && in_loop_[block]);
  }
  void write_call(Path& path, const Instruction& instruction);
  void read_arguments(Path& path, const Instruction& call);
  [[nodiscard]] uint64_t room_for(uint32_t callee, bool in_loop) const;

  Specialiser& specialiser_;
  Output& output_;
  Constants& constants_;
  const uint32_t function_;
  const Source& source_;
  const Walk* const caller_;
  const uint32_t depth_;
  const Placement placement_;
  Workspace& workspace_;

  std::vector<Value>& temporaries_;   // by register
  std::vector<Value>& homes_;         // by register
  std::vector<Register>& borrowers_;  // the temporaries that may hold a home
  std::vector<Path*>& waiting_;       // by rank
  uint32_t first_waiting_ = 0;
  std::multimap<BlockId, LoopHead> loop_heads_;  // by source block
  std::vector<bool> in_loop_;                    // by block, once its loop has been started
  uint32_t position_ = 0;
  bool given_up_ = false;
};

}  // namespace ruse::ir
