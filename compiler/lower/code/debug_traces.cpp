#include "compiler/lower/code/debug_traces.h"

#include "compiler/lower/code/frame.h"

namespace ruse::lower {
namespace {

// The newest so many are shown, or a long body's code would grow with the square of its length.
constexpr int most_traced_locals = 48;

std::string_view assigned_local(const model::Statement& statement) {
  const auto* assignment = std::get_if<model::Assign>(&statement.node);
  const auto* place = assignment != nullptr ? std::get_if<model::ReadVariable>(&assignment->place->node) : nullptr;
  return place != nullptr ? std::string_view(place->variable->name) : std::string_view();
}

}  // namespace

void trace_statement(Code& code, const model::Statement& statement) {
  if (!code.traces(vm::TraceKind::statement) || std::holds_alternative<model::Scope>(statement.node)) return;
  int count = 0;
  for (SlotId id = code.newest_local; id != 0 && count < most_traced_locals; id = code.frame.slot(id).below) {
    const Slot& slot = code.frame.slot(id);
    if (slot.name.empty() || slot.name.starts_with('#')) continue;
    ++count;
    const Layout& record = code.unit.layouts.record(std::vector<NamedLayout>{{"0", slot.layout}});
    code.trace({.kind = vm::TraceKind::local,
                .span = statement.span,
                .text = slot.name,
                .values = {&record, {}, address_of(id)}});
  }
  code.trace({.kind = vm::TraceKind::statement, .span = statement.span, .text = assigned_local(statement)});
}

void trace_declaration(Code& code, const model::Variable& variable) {
  code.trace({.kind = vm::TraceKind::declared, .span = variable.span, .text = variable.name});
}

void trace_entry(Code& code, const model::Function& function, const std::vector<Value>& arguments) {
  if (!code.traces(vm::TraceKind::function_begins)) return;
  for (size_t number = 0; number < arguments.size(); ++number) {
    const SlotId outside = code.newest_local;
    code.trace({.kind = vm::TraceKind::local,
                .span = function.span,
                .text = function.parameters[number]->name,
                .values = code.pack({arguments[number]})});
    code.release_locals(outside);
  }
  code.trace({.kind = vm::TraceKind::function_begins, .span = function.span, .text = function.name});
}

void trace_return(Code& code) { code.trace({.kind = vm::TraceKind::function_ends}); }

bool is_local_trace(const Code& code, const ir::Instruction& instruction) {
  return instruction.op == Op::service && instruction.service == vm::Service::trace &&
         code.unit.tables.traces[instruction.index].kind == vm::TraceKind::local;
}

}  // namespace ruse::lower
