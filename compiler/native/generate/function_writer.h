// One function that is being written, in either language: what it knows of its agent, and its ways out on a fault.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/native/generate/emitter.h"
#include "compiler/native/generate/unit.h"

namespace ruse::native {

struct Parameter {
  Scalar type;
  std::string name;
};

// What a declaration says. The first parameter is always `context`, a vm::Context, and is not listed.
struct Prototype {
  Scalar result;
  std::string symbol;
  std::vector<Parameter> parameters;
};

// How hard the compiler that comes after us should try.
enum class Effort : uint8_t { none, size, speed };

struct FunctionHead {
  Prototype prototype;
  std::string_view name;    // for debuggers
  uint32_t position = 0;    // likewise
  uint32_t agent_type = 0;  // as in FunctionFacts
  Effort effort = Effort::speed;
  bool avoids_jump_tables = false;
};

class FunctionWriter : public Emitter {
 public:
  FunctionWriter(Unit& unit, FunctionHead head) : unit(unit), head(std::move(head)) {}

  [[nodiscard]] Value context() const { return parameter(Scalar::pointer, "context"); }
  [[nodiscard]] Value i32(int64_t bits) const { return integer(Scalar::i32, bits); }
  [[nodiscard]] Value i64(int64_t bits) const { return integer(Scalar::i64, bits); }
  [[nodiscard]] Value constant(const ir::Operand& operand) const;

  Value unary(Operation operation, const Value& a) { return apply(operation, a, {}); }
  // With a constant of the same type.
  Value with(Operation operation, const Value& a, int64_t b) { return apply(operation, a, integer(a.type, b)); }
  Value resize(const Value& value, Scalar type) { return convert(Conversion::resize, value, type); }
  // Where the two are equal or unordered, these give `a`.
  Value minimum(const Value& a, const Value& b) { return select(apply(Operation::less, b, a), b, a); }
  Value maximum(const Value& a, const Value& b) { return select(apply(Operation::less, a, b), b, a); }
  Pointer member(const Pointer& whole, size_t bytes) { return {offset(whole.address, {bytes}), whole.memory}; }

  Label new_label() { return "b" + std::to_string(label_count_++); }
  void locate(Origin origin) { set_origin(origin_ = origin); }

  Value slot() { return own_slot ? own_slot : read(context::slot); }
  // This agent's item in one of the scheduler's arrays.
  Pointer at_slot(const Value& array, size_t item_size) { return {item(array, slot(), item_size), Memory::schedule}; }
  Value wake() { return own_wake ? get(own_wake) : read(context::wake); }
  void set_wake(const Value& time) { own_wake ? set(own_wake, time) : write(context::wake, time); }
  // The number of a row, or an offset among the constants, as an i32: see Unit::rows.
  Value row(vm::Table table, uint32_t number);
  // The address of a member of this sense's SenseSource.
  Value sense_source(uint32_t key, size_t member);
  Value sense_address(uint32_t key);
  // Works the address out here, for all the code that follows.
  void keep_sense_address(uint32_t key);

  // A fault is noted in the context, and then goes to the block `unwind`, which the function's writer supplies.
  static constexpr const char* unwind = "unwind";
  Label fault_block(vm::Fault fault);
  void fault_if(const Value& flag, vm::Fault fault) { jump_if(flag, fault_block(fault), Odds::rare); }
  // Notes the fault, an i32, at the current position.
  void note_fault(const Value& fault);

  // Adds the blocks of the faults, and gives the text.
  std::string finish();

  Unit& unit;
  const FunctionHead head;
  Value agent;
  // These stand in for the context's, in a function that need not ask it.
  Value own_slot, own_resume_point;
  Variable own_wake;

 private:
  struct FaultSite {
    Label label;
    Origin origin;
  };

  Origin origin_;
  uint32_t label_count_ = 0;
  std::map<std::pair<vm::Fault, uint32_t>, FaultSite> faults_;  // by fault and position
  std::map<uint32_t, Variable> kept_senses_;                    // by key
};

}  // namespace ruse::native
