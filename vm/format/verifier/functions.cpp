// The tables that describe the code.
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_register_type(Verification& v, RegisterType type) {
  RUSE_REQUIRE(v, type != RegisterType::none && type <= RegisterType::f32, "no such type");
  return true;
}

bool verify_function(Verification& v, const FunctionInfo& function) {
  const Image& image = v.image;
  RUSE_REQUIRE(v, v.is_string(function.name), "no such string");
  RUSE_REQUIRE(v, v.is_position(function.position), "no such position");
  const Range before = &function == image.functions.begin() ? Range{} : (&function)[-1].code;
  RUSE_REQUIRE(v, image.code.holds(function.code) && function.code.first == before.first + before.count,
               "its code does not follow the last function's");
  RUSE_REQUIRE(v, image.register_types.holds(function.registers) && function.registers.count <= max_registers,
               "no such registers");
  RUSE_REQUIRE(v, function.parameter_count <= function.registers.count && function.parameter_count <= max_parameters,
               "it has too many parameters");
  RUSE_REQUIRE(v, function.result <= static_cast<uint32_t>(RegisterType::f32), "no such type");
  RUSE_REQUIRE(v, function.frame_size <= max_agent_size, "its frame is too large");
  RUSE_REQUIRE(v, is_alignment(function.frame_alignment), "its frame is not aligned");
  RUSE_REQUIRE(v, function.scratch_size <= v.tables.program.scratch_size, "it needs more scratch than there is");
  RUSE_REQUIRE(v, (function.registers.count + 1) * register_size <= image.working_size,
               "it needs more working memory than there is");
  return true;
}

bool verify_entry(Verification& v, const EntryInfo& entry) {
  RUSE_REQUIRE(v, entry.function < v.image.functions.size(), "no such function");
  const FunctionInfo& function = v.image.functions[entry.function];
  const bool takes_i32 =
      function.parameter_count == 1 && v.image.register_types[function.registers.first] == RegisterType::i32;
  RUSE_REQUIRE(v, function.parameter_count == 0 || takes_i32, "it takes more than an i32");
  RUSE_REQUIRE(v, function.result == static_cast<uint32_t>(RegisterType::none), "it has a result");
  return true;
}

bool verify_code_position(Verification& v, const CodePosition& row) {
  const bool first = &row == v.image.code_positions.begin();
  RUSE_REQUIRE(v, first ? row.offset == 0 : row.offset > (&row)[-1].offset, "it is out of order");
  RUSE_REQUIRE(v, v.is_position(row.position), "no such position");
  return true;
}

}  // namespace

bool verify_functions(Verification& v) {
  const Image& image = v.image;
  v.enter(nullptr, 0);
  RUSE_REQUIRE(v, !image.code_positions.empty(), "its code has no positions");
  return v.each("register", image.register_types, verify_register_type) &&
         v.each("function", image.functions, verify_function) && v.each("entry", image.entries, verify_entry) &&
         v.each("code position", image.code_positions, verify_code_position);
}

}  // namespace ruse::vm
