#include "compiler/bytecode/emit.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/bytecode/allocate.h"
#include "compiler/bytecode/assemble.h"
#include "compiler/bytecode/homes.h"
#include "compiler/bytecode/needs.h"
#include "compiler/bytecode/parts.h"
#include "compiler/bytecode/select.h"

namespace ruse::bytecode {
namespace {

uint32_t add_string(vm::Tables<ir::Vector>& tables, const std::string& text) {
  tables.strings.push_back({static_cast<uint32_t>(tables.text.size()), static_cast<uint32_t>(text.size())});
  tables.text.insert(tables.text.end(), text.c_str(), text.c_str() + text.size() + 1);
  return static_cast<uint32_t>(tables.strings.size() - 1);
}

vm::Range add_registers(CodeTables& code, const std::vector<ir::Type>& types) {
  static_assert(static_cast<int>(ir::Type::f32) == static_cast<int>(vm::RegisterType::f32));
  const auto first = static_cast<uint32_t>(code.register_types.size());
  for (const ir::Type type : types) code.register_types.push_back(static_cast<vm::RegisterType>(type));
  return {first, static_cast<uint32_t>(types.size())};
}

Emitted too_large(uint32_t position) {
  return {{}, fmt::format("the program's bytecode is over {} bytes", vm::max_image_size), position};
}

}  // namespace

Emitted emit(const ir::Module& module) {
  const ir::Graph graph = ir::call_graph(module);
  const ir::Components calls = ir::components_of(graph);
  const std::vector<const vm::AgentInfo*> homes = find_homes(module, graph, calls);
  vm::Tables<ir::Vector> tables = module.tables;
  CodeTables code;

  for (const ir::Function& function : module.functions) {
    const vm::AgentInfo* home = homes[code.functions.size()];
    Routine routine = select(module, function, home);
    allocate_registers(routine);
    if (routine.registers.size() > vm::max_registers) {
      return {
          {}, fmt::format("`{}` holds over {} values at once", function.name, vm::max_registers), function.position};
    }
    if (function.parameter_count > vm::max_parameters) {
      return {{}, fmt::format("`{}` takes over {} values", function.name, vm::max_parameters), function.position};
    }
    code.functions.push_back({.name = add_string(tables, function.name),
                              .position = function.position,
                              .code = assemble(routine, code),
                              .registers = add_registers(code, routine.registers),
                              .parameter_count = function.parameter_count,
                              .result = static_cast<uint32_t>(function.result),
                              .frame_size = home != nullptr ? home->size : function.frame_size,
                              .scratch_size = function.scratch_size});
    if (code.code.size() > vm::max_image_size) return too_large(function.position);
  }
  for (const ir::Entry& entry : module.entries) code.entries.push_back({entry.function});

  describe_frames(module, calls, homes, code.functions);
  const uint64_t working = working_size(graph, calls, code.functions);
  if (working > vm::max_working_size) {
    const auto largest =
        std::max_element(code.functions.begin(), code.functions.end(),
                         [](const auto& a, const auto& b) { return a.registers.count < b.registers.count; });
    return {{}, fmt::format("the deepest calls need over {} bytes", vm::max_working_size), largest->position};
  }
  code.working_size = static_cast<uint32_t>(working);
  Emitted emitted{pack(tables, code)};
  if (emitted.image.empty()) return too_large(0);
  return emitted;
}

}  // namespace ruse::bytecode
