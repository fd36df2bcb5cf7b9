#include "compiler/ir/validate.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/ir/access.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/print.h"
#include "vm/format/footprint.h"

namespace ruse::ir {
namespace {

// What is wrong, or null.
using Problem = const char*;

class FunctionValidator {
 public:
  FunctionValidator(const Module& module, const Function& function)
      : module_(module), tables_(module.tables), function_(function) {}

  void run(std::vector<std::string>& problems) const {
    if (function_.blocks.empty()) problems.push_back(function_.name + ": it has no blocks");
    if (function_.parameter_count > function_.registers.size()) {
      problems.push_back(function_.name + ": it has more parameters than registers");
    }
    for (BlockId id = 0; id < function_.blocks.size(); ++id) {
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (const Problem problem = check(instruction)) {
          problems.push_back(fmt::format("{}, b{}, `{}`: {}", function_.name, id, print(instruction), problem));
        }
      }
      if (const Problem problem = check(function_.blocks[id].end)) {
        problems.push_back(fmt::format("{}, end of b{}: {}", function_.name, id, problem));
      }
    }
  }

 private:
  [[nodiscard]] Type type_of_register(Register reg) const {
    return reg < function_.registers.size() ? function_.registers[reg] : Type::none;
  }

  [[nodiscard]] bool is_well_formed(const Operand& operand) const {
    if (operand.is_register()) return operand.type != Type::none && operand.type == type_of_register(operand.reg);
    if (operand.type == Type::i32) return operand.bits == static_cast<int32_t>(operand.bits);
    return operand.type != Type::f32 || operand.bits == static_cast<uint32_t>(operand.bits);
  }

  [[nodiscard]] Problem check(const Instruction& instruction) const {
    if (instruction.position >= tables_.positions.size()) return "no such position";
    if (const Problem problem = check_types(instruction)) return problem;
    if (info_of(instruction.op).uses_index && instruction.index >= index_count(instruction)) {
      return "its index is out of range";
    }
    if (is_call(instruction.op)) return check_call(instruction);
    if (!instruction.arguments.empty()) return "only calls take arguments";
    const Accesses accesses = accesses_of(instruction, tables_);
    if (const Problem problem = check(instruction.at, accesses.at)) return problem;
    return check(instruction.from, accesses.from);
  }

  [[nodiscard]] Problem check_types(const Instruction& instruction) const {
    if (!is_well_formed(instruction.a) || !is_well_formed(instruction.b) || !is_well_formed(instruction.c)) {
      return "an operand is not of the type that it claims";
    }
    const Type types[] = {type_of_register(instruction.result), instruction.a.type, instruction.b.type,
                          instruction.c.type};
    if (instruction.result != no_register && types[0] == Type::none) return "no such result register";
    const std::string_view wanted = info_of(instruction.op).types;
    for (size_t i = 0; i < wanted.size(); ++i) {
      Type type = Type::none;
      switch (wanted[i]) {
        case 'i': type = Type::i32; break;
        case 'l': type = Type::i64; break;
        case 'f': type = Type::f32; break;
        case 'W': type = type_of(instruction.width); break;
        case 'T': type = std::max(types[wanted.find('T')], Type::i32); break;
        case '?': type = types[i]; break;
        default: break;
      }
      if (types[i] != type) return i == 0 ? "its result has the wrong type" : "an operand has the wrong type";
    }
    if (instruction.op == Op::service && instruction.a.type == Type::f32) return "a service takes no float";
    return nullptr;
  }

  [[nodiscard]] size_t index_count(const Instruction& instruction) const {
    switch (instruction.op) {
      case Op::wake_if_bound: return tables_.keys.size();
      case Op::watch: return tables_.lanes.size();
      case Op::call:
      case Op::call_cleanup: return module_.functions.size();
      case Op::is_bound:
      case Op::call_extern:
      case Op::start_action:
      case Op::end_action: return tables_.externs.size();
      case Op::service: return vm::service_index_count(tables_, instruction.service);
      default: return INT32_MAX;
    }
  }

  [[nodiscard]] Problem check_call(const Instruction& call) const {
    const Function& callee = module_.functions[call.index];
    if (call.arguments.size() != callee.parameter_count || callee.parameter_count > callee.registers.size()) {
      return "the wrong number of arguments";
    }
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (!is_well_formed(call.arguments[i]) || call.arguments[i].type != callee.registers[i]) {
        return "an argument has the wrong type";
      }
    }
    if (call.result != no_register && type_of_register(call.result) != callee.result) {
      return "its result has the wrong type";
    }
    if (call.at.index != no_register || call.from.index != no_register) return "a call's offsets are constant";
    if (uint64_t{call.at.offset} + callee.frame_size > function_.frame_size) return "the callee's frame does not fit";
    if (call.from.offset % 8 != 0) return "the callee's window is not at a multiple of 8";
    return nullptr;
  }

  [[nodiscard]] uint64_t size_of_space(const Address& address) const {
    switch (address.space) {
      case Space::frame: return function_.frame_size;
      case Space::scratch: return function_.scratch_size;
      case Space::team: return tables_.program.team_size;
      case Space::event: return tables_.program.event_size;
      case Space::constant: return tables_.constants.size();
      default: break;
    }
    if (address.base >= tables_.keys.size()) return 0;
    const vm::KeyInfo& key = tables_.keys[address.base];
    const bool fits = address.space == Space::sense ? vm::is_sensed(key.kind) : vm::lies_in_agent(key.kind);
    return fits ? vm::footprint_of(tables_, key.type).size : 0;
  }

  [[nodiscard]] Problem check(const Address& address, const Access& access) const {
    const bool indexed = address.index != no_register;
    if (indexed && type_of_register(address.index) != Type::i32) return "an address's index is not an i32";
    if (access.size == 0) return nullptr;
    if (uint64_t{address.offset} + (indexed ? address.limit : 0) + access.size > size_of_space(address)) {
      return "an address is outside its space";
    }
    const bool read_only =
        address.space == Space::sense || address.space == Space::event || address.space == Space::constant;
    if (access.writes && read_only) return "it writes to a space that is only read";
    if (address.offset % std::max(access.alignment, 1U) != 0) return "a value for the game is not aligned";
    return nullptr;
  }

  [[nodiscard]] Problem check(const Terminator& end) const {
    using Kind = Terminator::Kind;
    if (end.position >= tables_.positions.size()) return "no such position";
    if (!is_well_formed(end.value)) return "its value is not of the type that it claims";
    for (const BlockId target : end.targets) {
      if (target >= function_.blocks.size()) return "no such block";
    }
    const auto takes = [&](Type type, size_t targets) -> Problem {
      if (end.value.type != type) return "its value has the wrong type";
      return end.targets.size() == targets ? nullptr : "the wrong number of targets";
    };
    switch (end.kind) {
      case Kind::jump: return takes(Type::none, 1);
      case Kind::branch: return takes(Type::i32, 2);
      case Kind::table: return takes(Type::i32, end.targets.size());
      case Kind::leave: return takes(function_.result, 0);
      case Kind::fault: return end.fault == vm::Fault::none ? "it names no fault" : takes(Type::none, 0);
    }
    return nullptr;
  }

  const Module& module_;
  const vm::Tables<Vector>& tables_;
  const Function& function_;
};

// One graph of every block, with the jumps and calls that can be made from its start before any fuel is burnt.
void find_free_cycles(const Module& module, std::vector<std::string>& problems) {
  std::vector<uint32_t> first_node{0};
  for (const Function& function : module.functions) {
    first_node.push_back(first_node.back() + static_cast<uint32_t>(function.blocks.size()));
  }
  Graph graph;
  for (size_t index = 0; index < module.functions.size(); ++index) {
    for (const Block& block : module.functions[index].blocks) {
      graph.add_node();
      const bool free = std::all_of(block.instructions.begin(), block.instructions.end(), [&](const Instruction& each) {
        if (is_call(each.op)) graph.add_edge(first_node[each.index]);
        return each.op != Op::burn || each.index == 0;
      });
      if (!free) continue;
      for (const BlockId target : block.end.targets) graph.add_edge(first_node[index] + target);
    }
  }
  const Components components = components_of(graph);
  for (size_t index = 0; index < module.functions.size(); ++index) {
    std::string blocks;
    for (uint32_t node = first_node[index]; node < first_node[index + 1]; ++node) {
      if (components.in_cycle[node]) blocks += fmt::format(" b{}", node - first_node[index]);
    }
    if (!blocks.empty()) problems.push_back(module.functions[index].name + ": a cycle burns no fuel:" + blocks);
  }
}

bool can_be_entry(const Function& function) {
  if (function.result != Type::none || function.parameter_count > 1) return false;
  return function.parameter_count == 0 || (!function.registers.empty() && function.registers[0] == Type::i32);
}

}  // namespace

std::vector<std::string> validate(const Module& module) {
  std::vector<std::string> problems;
  for (const Function& function : module.functions) FunctionValidator(module, function).run(problems);
  if (problems.empty()) find_free_cycles(module, problems);
  for (size_t i = 0; i < module.entries.size(); ++i) {
    const uint32_t function = module.entries[i].function;
    if (function >= module.functions.size() || !can_be_entry(module.functions[function])) {
      problems.push_back(fmt::format("entry {} is not a function of at most one i32, with no result", i));
    }
  }
  return problems;
}

}  // namespace ruse::ir
