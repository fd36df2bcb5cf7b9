// A function that is being written. It adds typed values, locals, calls and trace points to the plain IR of Builder.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/lower/code/builder.h"
#include "compiler/lower/unit.h"

namespace ruse::lower {

class Frame;

// A scalar in an operand, or any value in memory.
struct Value {
  const Layout* layout = nullptr;
  Operand operand;
  Address at;

  [[nodiscard]] bool is_in_memory() const { return operand.type == ir::Type::none; }
  [[nodiscard]] bool is_constant() const {
    return is_in_memory() ? at.space == ir::Space::constant && at.index == ir::no_register : operand.is_constant();
  }
  [[nodiscard]] Value part(const Layout& part, uint32_t offset) const { return {&part, {}, offset_by(at, offset)}; }
  [[nodiscard]] Value field(size_t index) const {
    return part(*layout->fields[index].layout, layout->fields[index].offset);
  }
};

struct TracePoint {
  vm::TraceKind kind{};
  Span span;
  std::string_view text;
  uint32_t subject = vm::no_index;
  vm::Range list;
  Operand argument;
  Value values;                  // a record
  bool is_for_timeline = false;  // even if its kind is only for a build that explains
};

class Code : public Builder {
 public:
  Code(Frame& in, uint32_t number, std::string name, Span span, Node* of);

  Frame& frame;
  Unit& unit;
  const uint32_t index;
  Node* const owner;  // the node whose frame holds the locals that turn out to outlive a wait

  bool watches = false;       // each read must also ask for a wake when its value may have changed
  bool explains = false;      // reads are traced
  bool may_see_gone = false;  // a plain entity can be one that no longer exists
  bool is_test = false;
  bool is_explained_function = false;  // a function whose conditions, `let`s and `return`s are traced
  uint32_t outside_writes = 0;         // how many calls and stores so far may have changed a key

  void at(Span span) { position = unit.catalogue.position(span); }

  // Locals form a stack, so that those of one statement share scratch memory with those of the next.
  Value local(const Layout& layout, std::string_view name = {});
  // A local that is not on that stack, and so keeps its value until the function returns.
  Value unscoped_local(const Layout& layout);
  Value declare(const model::Variable* variable);
  SlotId newest_local = 0;
  bool keeps_locals = false;
  void release_locals(SlotId newest_kept) {
    if (!keeps_locals) newest_local = newest_kept;
  }

  Operand scalar(const Value& value);
  Value loaded(const Value& value);
  Operand leaf(const Value& value, size_t number);
  Value copy_of(const Value& value);
  // Copies the value into a local, unless it is constant. A register would not survive a wait.
  Value keep(const Value& value);
  // Moving a large value burns fuel, and so can fault; `put_unmetered` cannot.
  void put(const Value& place, const Value& value);
  void put_unmetered(const Value& place, const Value& value);
  void clear(const Value& place);
  void meter(const Layout& layout);
  // One of the items that lie side by side from `first`.
  Value item(const Value& first, Operand number, uint32_t capacity);
  void pack_into(const Value& record, const std::vector<Value>& values);
  Value pack(const Layout& record, const std::vector<Value>& values);
  Value pack(const std::vector<Value>& values);

  // Large arguments and results pass in scratch memory: `incoming` is shared with the caller, `outgoing` with callees.
  Value incoming(const Layout& layout, uint32_t offset);
  Value outgoing(const Layout& layout, uint32_t offset);
  uint32_t incoming_size = 0, outgoing_size = 0;
  static constexpr uint32_t outgoing_base = 1;
  // Offsets in scratch, known once slots are allocated: the end of the unscoped locals, and the end of all locals.
  uint32_t unscoped_end = 0, locals_end = 0;

  Operand call(uint32_t callee, std::span<const Operand> arguments, ir::Type result, SlotId area = 0);
  Operand call(uint32_t callee, std::initializer_list<Operand> arguments, ir::Type result, SlotId area = 0) {
    return call(callee, std::span(arguments), result, area);
  }
  void call_cleanup(uint32_t callee, Operand outcome);
  void service(vm::Service which, uint32_t number, Operand argument, const Value& memory);
  void scrub(const Value& value) { service(vm::Service::scrub, value.layout->row, {}, value); }

  // Wakes the agent in the next tick, if it turns out that some condition reads the place.
  void note_write(Address at);

  [[nodiscard]] bool traces(vm::TraceKind kind) const;
  [[nodiscard]] bool traces_tests() const {
    return is_explained_function || (owner != nullptr && traces(vm::TraceKind::tested));
  }
  uint32_t trace(const TracePoint& point);
  void trace_source(vm::TraceKind kind, Span span, Operand argument = {});
  void trace_draw(vm::DrawKind kind, Span span, const std::vector<Value>& values = {});
  void trace_start(Node& node, const Value& arguments = {}, std::string_view parameter_kinds = {});
  void trace_end(Node& node, Operand outcome);
};

// Sets a variable for the length of a scope.
template <class Type>
class ScopedValue {
 public:
  ScopedValue(Type& variable, std::type_identity_t<Type> value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = before_; }

 private:
  Type& variable_;
  Type before_;
};

}  // namespace ruse::lower
