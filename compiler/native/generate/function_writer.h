// Writes the text of one LLVM function. Its parameters include %context, a vm::Context.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/native/generate/text.h"
#include "compiler/native/generate/unit.h"

namespace ruse::native {

using Label = std::string;

struct Pointer {
  Value address;
  Memory memory;
};

// A member of vm::Context, at its offset on this machine.
struct ContextField {
  size_t offset;
  std::string_view type;
  bool is_fixed_in_a_visit = true;
};

namespace context {
inline constexpr ContextField now{offsetof(vm::Context, now), "i64"};
inline constexpr ContextField wake{offsetof(vm::Context, wake), "i64", false};
inline constexpr ContextField horizon{offsetof(vm::Context, horizon), "i64"};
inline constexpr ContextField epoch{offsetof(vm::Context, epoch), "i64"};
inline constexpr ContextField fuel{offsetof(vm::Context, fuel), "i64", false};
inline constexpr ContextField budget{offsetof(vm::Context, budget), "i64"};
inline constexpr ContextField borrowed{offsetof(vm::Context, borrowed), "i64", false};
inline constexpr ContextField tick{offsetof(vm::Context, tick), "i32"};
inline constexpr ContextField slot{offsetof(vm::Context, slot), "i32"};
inline constexpr ContextField fault{offsetof(vm::Context, fault), "i32", false};
inline constexpr ContextField fault_position{offsetof(vm::Context, fault_position), "i32", false};
inline constexpr ContextField attention{offsetof(vm::Context, attention), "i32", false};
inline constexpr ContextField entity_count{offsetof(vm::Context, entity_count), "i32"};
inline constexpr ContextField agents{offsetof(vm::Context, agents), "ptr"};
inline constexpr ContextField due{offsetof(vm::Context, due), "ptr"};
inline constexpr ContextField latest_records{offsetof(vm::Context, latest_records), "ptr"};
inline constexpr ContextField resume_points{offsetof(vm::Context, resume_points), "ptr"};
inline constexpr ContextField key_offsets{offsetof(vm::Context, key_offsets), "ptr"};
inline constexpr ContextField senses{offsetof(vm::Context, senses), "ptr"};
inline constexpr ContextField lanes{offsetof(vm::Context, lanes), "ptr"};
inline constexpr ContextField team_of{offsetof(vm::Context, team_of), "ptr"};
inline constexpr ContextField teams{offsetof(vm::Context, teams), "ptr"};
inline constexpr ContextField generations{offsetof(vm::Context, generations), "ptr"};
inline constexpr ContextField bindings{offsetof(vm::Context, bindings), "ptr"};
inline constexpr ContextField constants{offsetof(vm::Context, constants), "ptr"};
inline constexpr ContextField event{offsetof(vm::Context, event), "ptr"};
inline constexpr ContextField scratch{offsetof(vm::Context, scratch), "ptr"};
inline constexpr ContextField maths{offsetof(vm::Context, maths), "ptr"};
inline constexpr ContextField service{offsetof(vm::Context, service), "ptr"};
}  // namespace context

class FunctionWriter {
 public:
  // `agent_type` is as in FunctionFacts.
  FunctionWriter(Unit& unit, uint32_t agent_type) : unit(unit), agent_type(agent_type) {}

  // An instruction without a result, and one with.
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    append(fmt::format(text, std::forward<Arguments>(arguments)...));
  }
  template <class... Arguments>
  Value value(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    Value result = start_value();
    append(fmt::format(text, std::forward<Arguments>(arguments)...));
    return result;
  }

  // Where the instructions that follow come from.
  void locate(const Metadata::Scope& scope, uint32_t position);

  Label new_label();
  void start_block(const Label& label);
  void jump(const Label& target) { line("br label %{}", target); }
  // Runs what `body` writes only if the i1 `condition` holds.
  template <class Body>
  void when(const Value& condition, Body body, std::string_view odds = {}) {
    const Label then = new_label();
    const Label after = new_label();
    line("br i1 {}, label %{}, label %{}{}", condition, then, after, odds);
    start_block(then);
    body();
    jump(after);
    start_block(after);
  }

  // The address of a new variable on the stack.
  Value variable(std::string_view type);

  Value offset(const Value& base, uint64_t bytes);
  // The address of item `index`, an unsigned i32.
  Value item(const Value& base, const Value& index, uint64_t item_size);
  Value load(std::string_view type, const Pointer& from);
  void store(std::string_view type, const Value& stored, const Pointer& to);

  Value read(const ContextField& field);
  void write(const ContextField& field, const Value& written);
  // Context::wake, or the variable that stands in for it.
  Value wake() { return own_wake.empty() ? read(context::wake) : value("load i64, ptr {}", own_wake); }
  void set_wake(const Value& time) {
    own_wake.empty() ? write(context::wake, time) : line("store i64 {}, ptr {}", time, own_wake);
  }
  // From one of the context's tables, which do not change during a visit.
  Value read_table(std::string_view type, const Value& address);
  // The number of a row, or an offset among the constants, as an i32: see Unit::rows.
  Value row(vm::Table table, uint32_t number);
  // The address of a member of this sense's SenseSource.
  Value sense_source(uint32_t key, size_t member);
  Value sense_address(uint32_t key);
  // Works the address out here, for all the code that follows.
  void keep_sense_address(uint32_t key);
  // The offset on the target of what lies after these many bytes of pointers on this machine.
  [[nodiscard]] size_t after_pointers(size_t bytes) const { return bytes / sizeof(void*) * unit.target.pointer_size(); }

  // A fault is noted in the context, and then goes to the block `unwind`, which the function's writer supplies.
  static constexpr const char* unwind = "unwind";
  Label fault_block(vm::Fault fault);
  void fault_if(const Value& condition, vm::Fault fault) { leave_if(condition, fault_block(fault)); }
  void leave_if(const Value& condition, const Label& target);

  // All that goes between the braces.
  std::string finish();

  Unit& unit;
  const uint32_t agent_type;
  Value slot;          // of the agent, where the function knows it without asking the context
  Value resume_point;  // likewise

  Value own_wake;  // a variable, where the function need not keep it in the context

 private:
  Value start_value();
  void append(std::string_view instruction);
  Value field_address(const ContextField& field);
  [[nodiscard]] std::string_view invariance() const;

  struct FaultSite {
    Label label;
    std::string location;
  };

  std::string variables_, body_, location_;
  uint32_t position_ = 0, count_ = 0;
  std::map<std::pair<vm::Fault, uint32_t>, FaultSite> faults_;
  std::map<size_t, Value> field_addresses_;
  std::map<uint32_t, Value> kept_senses_;  // by key, a variable
};

}  // namespace ruse::native
