// Writes one copy of an IR function, and of the calls that its plan inlines, into a function that knows its agent.
// This is the meaning of the IR for both back ends. Where it spells out a primitive of vm/core, tests/unit/native
// compares the two.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/native/generate/function_writer.h"
#include "compiler/native/generate/inlining.h"

namespace ruse::native {

struct Bases {
  Value frame, scratch;
};

class Translator {
 public:
  // `copy` is as in Origin.
  Translator(FunctionWriter& out, const InliningPlan& plan, Bases bases, uint32_t copy = 0);

  // Goes on from the writer's current block, and leaves it in one where the function has returned this result.
  Value translate(std::span<const Value> arguments);

 private:
  // translator.cpp
  void translate_block(const ir::Block& block);
  Value get(const ir::Operand& operand);
  Value get(ir::Register reg);
  void set(ir::Register reg, const Value& value);
  const Variable& variable_of(ir::Register reg);
  Value run(const ir::Instruction& instruction);
  void test_for_shared_target(const ir::Terminator& table, const Value& row);
  void end_block(const ir::Terminator& end);
  void locate(uint32_t position) { out_.locate({copy_, position}); }
  Value to_bool(const Value& flag);
  Value is_not_zero(const Value& value);

  // translate_arithmetic.cpp
  Value calculate(const ir::Instruction& instruction);
  Value calculate_float(ir::Op op, const Value& a, const Value& b);
  Value calculate_integer(ir::Op op, const Value& a, const Value& b);
  Value negate_integer(const Value& a) { return out_.apply(Operation::subtract, out_.integer(a.type, 0), a); }
  Value divide_integers(ir::Op op, const Value& a, const Value& b);
  Value floor(const Value& x);
  Value seconds(const Value& time);
  Value canonical_bits(const Value& x);
  Value call_maths(const Signature& signature, size_t member, const Value& a, const Value& b);
  Value call_maths_function(ir::Op op, const Value& a, const Value& b);

  // translate_draws.cpp
  Value draw(const ir::Instruction& instruction);
  Value next_random();
  Value random_fraction(const Value& output);
  Value random_between(const Value& output, const Value& low, const Value& high);
  Value finite_weight(const ir::Operand& weight);

  // translate_memory.cpp
  Pointer pointer_to(const ir::Address& address);
  Pointer base_of(const ir::Address& address);
  Value load(ir::Width width, const Pointer& from);
  void store(ir::Width width, const Value& value, const Pointer& to);
  void copy(const ir::Instruction& instruction);
  Pointer in_agent(size_t offset) { return out_.member({out_.agent, Memory::agent}, offset); }
  Value self() { return out_.load(Scalar::i64, in_agent(offsetof(vm::AgentHeader, self))); }
  Value is_alive(const Value& entity);
  void burn(uint32_t fuel);
  void wake_at(const Value& time) { out_.set_wake(out_.minimum(out_.wake(), time)); }
  Value is_pending(const Value& time);
  void wake_if_bound(uint32_t key);
  Pointer resume_point() { return out_.at_slot(out_.read(context::resume_points), 1); }
  void watch(const ir::Instruction& instruction);

  // translate_calls.cpp
  Value call(const ir::Instruction& instruction);
  void borrow_fuel(const Value& wanted);
  Value call_shared_copy(const ir::Instruction& instruction, const Bases& bases, std::span<const Value> arguments);
  Value has_faulted() { return is_not_zero(out_.read(context::fault)); }
  Value binding(Scalar type, uint32_t extern_index, size_t member);
  Value user_of(uint32_t extern_index) { return binding(Scalar::pointer, extern_index, offsetof(vm::Binding, user)); }
  Value bound_function(uint32_t extern_index);
  Value is_not_null(const Value& code) { return out_.apply(Operation::not_equal, code, out_.null(Scalar::code)); }
  Value required_function(uint32_t extern_index, header::ExternPart part);
  Value is_bound(uint32_t extern_index);
  void call_extern(const ir::Instruction& instruction);
  void check_extern_fault();
  void start_action(const ir::Instruction& instruction);
  void set_latest_record(const Value& offset);
  void end_action(const ir::Instruction& instruction);
  Value call_service(vm::Service service, uint32_t index, const Value& argument, const Value& memory);
  void service(const ir::Instruction& instruction);

  FunctionWriter& out_;
  Unit& unit_;
  const InliningPlan& plan_;
  const ir::Function& function_;
  const Bases bases_;
  const uint32_t copy_;

  std::vector<Label> labels_;
  Label returned_;
  Variable result_;
  Value latest_bool_, latest_flag_;                  // the first was made from the second
  std::vector<Variable> variables_;                  // by register, for those that cross blocks
  std::unordered_map<ir::Register, Value> current_;  // what this block has read or written
};

}  // namespace ruse::native
