#include "compiler/lower/program/functions.h"

#include "compiler/lower/bodies/statements.h"
#include "compiler/lower/code/debug_traces.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

void write_function_body(Code& code, const model::Block& block, bool gives_value) {
  // Cleanup and tests may call any function.
  code.may_see_gone = true;
  StatementWriter writer(code);
  writer.write_all(block);
  writer.on_exit(Exit::finished, [&] {
    trace_return(code);
    gives_value ? code.fault(vm::Fault::corrupt_state) : code.ret();
  });
  code.frame.finish();
}

void lower_callee(Unit& unit, const Callee& callee) {
  const model::Function& function = *callee.function;
  Frame frame(unit);
  Code& code = frame.add_function(function.name, function.span, nullptr, callee.index);
  code.watches = callee.watches;
  code.is_test = code.function.cold = function.is_test;
  // Only a function with a result can be part of a condition. A stand-in is not what a game would run.
  code.is_explained_function =
      code.traces(vm::TraceKind::entered) && function.result != nullptr && !function.is_test && !function.is_extern;
  const std::vector<Value> arguments = receive_arguments(code, function);
  for (size_t number = 0; number < arguments.size(); ++number) {
    const model::Variable* parameter = function.parameters[number];
    if (function.is_test && arguments[number].layout->loses_entities()) {
      code.put(code.declare(parameter), arguments[number]);
    } else {
      frame.bind(parameter, arguments[number]);
    }
  }
  trace_entry(code, function, arguments);
  write_function_body(code, function.body, function.result != nullptr);
}

void lower_test(Unit& unit, const model::Test& test) {
  Frame frame(unit);
  Code& code = frame.add_function("test " + test.name, test.span, nullptr);
  code.is_test = code.function.cold = true;
  if (!test.scene.empty()) {
    unit.tables.scenes.push_back(
        {static_cast<uint32_t>(unit.tables.tests.size()), unit.catalogue.string(test.scene), test.has_rate});
  }
  unit.tables.tests.push_back({unit.catalogue.string(test.name), code.position, test.rate, unit.add_entry(code.index)});
  write_function_body(code, test.body, false);
}

}  // namespace

void lower_callees(Unit& unit) {
  while (unit.lowered_callees < unit.callees.size()) lower_callee(unit, unit.callees[unit.lowered_callees++]);
}

void lower_tests(Unit& unit) {
  if (!unit.options.tests) return;
  for (const model::Test* test : unit.program.tests) lower_test(unit, *test);
}

}  // namespace ruse::lower
