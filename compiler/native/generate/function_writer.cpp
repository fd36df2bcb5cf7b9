#include "compiler/native/generate/function_writer.h"

#include "vm/format/references.h"

namespace ruse::native {

void FunctionWriter::locate(const Metadata::Scope& scope, uint32_t position) {
  position_ = position;
  location_ = unit.metadata.location(scope, position);
}

Label FunctionWriter::new_label() { return "b" + std::to_string(count_++); }

void FunctionWriter::start_block(const Label& label) {
  body_ += label;
  body_ += ":\n";
}

Value FunctionWriter::variable(std::string_view type) {
  Value address = "%r" + std::to_string(count_++);
  variables_ += fmt::format("  {} = alloca {}, align 8\n", address, type);
  return address;
}

Value FunctionWriter::offset(const Value& base, uint64_t bytes) {
  return bytes == 0 ? base : value("getelementptr i8, ptr {}, i64 {}", base, bytes);
}

Value FunctionWriter::item(const Value& base, const Value& index, uint64_t item_size) {
  return value("getelementptr [{} x i8], ptr {}, i64 {}", item_size, base, value("zext i32 {} to i64", index));
}

// Frames are packed, and the game chooses its senses' strides, so nothing is taken to be aligned.
Value FunctionWriter::load(std::string_view type, const Pointer& from) {
  return value("load {}, ptr {}, align 1{}", type, from.address, unit.metadata.access(from.memory));
}

void FunctionWriter::store(std::string_view type, const Value& stored, const Pointer& to) {
  line("store {} {}, ptr {}, align 1{}", type, stored, to.address, unit.metadata.access(to.memory));
}

Value FunctionWriter::read(const ContextField& field) {
  if (field.offset == context::slot.offset && !slot.empty()) return slot;
  const std::string_view range =
      field.offset == context::now.offset ? ", !range !{i64 0, i64 -9223372036854775808}" : "";
  return value("load {}, ptr {}{}{}{}", field.type, field_address(field), unit.metadata.access(Memory::context),
               field.is_fixed_in_a_visit ? invariance() : "", range);
}

void FunctionWriter::write(const ContextField& field, const Value& written) {
  line("store {} {}, ptr {}{}", field.type, written, field_address(field), unit.metadata.access(Memory::context));
}

Value FunctionWriter::read_table(std::string_view type, const Value& address) {
  return value("load {}, ptr {}{}{}", type, address, unit.metadata.access(Memory::given), invariance());
}

Value FunctionWriter::row(vm::Table table, uint32_t number) {
  if (unit.rows_symbol.empty() || table == vm::no_table) return std::to_string(number);
  return read_table("i32", offset(unit.rows_symbol, unit.place_of(table, number) * sizeof(uint32_t)));
}

// A SenseSource starts with its only pointer.
Value FunctionWriter::sense_source(uint32_t key, size_t member) {
  const auto on_target = [&](size_t bytes) {
    return bytes == 0 ? 0 : bytes - sizeof(void*) + unit.target.pointer_size();
  };
  return offset(read(context::senses), key * on_target(sizeof(vm::SenseSource)) + on_target(member));
}

Value FunctionWriter::sense_address(uint32_t key) {
  if (const auto kept = kept_senses_.find(key); kept != kept_senses_.end())
    return value("load volatile ptr, ptr {}", kept->second);
  const Value base = read_table("ptr", sense_source(key, offsetof(vm::SenseSource, base)));
  const Value stride =
      value("zext i32 {} to i64", read_table("i32", sense_source(key, offsetof(vm::SenseSource, stride))));
  const Value index = value("zext i32 {} to i64", read(context::slot));
  return value("getelementptr i8, ptr {}, i64 {}", base, value("mul i64 {}, {}", index, stride));
}

// Volatile, or LLVM would move the work back to where the sense is read.
void FunctionWriter::keep_sense_address(uint32_t key) {
  const Value address = sense_address(key);
  line("store volatile ptr {}, ptr {}", address, kept_senses_[key] = variable("ptr"));
}

Label FunctionWriter::fault_block(vm::Fault fault) {
  FaultSite& site = faults_[{fault, position_}];
  if (site.label.empty()) site = {new_label(), location_};
  return site.label;
}

void FunctionWriter::leave_if(const Value& condition, const Label& target) {
  const Label onward = new_label();
  line("br i1 {}, label %{}, label %{}{}", condition, target, onward, Metadata::rarely_true);
  start_block(onward);
}

std::string FunctionWriter::finish() {
  for (const auto& [fault, site] : faults_) {
    location_ = site.location;
    start_block(site.label);
    write(context::fault, std::to_string(static_cast<uint32_t>(fault.first)));
    write(context::fault_position, row(vm::Table::positions, fault.second));
    jump(unwind);
  }
  return "entry:\n" + variables_ + body_;
}

Value FunctionWriter::start_value() {
  Value result = "%v" + std::to_string(count_++);
  body_ += "  ";
  body_ += result;
  body_ += " =";
  return result;
}

void FunctionWriter::append(std::string_view instruction) {
  body_ += ' ';
  body_ += instruction;
  body_ += location_;
  body_ += '\n';
}

Value FunctionWriter::field_address(const ContextField& field) {
  Value& address = field_addresses_[field.offset];
  if (address.empty()) {
    constexpr size_t first_pointer = context::agents.offset;
    const size_t at =
        field.offset < first_pointer ? field.offset : first_pointer + after_pointers(field.offset - first_pointer);
    address = "%field" + std::to_string(at);
    variables_ += fmt::format("  {} = getelementptr i8, ptr %context, i64 {}\n", address, at);
  }
  return address;
}

// A test's steps tick the world, and so change what no agent's code can.
std::string_view FunctionWriter::invariance() const {
  return agent_type == FunctionFacts::no_type ? "" : Metadata::invariant;
}

}  // namespace ruse::native
