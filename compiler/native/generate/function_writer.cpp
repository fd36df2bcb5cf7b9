#include "compiler/native/generate/function_writer.h"

#include "compiler/ir/ops.h"
#include "vm/format/references.h"

namespace ruse::native {

Value FunctionWriter::constant(const ir::Operand& operand) const {
  return operand.type == ir::Type::f32 ? real(ir::float_of(operand)) : integer(scalar_of(operand.type), operand.bits);
}

Value FunctionWriter::row(vm::Table table, uint32_t number) {
  if (!unit.partition.is_split || table == vm::no_table) return i32(number);
  return read_row(unit.place_of(table, number));
}

// A SenseSource starts with its only pointer.
Value FunctionWriter::sense_source(uint32_t key, size_t member) {
  Offset distance{key * (sizeof(vm::SenseSource) - sizeof(void*)), key};
  if (member != 0) distance = {distance.bytes + member - sizeof(void*), distance.pointers + 1};
  return offset(read(context::senses), distance);
}

Value FunctionWriter::sense_address(uint32_t key) {
  if (const auto kept = kept_senses_.find(key); kept != kept_senses_.end()) return get(kept->second);
  const Value base = read_table(Scalar::pointer, sense_source(key, offsetof(vm::SenseSource, base)));
  const Value stride =
      resize(read_table(Scalar::i32, sense_source(key, offsetof(vm::SenseSource, stride))), Scalar::i64);
  return item(base, apply(Operation::multiply, resize(slot(), Scalar::i64), stride), 1);
}

// Volatile, or the optimiser would move the work back to where the sense is read.
void FunctionWriter::keep_sense_address(uint32_t key) {
  const Value address = sense_address(key);
  set(kept_senses_[key] = variable(Scalar::pointer, true), address);
}

Label FunctionWriter::fault_block(vm::Fault fault) {
  FaultSite& site = faults_[{fault, origin_.position}];
  if (site.label.empty()) site = {new_label(), origin_};
  return site.label;
}

void FunctionWriter::note_fault(const Value& fault) {
  write(context::fault, fault);
  write(context::fault_position, row(vm::Table::positions, origin_.position));
}

std::string FunctionWriter::finish() {
  for (const auto& [kind_and_position, site] : faults_) {
    locate(site.origin);
    start_block(site.label);
    note_fault(i32(static_cast<uint32_t>(kind_and_position.first)));
    jump(unwind);
  }
  return definition();
}

}  // namespace ruse::native
