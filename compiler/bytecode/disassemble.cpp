#include "compiler/bytecode/disassemble.h"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "vm/core/maths.h"
#include "vm/core/names.h"
#include "vm/format/instruction.h"

namespace ruse::bytecode {
namespace {

using vm::Part;
using vm::Role;

constexpr std::string_view operation_names[] = {
#define RUSE_NAME(name, flow) #name,
    RUSE_OPERATIONS(RUSE_NAME)
#undef RUSE_NAME
};

class FunctionListing {
 public:
  FunctionListing(const vm::Image& image, const vm::FunctionInfo& function, const SourceLine& source_line,
                  std::string& text)
      : image_(image), tables_(image.tables), function_(function), source_line_(source_line), text_(text) {}

  void write() {
    write_head();
    for_each_instruction([&](uint32_t at, const vm::Instruction& instruction) {
      vm::for_each_target(&image_.code[at], instruction.size, [&](int32_t distance) { labels_[at + distance] = 0; });
    });
    uint32_t count = 0;
    for (auto& [offset, number] : labels_) number = ++count;
    for_each_instruction([&](uint32_t at, const vm::Instruction& instruction) {
      write_source(tables_.positions[vm::position_of_code(image_, at)]);
      write_instruction(at, instruction);
    });
  }

 private:
  template <class Visit>
  void for_each_instruction(Visit visit) const {
    const uint32_t end = function_.code.first + function_.code.count;
    vm::Instruction instruction;
    for (uint32_t at = function_.code.first; vm::decode(image_.code.data() + at, end - at, instruction);) {
      visit(at, instruction);
      at += instruction.size;
    }
  }

  [[nodiscard]] std::string_view string(uint32_t index) const {
    return {&tables_.text[tables_.strings[index].offset], tables_.strings[index].size};
  }

  void write_head() {
    constexpr std::string_view results[] = {"", " -> i32", " -> i64", " -> f32"};
    text_ += fmt::format("{}(", string(function_.name));
    for (uint32_t i = 0; i < function_.parameter_count; ++i) text_ += (i == 0 ? "" : ", ") + register_name(i);
    text_ += fmt::format("){}  registers {}, frame {}, scratch {}\n", results[function_.result],
                         function_.registers.count, function_.frame_size, function_.scratch_size);
  }

  void write_source(const vm::Position& position) {
    if (position.line == 0 || (position.file == last_.file && position.line == last_.line)) return;
    last_ = position;
    const std::string line = source_line_ ? source_line_(string(position.file), position.line) : "";
    text_ += fmt::format("  ; {}:{}", string(position.file), position.line);
    if (const size_t start = line.find_first_not_of(" \t"); start != std::string::npos)
      text_ += "  " + line.substr(start);
    text_ += '\n';
  }

  // A `+` marks the instructions that are reached through a fused opcode, without a dispatch.
  void write_instruction(uint32_t at, const vm::Instruction& instruction) {
    const vm::OpcodeInfo& info = vm::info_of(instruction.opcode);
    const bool is_fused = still_fused_ != 0;
    if (is_fused) --still_fused_;
    if (!is_fused && vm::is_fused(instruction.opcode)) still_fused_ = vm::run_of(instruction.opcode).count - 1;
    text_ += fmt::format("  {:<6}{} {}", labels_.contains(at) ? label(at) + ":" : "", is_fused ? '+' : ' ',
                         operation_names[static_cast<int>(info.operation)]);
    const char* separator = " ";
    const auto append = [&](const std::string& operand) {
      text_ += separator + operand;
      separator = ", ";
    };
    for (uint32_t i = 0; i < info.operand_count; ++i) {
      const Role role = info.operands[i].role;
      if (role != Role::target && role != Role::targets) append(text_of(info.operands[i], instruction.operands[i]));
    }
    vm::for_each_target(&image_.code[at], instruction.size, [&](int32_t distance) { append(label(at + distance)); });
    text_ += '\n';
  }

  [[nodiscard]] std::string label(uint32_t offset) const { return fmt::format("L{}", labels_.at(offset)); }

  [[nodiscard]] std::string register_name(uint32_t reg) const {
    const vm::RegisterType type = image_.register_types[function_.registers][reg];
    return fmt::format("{}{}", " ilf"[static_cast<int>(type)], reg);
  }

  [[nodiscard]] std::string text_of(vm::OperandKind kind, const vm::Operand& operand) const {
    const uint32_t value = operand[Part::value];
    switch (kind.role) {
      case Role::in:
      case Role::out: return register_name(operand[Part::reg]);
      case Role::constant: return constant_text(kind.shape, operand);
      case Role::read:
      case Role::write: return memory_text(kind.shape, operand);
      case Role::now: return "now";
      case Role::tick: return "tick";
      case Role::callee: return callee_text(operand);
      case Role::fault: return vm::name_of(static_cast<vm::Fault>(value));
      case Role::maths_function: return vm::maths_infos[value].name;
      case Role::sense: return std::string(string(tables_.keys[value].name));
      case Role::lane: {
        const vm::LaneInfo& lane = tables_.lanes[value];
        return fmt::format("{}.{}", string(tables_.keys[lane.key].name), lane.above != 0 ? "above" : "below");
      }
      case Role::any_extern:
      case Role::extern_function:
      case Role::extern_action: return std::string(string(tables_.externs[value].name));
      case Role::service:
        return fmt::format("{} {}", vm::name_of(static_cast<vm::Service>(operand[Part::high])), value);
      default: return std::to_string(value);
    }
  }

  static std::string constant_text(vm::Shape shape, const vm::Operand& operand) {
    const uint32_t low = operand[Part::value];
    if (shape == vm::Shape::f32) return fmt::format("{}f", std::bit_cast<float>(low));
    if (shape == vm::Shape::i32) return std::to_string(static_cast<int32_t>(low));
    return std::to_string(static_cast<int64_t>(uint64_t{operand[Part::high]} << 32 | low));
  }

  [[nodiscard]] std::string memory_text(vm::Shape shape, const vm::Operand& operand) const {
    constexpr std::string_view spaces[] = {"frame", "scratch", "key ", "sense ", "team", "event", "constants"};
    constexpr std::string_view shapes[] = {"", ".flag", ".u8", ".u16", ".i32", ".i64", ".f32"};
    const auto space = static_cast<vm::Space>(operand[Part::space]);
    std::string text(spaces[operand[Part::space]]);
    if (space == vm::Space::key || space == vm::Space::sense) text += string(tables_.keys[operand[Part::key]].name);
    text += fmt::format("[{}", operand[Part::offset]);
    if (operand[Part::reg] != vm::no_index_register) {
      text += fmt::format(" + {} * {} <= {}", register_name(operand[Part::reg]), operand[Part::scale],
                          operand[Part::limit]);
    }
    return fmt::format("{}]{}", text, shape <= vm::Shape::f32 ? shapes[static_cast<int>(shape)] : "");
  }

  [[nodiscard]] std::string callee_text(const vm::Operand& operand) const {
    const vm::FunctionInfo& callee = image_.functions[operand[Part::value]];
    std::string text = fmt::format("{}(", string(callee.name));
    for (uint32_t i = 0; i < callee.parameter_count; ++i) {
      text += (i == 0 ? "" : ", ") + register_name(operand[Part::reg] + i);
    }
    return fmt::format("{}) frame[{}] scratch[{}]", text, operand[Part::offset], operand[Part::window]);
  }

  const vm::Image& image_;
  const vm::Tables<vm::View>& tables_;
  const vm::FunctionInfo& function_;
  const SourceLine& source_line_;
  std::string& text_;
  std::map<uint32_t, uint32_t> labels_;  // by offset
  vm::Position last_{};
  uint32_t still_fused_ = 0;
};

}  // namespace

std::string disassemble(const vm::Image& image, const SourceLine& source_line) {
  std::string text;
  for (const vm::FunctionInfo& function : image.functions) {
    if (!text.empty()) text += '\n';
    FunctionListing(image, function, source_line, text).write();
  }
  return text;
}

}  // namespace ruse::bytecode
