// Writes one copy of an IR function, and of the calls that its plan inlines, into an LLVM function that has an %agent.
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
  Translator(FunctionWriter& out, const InliningPlan& plan, Bases bases, const Metadata::Scope& scope);

  // Goes on from the writer's current block, and leaves it in one where the function has returned this result.
  Value translate(std::span<const Value> arguments);

 private:
  // translator.cpp
  Value get(const ir::Operand& operand);
  Value get(ir::Register reg);
  void set(ir::Register reg, const Value& value);
  const Value& variable_of(ir::Register reg);
  Value run(const ir::Instruction& instruction);
  void test_for_shared_target(const ir::Terminator& table, const Value& row);
  void end_block(const ir::Terminator& end);
  Value to_bool(const Value& flag) { return latest_bool_ = out_.value("zext i1 {} to i32", flag); }
  Value is_true(const ir::Operand& operand) { return out_.value("icmp ne i32 {}, 0", get(operand)); }

  // translate_arithmetic.cpp
  Value calculate(const ir::Instruction& instruction);
  Value calculate_float(ir::Op op, const Value& a, const Value& b);
  Value calculate_integer(const ir::Instruction& instruction, const Value& a, const Value& b);
  Value divide_integers(const ir::Instruction& instruction, const Value& a, const Value& b);
  Value extreme(ir::Type type, bool greatest, const Value& a, const Value& b);
  Value call_maths(size_t member, std::string_view result, const std::string& arguments);
  Value call_maths_function(ir::Op op, ir::Type type, const Value& a, const Value& b);
  Value draw(const ir::Instruction& instruction);
  Value finite_weight(const ir::Operand& weight);

  // translate_memory.cpp
  Pointer pointer_to(const ir::Address& address);
  Pointer base_of(const ir::Address& address);
  Value load(ir::Width width, const Pointer& from);
  void store(ir::Width width, const Value& value, const Pointer& to);
  void copy(const ir::Instruction& instruction);
  Pointer in_header(size_t member) { return {out_.offset("%agent", member), Memory::agent}; }
  Value self() { return out_.load("i64", in_header(offsetof(vm::AgentHeader, self))); }
  Value is_alive(const Value& entity);
  void burn(uint32_t fuel);
  void borrow_fuel(const Value& wanted);
  void wake_at(const Value& time);
  Value is_pending(const Value& time);
  void wake_if_bound(uint32_t key);
  Pointer resume_point();
  void watch(const ir::Instruction& instruction);

  // translate_calls.cpp
  Value call(const ir::Instruction& instruction);
  Value call_shared_copy(const ir::Instruction& instruction, const Bases& bases, std::span<const Value> arguments);
  Value has_faulted() { return out_.value("icmp ne i32 {}, 0", out_.read(context::fault)); }
  Value binding(uint32_t extern_index, size_t member);
  Value bound_function(uint32_t extern_index);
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
  const Metadata::Scope scope_;

  std::vector<Label> labels_;
  Label returned_;
  Value result_variable_;
  Value latest_bool_;
  std::vector<Value> variables_;                     // by register, for those that cross blocks
  std::unordered_map<ir::Register, Value> current_;  // what this block has read or written
};

}  // namespace ruse::native
