#pragma once

#include <cstdint>

#include "vm/format/footprint.h"
#include "vm/format/instruction.h"
#include "vm/format/verifier/verification.h"

namespace ruse::vm {

// Checks the operands of one function's instructions, other than their targets, and notes what they need.
class OperandVerifier {
 public:
  OperandVerifier(Verification& verification, const FunctionInfo& function, uint32_t& need_count)
      : v(verification),
        function_(function),
        registers_(v.image.register_types[function.registers]),
        need_count_(need_count) {}

  bool check(const Instruction& instruction);

 private:
  bool check(OperandKind kind, const Operand& operand);
  bool check_register(uint32_t reg, Shape shape);
  bool check_extern(Role role, uint32_t index);
  bool check_service(const Operand& operand);
  bool check_callee(const Operand& operand);
  bool check_memory(OperandKind kind, const Operand& operand);
  bool check_key(uint32_t key, Space space);
  [[nodiscard]] uint32_t size_of_space(Space space, uint32_t key) const;
  void need(Need::Kind kind, uint32_t index);

  Verification& v;
  const FunctionInfo& function_;
  View<RegisterType> registers_;
  uint32_t& need_count_;
  const Operand* subject_ = nullptr;  // the instruction's first operand, which says how large its memory is
};

}  // namespace ruse::vm
