// All that a back end supplies to write one function: the operations of a simple machine, in its own language. What
// Ruse's IR means in those terms is written once, in the Translator.
//
// A call that gives a Value may write code. So two such calls are never arguments of one call, whose order C++ leaves
// open: the output would depend on the compiler that built Ruse. Constants and names write none.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/native/generate/context_fields.h"
#include "compiler/native/generate/value.h"

namespace ruse::native {

using Label = std::string;

// Unlike a Value, it can be set again, and it lasts for the whole function.
struct Variable {
  Scalar type = Scalar::none;
  std::string name;
  bool is_volatile = false;

  explicit operator bool() const { return type != Scalar::none; }
};

// Where code comes from, for debuggers.
struct Origin {
  uint32_t copy = 0;      // 0 for the function's own code, or else what `inlined_copy` gave
  uint32_t position = 0;  // a row of `positions`
};

enum class Odds : uint8_t { even, rare };

class Emitter {
 public:
  virtual ~Emitter() = default;

  // Constants and names.
  [[nodiscard]] virtual Value integer(Scalar type, int64_t bits) const = 0;
  [[nodiscard]] virtual Value real(float number) const = 0;
  [[nodiscard]] virtual Value null(Scalar type) const = 0;
  [[nodiscard]] virtual Value parameter(Scalar type, std::string_view name) const = 0;
  [[nodiscard]] virtual Value symbol(std::string_view name) const = 0;

  // Arithmetic. `b` is nothing for an operation of one operand.
  virtual Value apply(Operation operation, const Value& a, const Value& b) = 0;
  virtual Value convert(Conversion conversion, const Value& value, Scalar type) = 0;
  virtual Value select(const Value& flag, const Value& if_true, const Value& if_false) = 0;

  // A variable holds some value of its type until it is first set.
  virtual Variable variable(Scalar type, bool is_volatile) = 0;
  virtual Value get(const Variable& variable) = 0;
  virtual void set(const Variable& variable, const Value& value) = 0;

  // Memory. Frames are packed, and the game chooses its senses' strides, so nothing is taken to be aligned.
  virtual Value offset(const Value& base, Offset distance) = 0;
  // The address of item `index`, an unsigned i32 or i64.
  virtual Value item(const Value& base, const Value& index, uint64_t item_size) = 0;
  virtual Value load(Scalar type, const Pointer& from) = 0;
  virtual void store(const Value& value, const Pointer& to) = 0;
  // The two may overlap.
  virtual void copy(const Pointer& to, const Pointer& from, uint32_t size) = 0;
  virtual void zero(const Pointer& to, uint32_t size) = 0;
  virtual void prefetch(const Value& address) = 0;
  virtual Value read(const ContextField& field) = 0;
  virtual void write(const ContextField& field, const Value& value) = 0;
  // From one of the context's tables, which do not change during a visit.
  virtual Value read_table(Scalar type, const Value& address) = 0;
  // The i32 at this place in Unit::rows.
  virtual Value read_row(uint32_t place) = 0;

  // Control. Each block ends in a jump, a branch, a table or `leave`.
  virtual void start_block(const Label& label) = 0;
  virtual void jump(const Label& target) = 0;
  virtual void branch(const Value& flag, const Label& if_true, const Label& if_false) = 0;
  // Goes to targets[index]. The index is seldom out of range.
  virtual void table(const Value& index, std::span<const Label> targets, const Label& out_of_range) = 0;
  virtual void leave(const Value& result) = 0;
  // These two go on in the same block.
  virtual void jump_if(const Value& flag, const Label& target, Odds odds) = 0;
  virtual void when(const Value& flag, Odds odds, const std::function<void()>& body) = 0;
  // Nothing outside uses the values that `body` makes, or jumps to its labels.
  virtual void scope(const std::function<void()>& body) = 0;

  // Calls the game or the runtime.
  virtual Value call(const Signature& signature, const Value& function, const std::vector<Value>& arguments) = 0;
  // Calls a function of the program's own.
  virtual Value call_own(Scalar result, std::string_view symbol, const std::vector<Value>& arguments) = 0;

  // Where the code that follows comes from.
  virtual void set_origin(Origin origin) = 0;
  // Numbers a copy of an IR function that is written out in place of a call.
  virtual uint32_t inlined_copy(uint32_t function, Origin call) = 0;

  // The text of the whole definition.
  virtual std::string definition() = 0;
};

}  // namespace ruse::native
