#include "compiler/ir/print.h"

#include <fmt/format.h>

#include <string_view>

#include "compiler/ir/ops.h"
#include "vm/core/names.h"

namespace ruse::ir {
namespace {

constexpr std::string_view type_names[] = {"none", "i32", "i64", "f32"};
constexpr std::string_view width_names[] = {"flag", "u8", "u16", "i32", "i64", "f32"};
constexpr std::string_view space_names[] = {"frame", "scratch", "key", "sense", "team", "event", "constant"};

std::string text_of(const Operand& operand) {
  if (operand.is_register()) return fmt::format("r{}", operand.reg);
  if (operand.type == Type::f32) return fmt::format("{}f", float_of(operand));
  return fmt::format("{}{}", operand.bits, operand.type == Type::i64 ? "L" : "");
}

std::string text_of(const Address& address) {
  std::string text(space_names[static_cast<int>(address.space)]);
  if (address.space == Space::key || address.space == Space::sense) text += std::to_string(address.base);
  if (address.index == no_register) return fmt::format("{}[{}]", text, address.offset);
  return fmt::format("{}[{} + r{} <= {}]", text, address.offset, address.index, address.limit);
}

std::string text_of(const Terminator& end) {
  using Kind = Terminator::Kind;
  constexpr std::string_view names[] = {"jump", "branch", "table", "leave", "fault"};
  std::string text(names[static_cast<int>(end.kind)]);
  if (end.kind == Kind::fault) return fmt::format("{} {}", text, vm::name_of(end.fault));
  if (end.value.type != Type::none) text += " " + text_of(end.value);
  for (const BlockId target : end.targets) text += fmt::format(" b{}", target);
  return text;
}

}  // namespace

std::string print(const Instruction& instruction) {
  const OpInfo& info = info_of(instruction.op);
  std::string text = instruction.result == no_register ? "" : fmt::format("r{} = ", instruction.result);
  text += info.name;
  if (instruction.op == Op::load || instruction.op == Op::store) {
    text += fmt::format(".{}", width_names[static_cast<int>(instruction.width)]);
  }
  if (instruction.op == Op::service) text += fmt::format(".{}", vm::name_of(instruction.service));

  const char* separator = " ";
  const auto append = [&](const std::string& part) {
    text += separator + part;
    separator = ", ";
  };
  if (info.uses_index) append(fmt::format("#{}", instruction.index));
  if (info.uses_at) append(text_of(instruction.at));
  if (info.uses_from && is_call(instruction.op)) append(text_of(Address{Space::scratch, 0, instruction.from.offset}));
  if (info.uses_from && !is_call(instruction.op)) append(text_of(instruction.from));
  for (const Operand* operand : {&instruction.a, &instruction.b, &instruction.c}) {
    if (operand->type != Type::none) append(text_of(*operand));
  }
  for (const Operand& argument : instruction.arguments) append(text_of(argument));
  return text;
}

std::string print(const Function& function) {
  std::string text = function.name + "(";
  for (Register i = 0; i < function.parameter_count && i < function.registers.size(); ++i) {
    text += fmt::format("{}r{}: {}", i == 0 ? "" : ", ", i, type_names[static_cast<int>(function.registers[i])]);
  }
  text += ")";
  if (function.result != Type::none) text += fmt::format(" -> {}", type_names[static_cast<int>(function.result)]);
  text +=
      fmt::format(" frame {} scratch {}{}\n", function.frame_size, function.scratch_size, function.cold ? " cold" : "");
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    text += fmt::format("b{}:\n", id);
    for (const Instruction& instruction : function.blocks[id].instructions) text += "  " + print(instruction) + "\n";
    text += "  " + text_of(function.blocks[id].end) + "\n";
  }
  return text;
}

std::string print(const Module& module) {
  std::string text;
  for (size_t i = 0; i < module.functions.size(); ++i) text += fmt::format("#{} {}\n", i, print(module.functions[i]));
  for (size_t i = 0; i < module.entries.size(); ++i) {
    text += fmt::format("entry {} is #{}\n", i, module.entries[i].function);
  }
  return text;
}

}  // namespace ruse::ir
