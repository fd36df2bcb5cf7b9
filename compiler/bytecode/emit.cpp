#include "compiler/bytecode/emit.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/bytecode/assembler.h"
#include "compiler/bytecode/frame_owners.h"
#include "compiler/bytecode/instruction_selector.h"
#include "compiler/bytecode/register_allocator.h"
#include "compiler/bytecode/stack_usage.h"
#include "compiler/bytecode/tolls.h"
#include "compiler/ir/ops.h"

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

class Emitter {
 public:
  explicit Emitter(const ir::Module& module)
      : module_(module),
        owners_(find_frame_owners(module, ir::call_graph(module))),
        tables_(module.tables),
        numbers_(module.functions.size(), vm::no_index) {}

  Emitted run(const CodeOf& code_of) {
    for (const ir::Entry& entry : module_.entries) {
      code_.entries.push_back({number_of(entry.function)});
      while (code_.functions.size() < wanted_.size()) {
        const uint32_t next = wanted_[code_.functions.size()];
        const ir::Function& function = code_of(next);
        std::string error = add(function, owners_[next]);
        if (!error.empty()) return {{}, std::move(error), function.position};
      }
    }
    return finish();
  }

 private:
  uint32_t number_of(uint32_t function) {
    if (numbers_[function] == vm::no_index) {
      numbers_[function] = static_cast<uint32_t>(wanted_.size());
      wanted_.push_back(function);
    }
    return numbers_[function];
  }

  // Gives the limit that the function is over, if any.
  std::string add(const ir::Function& function, const vm::AgentInfo* owner);
  Emitted finish();

  const ir::Module& module_;
  const std::vector<const vm::AgentInfo*> owners_;
  vm::Tables<ir::Vector> tables_;
  CodeTables code_;
  std::vector<uint32_t> numbers_;  // in the image, by function of the module
  std::vector<uint32_t> wanted_;   // the other way round
  ir::CallGraph calls_;            // of the image
  FunctionCode compiled_;
  InstructionSelector selector_{module_, numbers_, compiled_};
  RegisterAllocator allocator_{compiled_};
  Assembler assembler_{compiled_, code_};
};

std::string Emitter::add(const ir::Function& function, const vm::AgentInfo* owner) {
  calls_.add_node();
  ir::for_each_call(function,
                    [&](const ir::Instruction& call) { calls_.add_call(number_of(call.index), call.at.offset); });
  selector_.select(function, owner);
  const std::vector<ir::Type>& registers = allocator_.allocate();
  if (registers.size() > vm::max_registers)
    return fmt::format("`{}` holds over {} values at once", function.name, vm::max_registers);
  if (function.parameter_count > vm::max_parameters)
    return fmt::format("`{}` takes over {} values", function.name, vm::max_parameters);
  const uint32_t work = add_tolls(compiled_);
  code_.functions.push_back({.name = add_string(tables_, function.name),
                             .position = function.position,
                             .code = assembler_.assemble(),
                             .registers = add_registers(code_, registers),
                             .parameter_count = function.parameter_count,
                             .result = static_cast<uint32_t>(function.result),
                             .frame_size = owner != nullptr ? owner->size : function.frame_size,
                             .scratch_size = function.scratch_size,
                             .frame_start = compiled_.frame_start,
                             .frame_alignment = compiled_.frame_alignment,
                             .work = work});
  return code_.code.size() > vm::max_image_size ? too_large() : "";
}

Emitted Emitter::finish() {
  calls_.components = ir::components_of(calls_);
  spread_frame_needs(calls_, code_.functions);
  const uint64_t working = working_size(calls_, code_.functions);
  if (working > vm::max_working_size) {
    const auto largest =
        std::ranges::max_element(code_.functions, {}, [](const auto& each) { return each.registers.count; });
    return {{}, fmt::format("the deepest calls need over {} bytes", vm::max_working_size), largest->position};
  }
  // The optimiser has added its lookup tables meanwhile.
  tables_.constants = module_.tables.constants;
  code_.working_size = static_cast<uint32_t>(working);
  return {{std::move(tables_), std::move(code_)}};
}

}  // namespace

std::string too_large() { return fmt::format("the program's bytecode is over {} bytes", vm::max_image_size); }

Emitted emit(const ir::Module& module, const CodeOf& code_of) { return Emitter(module).run(code_of); }

}  // namespace ruse::bytecode
