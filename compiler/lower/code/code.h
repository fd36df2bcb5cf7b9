// A function in the making, with typed values, locals, calls and trace points on top of plain IR.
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
  Node* const owner;  // keeps the locals that turn out to need a place in the frame

  bool watches = false;       // reads must arrange a wake for when their value can have changed
  bool explains = false;      // reads are traced
  bool may_see_gone = false;  // a plain entity can be one that no longer exists
  bool is_test = false;
  uint32_t outside_writes = 0;  // counts what may have changed a key

  void at(Span span) { position = unit.catalogue.position(span); }

  // Locals come and go as a stack, so that those of one statement share scratch with those of the next.
  Value local(const Layout& layout, std::string_view name = {});
  Value lasting_local(const Layout& layout);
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
  // Unless it is constant, in a local: a register does not outlast a wait.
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

  // The scratch that this function shares with its caller, and with those that it calls.
  Value incoming(const Layout& layout, uint32_t offset);
  Value outgoing(const Layout& layout, uint32_t offset);
  uint32_t incoming_size = 0, outgoing_size = 0;
  static constexpr uint32_t outgoing_base = 1;
  // Once its locals are placed: where those that last end in scratch, and where all do.
  uint32_t lasting_end = 0, locals_end = 0;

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
  uint32_t trace(const TracePoint& point);
  void trace_source(vm::TraceKind kind, Span span, Operand argument = {});
  void trace_draw(vm::DrawKind kind, Span span, const std::vector<Value>& values = {});
  void trace_start(Node& node, const Value& arguments = {}, std::string_view parameter_kinds = {});
  void trace_end(Node& node, Operand outcome);
};

// Sets a variable for the length of a scope.
template <class Type>
class Setting {
 public:
  Setting(Type& variable, std::type_identity_t<Type> value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { variable_ = before_; }

 private:
  Type& variable_;
  Type before_;
};

}  // namespace ruse::lower
