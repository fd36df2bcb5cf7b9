#include "compiler/bytecode/emit.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/bytecode/allocator.h"
#include "compiler/bytecode/assembler.h"
#include "compiler/bytecode/homes.h"
#include "compiler/bytecode/needs.h"
#include "compiler/bytecode/parts.h"
#include "compiler/bytecode/selector.h"
#include "compiler/bytecode/tolls.h"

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
  const ir::CallGraph graph = ir::call_graph(module);
  const std::vector<const vm::AgentInfo*> homes = find_homes(module, graph);
  vm::Tables<ir::Vector> tables = module.tables;
  CodeTables code;
  Routine routine;
  Selector selector(module, routine);
  Allocator allocator(routine);
  Assembler assembler(routine, code);

  for (const ir::Function& function : module.functions) {
    const vm::AgentInfo* home = homes[code.functions.size()];
    selector.select(function, home);
    const std::vector<ir::Type>& registers = allocator.allocate();
    if (registers.size() > vm::max_registers) {
      return {
          {}, fmt::format("`{}` holds over {} values at once", function.name, vm::max_registers), function.position};
    }
    if (function.parameter_count > vm::max_parameters) {
      return {{}, fmt::format("`{}` takes over {} values", function.name, vm::max_parameters), function.position};
    }
    const uint32_t work = add_tolls(routine);
    code.functions.push_back({.name = add_string(tables, function.name),
                              .position = function.position,
                              .code = assembler.assemble(),
                              .registers = add_registers(code, registers),
                              .parameter_count = function.parameter_count,
                              .result = static_cast<uint32_t>(function.result),
                              .frame_size = home != nullptr ? home->size : function.frame_size,
                              .scratch_size = function.scratch_size,
                              .frame_start = routine.frame_start,
                              .frame_alignment = routine.frame_alignment,
                              .work = work});
    if (code.code.size() > vm::max_image_size) return too_large(function.position);
  }
  for (const ir::Entry& entry : module.entries) code.entries.push_back({entry.function});

  spread_frame_needs(graph, code.functions);
  const uint64_t working = working_size(graph, code.functions);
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
