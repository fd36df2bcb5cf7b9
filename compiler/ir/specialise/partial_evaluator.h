// Evaluates one function for the specialiser: the one being rewritten, or a callee that is being inlined into it.
//
// Blocks are taken in reverse postorder, so all forward paths into a block have arrived before it is entered. A path
// that can decide the block's branch goes through the block alone, which is jump threading. The others are merged, and
// keep only what they all know.
//
// Setting a source register writes no code: the path only notes the value. Code is needed when paths with different
// values merge. Each of them then moves its value to the register's *home*, which is one register of the output. That
// does the job of a phi node. Computed results go straight to the home.
//
// So one source register may be an *alias* of another's home. Before a home is overwritten, its aliases get a copy.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/ir/specialise/specialiser.h"

namespace ruse::ir {

class PartialEvaluator {
 public:
  // Where a callee lies in the function being written.
  struct Placement {
    uint32_t frame = 0, scratch = 0;
    bool in_loop = false;
  };

  PartialEvaluator(Specialiser& specialiser, uint32_t function, const PartialEvaluator* caller, Placement placement);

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

  // control_flow.cpp: blocks and branches.
  void enter_block(Point point, Path* paths);
  Path* follow(Point& point, Path* path);
  void end_block(const Terminator& end, Path* path);
  void branch(const Terminator& end, Value condition, Path* path);
  void send_to(BlockId block, Path* path);
  void learn(Path& path, Value condition, bool holds);

  // joins.cpp: where paths meet.
  [[nodiscard]] bool is_worth_threading(Point point, const Path& path);
  void reconcile_variables(Path* paths, const VariableSet& except);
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
  void move_to_home(Path& path, Register reg, Value value);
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
  [[nodiscard]] bool is_worth_inlining_for_each_path(Point point, const Path* paths);
  Path* inline_for_each_path(Point& point, Path* paths);
  bool try_inline(Path*& paths, const Instruction& instruction, BlockId block, uint64_t allowance);
  [[nodiscard]] bool is_in_loop(BlockId block) const {
    return placement_.in_loop || (!in_loop_.empty() && in_loop_[block]);
  }
  void write_call(Path& path, const Instruction& instruction);
  void read_arguments(Path& path, const Instruction& call);
  [[nodiscard]] uint64_t inlining_allowance(uint32_t callee, bool in_loop) const;

  Specialiser& specialiser_;
  Output& output_;
  Constants& constants_;
  const uint32_t function_;
  const Source& source_;
  const PartialEvaluator* const caller_;
  const uint32_t depth_;
  const Placement placement_;
  Buffers& buffers_;

  std::vector<Value>& temporaries_;  // by register
  std::vector<Value>& homes_;        // by register
  std::vector<Register>& aliases_;   // the temporaries that may be aliases
  std::vector<Path*>& waiting_;      // the paths that have reached each block, by its rank
  uint32_t first_waiting_ = 0;
  std::multimap<BlockId, LoopHead> loop_heads_;  // by source block
  std::vector<bool> in_loop_;                    // by block, once its loop has been started
  uint32_t position_ = 0;
  bool given_up_ = false;
};

}  // namespace ruse::ir
