// Sound images, taken apart so that one thing can be made wrong.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "compiler/bytecode/parts.h"
#include "vm/format/instruction.h"

namespace ruse::tests {

const std::vector<uint8_t>& sound_image();

// An operand, by those of its parts that are not 0.
vm::Operand operand(std::initializer_list<std::pair<vm::Part, uint32_t>> parts);
inline vm::Operand reg(uint32_t number) { return operand({{vm::Part::reg, number}}); }
inline vm::Operand value(int64_t number) { return operand({{vm::Part::value, static_cast<uint32_t>(number)}}); }
inline vm::Operand frame(uint32_t offset) { return operand({{vm::Part::offset, offset}}); }
inline vm::Operand in_space(vm::Space space, uint32_t offset = 0) {
  return operand({{vm::Part::space, static_cast<uint32_t>(space)}, {vm::Part::offset, offset}});
}

struct Line {
  vm::Opcode opcode;
  std::vector<vm::Operand> operands;
};

struct Forgery : vm::Tables<ir::Vector>, bytecode::CodeTables {
  Forgery();

  // What the verifier says of it; empty if it is accepted.
  [[nodiscard]] std::string verdict() const;

  // The first row for which `fits` holds.
  template <class Row, class Fits>
  static Row& first(std::vector<Row>& rows, Fits fits) {
    for (Row& row : rows) {
      if (fits(row)) return row;
    }
    throw std::logic_error("everything.ruse has no such row");
  }
  template <class Row, class Kind>
  static Row& of_kind(std::vector<Row>& rows, Kind kind) {
    return first(rows, [&](const Row& row) { return row.kind == kind; });
  }
  template <class Row, class Kind>
  static uint32_t index_of(std::vector<Row>& rows, Kind kind) {
    return static_cast<uint32_t>(&of_kind(rows, kind) - rows.data());
  }

  // Its registers are an i32, an i64 and an f32, and it may write bytes 24 to 64 of its frame. It ends in `leave`.
  vm::FunctionInfo& add_function(std::vector<Line> lines = {});
  [[nodiscard]] uint32_t last_function() const { return static_cast<uint32_t>(functions.size() - 1); }
  uint32_t add_entry(uint32_t function);
  // A node with these children, side by side, all at its own base.
  vm::NodeInfo& add_node(const std::vector<uint32_t>& child_nodes = {});
  [[nodiscard]] uint32_t last_node() const { return static_cast<uint32_t>(nodes.size() - 1); }
};

struct Breach {
  const char* rule;
  void (*commit)(Forgery&);
};

extern const std::vector<Breach> breaches_of_tables, breaches_of_code;

inline constexpr uint32_t nowhere = 1'000'000;

}  // namespace ruse::tests

#define RUSE_BREACH(rule, ...) {rule, [](Forgery& f) { __VA_ARGS__; }}
