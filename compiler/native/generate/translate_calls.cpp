// Calls to the program's own functions, to the game and to the runtime.
#include "compiler/native/generate/translator.h"
#include "vm/format/references.h"

namespace ruse::native {

Value Translator::call(const ir::Instruction& instruction) {
  std::vector<Value> arguments;
  arguments.reserve(instruction.arguments.size());
  for (const ir::Operand& argument : instruction.arguments) arguments.push_back(get(argument));
  const Bases bases{out_.offset(bases_.frame, instruction.at.offset),
                    out_.offset(bases_.scratch, instruction.from.offset)};

  if (const auto inlined = plan_.inlined.find(&instruction); inlined != plan_.inlined.end()) {
    const Metadata::Scope scope = unit_.metadata.inlined_scope(instruction.index, scope_, instruction.position);
    Value result = Translator(out_, *inlined->second, bases, scope).translate(arguments);
    out_.locate(scope_, instruction.position);
    return result;
  }
  if (unit_.survey.is_plain_call(instruction)) {
    Value result = call_shared_copy(instruction, bases, arguments);
    if (unit_.survey[instruction.index].can_fault) out_.leave_if(has_faulted(), FunctionWriter::unwind);
    return result;
  }

  const Value saved_fuel = out_.read(context::fuel);
  borrow_fuel(out_.read(context::budget));
  call_shared_copy(instruction, bases, arguments);
  borrow_fuel(saved_fuel);
  out_.when(has_faulted(), [&] { call_service(vm::Service::cleanup_fault, 0, "0", "null"); }, Metadata::rarely_true);
  return {};
}

// As vm::borrow_fuel does.
void Translator::borrow_fuel(const Value& wanted) {
  const Value fuel = out_.read(context::fuel);
  const Value held = out_.value("select i1 {}, i64 {}, i64 0", out_.value("icmp sgt i64 {}, 0", fuel), fuel);
  const Value borrowed = out_.read(context::borrowed);
  const Value budgets = out_.value("mul i64 {}, {}", out_.read(context::budget), vm::spare_budgets);
  const Value spare = out_.value("sub i64 {}, {}", budgets, borrowed);
  const Value lack = out_.value("sub i64 {}, {}", wanted, held);
  const Value loan =
      out_.value("select i1 {}, i64 {}, i64 {}", out_.value("icmp slt i64 {}, {}", lack, spare), lack, spare);
  out_.write(context::fuel, out_.value("add i64 {}, {}", held, loan));
  out_.write(context::borrowed, out_.value("add i64 {}, {}", borrowed, loan));
}

Value Translator::call_shared_copy(const ir::Instruction& instruction, const Bases& bases,
                                   std::span<const Value> arguments) {
  const ir::Function& callee = unit_.module.functions[instruction.index];
  std::string text = fmt::format("call {} {}(ptr %context, ptr %agent, ptr {}, ptr {}", llvm_type(callee.result),
                                 unit_.shared_copy(instruction.index), bases.frame, bases.scratch);
  for (size_t i = 0; i < arguments.size(); ++i) {
    text += fmt::format(", {} {}", llvm_type(callee.registers[i]), arguments[i]);
  }
  const bool shares_wake = !out_.own_wake.empty() && unit_.survey[instruction.index].wakes;
  if (shares_wake) out_.write(context::wake, out_.wake());
  Value result;
  if (callee.result != ir::Type::none) {
    result = out_.value("{})", text);
  } else {
    out_.line("{})", text);
  }
  if (shares_wake) out_.set_wake(out_.read(context::wake));
  return result;
}

Value Translator::binding(uint32_t extern_index, size_t member) {
  const size_t offset = out_.after_pointers(extern_index * sizeof(vm::Binding) + member);
  return out_.read_table("ptr", out_.offset(out_.read(context::bindings), offset));
}

Value Translator::bound_function(uint32_t extern_index) {
  const bool is_action = unit_.module.tables.externs[extern_index].kind == vm::ExternKind::action;
  return binding(extern_index, is_action ? offsetof(vm::Binding, start) : offsetof(vm::Binding, function));
}

Value Translator::required_function(uint32_t extern_index, header::ExternPart part) {
  // The runtime stands between a script and any answer that may hold an entity, to note that it has been seen.
  const auto& tables = unit_.module.tables;
  const vm::ExternInfo& declared = tables.externs[extern_index];
  const bool is_watched = declared.kind != vm::ExternKind::action && declared.result_type != vm::no_index &&
                          !vm::is_bindable(tables.types[declared.result_type].kind);
  if (unit_.is_linked(extern_index) && !is_watched) return unit_.linked_symbol(extern_index, part);
  Value function = bound_function(extern_index);
  out_.fault_if(out_.value("icmp eq ptr {}, null", function), vm::Fault::extern_unbound);
  return function;
}

Value Translator::is_bound(uint32_t extern_index) {
  if (unit_.is_linked(extern_index)) return "1";
  return to_bool(out_.value("icmp ne ptr {}, null", bound_function(extern_index)));
}

void Translator::call_extern(const ir::Instruction& instruction) {
  const Pointer arguments = pointer_to(instruction.at);
  const Pointer result = pointer_to(instruction.from);
  const Value function = required_function(instruction.index, header::ExternPart::function);
  const Value user = binding(instruction.index, offsetof(vm::Binding, user));
  out_.line("call void {}(ptr {}, i64 {}, ptr {}, ptr {}) nounwind", function, user, self(), arguments.address,
            result.address);
  check_extern_fault();
}

void Translator::check_extern_fault() {
  const Value bit = out_.value("and i32 {}, {}", out_.read(context::attention), vm::extern_has_faulted);
  out_.fault_if(out_.value("icmp ne i32 {}, 0", bit), vm::Fault::by_game);
}

void Translator::start_action(const ir::Instruction& instruction) {
  const Pointer arguments = pointer_to(instruction.at);
  const Pointer record = pointer_to(instruction.from);
  const Value function = required_function(instruction.index, header::ExternPart::start);
  const Pointer last_ticket = in_header(offsetof(vm::AgentHeader, last_ticket));
  const Value ticket = out_.value("add i32 {}, 1", out_.load("i32", last_ticket));
  out_.store("i32", ticket, last_ticket);
  out_.store("i32", ticket, {out_.offset(record.address, offsetof(vm::ActionRecord, ticket)), record.memory});

  const Value user = binding(instruction.index, offsetof(vm::Binding, user));
  const Value reply = out_.value("call i64 {}(ptr {}, i64 {}, i32 {}, ptr {}) nounwind", function, user, self(), ticket,
                                 arguments.address);

  // Without branches, since whether an action will fail is not to be predicted.
  static_assert(vm::ActionRecord::will_fail == vm::ActionRecord::will_succeed + 1);
  const Value minus_one_if_failing = out_.value("ashr i64 {}, 63", reply);
  const Value delay = out_.value("xor i64 {}, {}", reply, minus_one_if_failing);
  const Value end = out_.value("add i64 {}, {}", out_.read(context::now), delay);
  const Value ends_at = out_.value("call i64 @llvm.umin.i64(i64 {}, i64 {})", end, INT64_MAX);
  const Value state = out_.value("sub i8 {}, {}", int{vm::ActionRecord::will_succeed},
                                 out_.value("trunc i64 {} to i8", minus_one_if_failing));
  out_.store("i64", ends_at, {out_.offset(record.address, offsetof(vm::ActionRecord, ends_at)), record.memory});
  out_.store("i8", state, {out_.offset(record.address, offsetof(vm::ActionRecord, state)), record.memory});
  const Value agent = out_.value("ptrtoint ptr %agent to i16");
  set_latest_record(out_.value("sub i16 {}, {}", out_.value("ptrtoint ptr {} to i16", record.address), agent));
  check_extern_fault();
}

void Translator::set_latest_record(const Value& offset) {
  const Value all = out_.read(context::latest_records);
  out_.store("i16", offset, {out_.item(all, out_.read(context::slot), sizeof(uint16_t)), Memory::schedule});
}

void Translator::end_action(const ir::Instruction& instruction) {
  const Pointer record = pointer_to(instruction.from);
  const Value outcome = get(instruction.a);
  out_.store("i8", std::to_string(int{vm::ActionRecord::ended}),
             {out_.offset(record.address, offsetof(vm::ActionRecord, state)), record.memory});
  set_latest_record("0");
  const Value function = unit_.is_linked(instruction.index)
                             ? unit_.linked_symbol(instruction.index, header::ExternPart::end)
                             : binding(instruction.index, offsetof(vm::Binding, end));
  out_.when(out_.value("icmp ne ptr {}, null", function), [&] {
    const Value user = binding(instruction.index, offsetof(vm::Binding, user));
    const Value ticket =
        out_.load("i32", {out_.offset(record.address, offsetof(vm::ActionRecord, ticket)), record.memory});
    out_.line("call void {}(ptr {}, i64 {}, i32 {}, i32 {}) nounwind", function, user, self(), ticket, outcome);
  });
}

Value Translator::call_service(vm::Service service, uint32_t index, const Value& argument, const Value& memory) {
  const Value row = out_.row(vm::table_of(service), index);
  return out_.value("call i32 {}(ptr %context, i32 {}, i32 {}, i64 {}, ptr {}) nounwind", out_.read(context::service),
                    static_cast<uint32_t>(service), row, argument, memory);
}

void Translator::service(const ir::Instruction& instruction) {
  Value argument = instruction.a.type == ir::Type::none ? "0" : get(instruction.a);
  if (instruction.a.type == ir::Type::i32) argument = out_.value("sext i32 {} to i64", argument);
  const Value fault =
      call_service(instruction.service, instruction.index, argument, pointer_to(instruction.at).address);
  const Value failed = out_.value("icmp ne i32 {}, 0", fault);
  const auto note_fault = [&] {
    out_.write(context::fault, fault);
    out_.write(context::fault_position, out_.row(vm::Table::positions, instruction.position));
  };
  out_.when(failed, note_fault, Metadata::rarely_true);
  out_.leave_if(failed, FunctionWriter::unwind);
}

}  // namespace ruse::native
