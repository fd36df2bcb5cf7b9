// Calls to the program's own functions, to the game and to the runtime.
#include "compiler/native/generate/translator.h"
#include "vm/format/references.h"

namespace ruse::native {

Value Translator::call(const ir::Instruction& instruction) {
  std::vector<Value> arguments;
  arguments.reserve(instruction.arguments.size());
  for (const ir::Operand& argument : instruction.arguments) arguments.push_back(get(argument));
  const Bases bases{out_.offset(bases_.frame, {instruction.at.offset}),
                    out_.offset(bases_.scratch, {instruction.from.offset})};

  if (const auto inlined = plan_.inlined.find(&instruction); inlined != plan_.inlined.end()) {
    const uint32_t callee = out_.inlined_copy(instruction.index, {copy_, instruction.position});
    Value result = Translator(out_, *inlined->second, bases, callee).translate(arguments);
    locate(instruction.position);
    return result;
  }
  if (unit_.survey.is_plain_call(instruction)) {
    Value result = call_shared_copy(instruction, bases, arguments);
    if (unit_.survey[instruction.index].can_fault) out_.jump_if(has_faulted(), FunctionWriter::unwind, Odds::rare);
    return result;
  }

  const Value saved_fuel = out_.read(context::fuel);
  borrow_fuel(out_.read(context::budget));
  call_shared_copy(instruction, bases, arguments);
  borrow_fuel(saved_fuel);
  out_.when(has_faulted(), Odds::rare,
            [&] { call_service(vm::Service::cleanup_fault, 0, out_.i64(0), out_.null(Scalar::pointer)); });
  return {};
}

// As vm::borrow_fuel does.
void Translator::borrow_fuel(const Value& wanted) {
  using enum Operation;
  const Value held = out_.maximum(out_.read(context::fuel), out_.i64(0));
  const Value borrowed = out_.read(context::borrowed);
  const Value spare =
      out_.apply(subtract, out_.with(multiply, out_.read(context::budget), vm::spare_budgets), borrowed);
  const Value loan = out_.minimum(out_.apply(subtract, wanted, held), spare);
  out_.write(context::fuel, out_.apply(add, held, loan));
  out_.write(context::borrowed, out_.apply(add, borrowed, loan));
}

Value Translator::call_shared_copy(const ir::Instruction& instruction, const Bases& bases,
                                   std::span<const Value> arguments) {
  std::vector<Value> all{out_.context(), out_.agent, bases.frame, bases.scratch};
  all.insert(all.end(), arguments.begin(), arguments.end());
  const bool shares_wake = out_.own_wake && unit_.survey[instruction.index].wakes;
  if (shares_wake) out_.write(context::wake, out_.wake());
  const Scalar type = scalar_of(unit_.module.functions[instruction.index].result);
  Value result = out_.call_own(type, unit_.shared_copy(instruction.index), all);
  if (shares_wake) out_.set_wake(out_.read(context::wake));
  return result;
}

Value Translator::binding(Scalar type, uint32_t extern_index, size_t member) {
  const Offset offset = among_pointers(extern_index * sizeof(vm::Binding) + member);
  return out_.read_table(type, out_.offset(out_.read(context::bindings), offset));
}

Value Translator::bound_function(uint32_t extern_index) {
  const bool is_action = unit_.module.tables.externs[extern_index].kind == vm::ExternKind::action;
  return binding(Scalar::code, extern_index,
                 is_action ? offsetof(vm::Binding, start) : offsetof(vm::Binding, function));
}

Value Translator::required_function(uint32_t extern_index, header::ExternPart part) {
  // The runtime stands between a script and any answer that may hold an entity, to note that it has been seen.
  const auto& tables = unit_.module.tables;
  const vm::ExternInfo& declared = tables.externs[extern_index];
  const bool is_watched = declared.kind != vm::ExternKind::action && declared.result_type != vm::no_index &&
                          !vm::is_bindable(tables.types[declared.result_type].kind);
  if (unit_.is_linked(extern_index) && !is_watched) return out_.symbol(unit_.linked_symbol(extern_index, part));
  Value function = bound_function(extern_index);
  out_.fault_if(out_.apply(Operation::equal, function, out_.null(Scalar::code)), vm::Fault::extern_unbound);
  return function;
}

Value Translator::is_bound(uint32_t extern_index) {
  return unit_.is_linked(extern_index) ? out_.i32(1) : to_bool(is_not_null(bound_function(extern_index)));
}

void Translator::call_extern(const ir::Instruction& instruction) {
  const Pointer arguments = pointer_to(instruction.at);
  const Pointer result = pointer_to(instruction.from);
  const Value function = required_function(instruction.index, header::ExternPart::function);
  const Value user = user_of(instruction.index);
  out_.call(signature::extern_function, function, {user, self(), arguments.address, result.address});
  check_extern_fault();
}

void Translator::check_extern_fault() {
  const Value bit = out_.with(Operation::bit_and, out_.read(context::attention), vm::extern_has_faulted);
  out_.fault_if(out_.with(Operation::not_equal, bit, 0), vm::Fault::by_game);
}

void Translator::start_action(const ir::Instruction& instruction) {
  using enum Operation;
  const Pointer arguments = pointer_to(instruction.at);
  const Pointer record = pointer_to(instruction.from);
  const Value function = required_function(instruction.index, header::ExternPart::start);
  const Pointer last_ticket = in_agent(offsetof(vm::AgentHeader, last_ticket));
  const Value ticket = out_.with(add, out_.load(Scalar::i32, last_ticket), 1);
  out_.store(ticket, last_ticket);
  out_.store(ticket, out_.member(record, offsetof(vm::ActionRecord, ticket)));

  const Value user = user_of(instruction.index);
  const Value reply = out_.call(signature::action_start, function, {user, self(), ticket, arguments.address});

  // Without branches, since whether an action will fail is not to be predicted.
  static_assert(vm::ActionRecord::will_fail == vm::ActionRecord::will_succeed + 1);
  const Value minus_one_if_failing = out_.with(shift_right_signed, reply, 63);
  const Value delay = out_.apply(bit_xor, reply, minus_one_if_failing);
  const Value end = out_.apply(add, out_.read(context::now), delay);
  const Value ends_at = out_.select(out_.with(below, end, INT64_MAX), end, out_.i64(INT64_MAX));
  const Value state =
      out_.resize(out_.apply(subtract, out_.i64(vm::ActionRecord::will_succeed), minus_one_if_failing), Scalar::i8);
  out_.store(ends_at, out_.member(record, offsetof(vm::ActionRecord, ends_at)));
  out_.store(state, out_.member(record, offsetof(vm::ActionRecord, state)));
  const Value agent = out_.resize(out_.agent, Scalar::i32);
  set_latest_record(out_.resize(out_.apply(subtract, out_.resize(record.address, Scalar::i32), agent), Scalar::i16));
  check_extern_fault();
}

void Translator::set_latest_record(const Value& offset) {
  out_.store(offset, out_.at_slot(out_.read(context::latest_records), sizeof(uint16_t)));
}

void Translator::end_action(const ir::Instruction& instruction) {
  const Pointer record = pointer_to(instruction.from);
  const Value outcome = get(instruction.a);
  out_.store(out_.integer(Scalar::i8, vm::ActionRecord::ended), out_.member(record, offsetof(vm::ActionRecord, state)));
  set_latest_record(out_.integer(Scalar::i16, 0));
  const auto call_end = [&](const Value& function) {
    const Value user = user_of(instruction.index);
    const Value ticket = out_.load(Scalar::i32, out_.member(record, offsetof(vm::ActionRecord, ticket)));
    out_.call(signature::action_end, function, {user, self(), ticket, outcome});
  };
  if (unit_.is_linked(instruction.index))
    return call_end(out_.symbol(unit_.linked_symbol(instruction.index, header::ExternPart::end)));
  const Value function = binding(Scalar::code, instruction.index, offsetof(vm::Binding, end));
  out_.when(is_not_null(function), Odds::even, [&] { call_end(function); });
}

Value Translator::call_service(vm::Service service, uint32_t index, const Value& argument, const Value& memory) {
  const Value row = out_.row(vm::table_of(service), index);
  return out_.call(signature::service, out_.read(context::service),
                   {out_.context(), out_.i32(static_cast<uint32_t>(service)), row, argument, memory});
}

void Translator::service(const ir::Instruction& instruction) {
  Value argument = instruction.a.type == ir::Type::none ? out_.i64(0) : get(instruction.a);
  if (argument.type == Scalar::i32) argument = out_.convert(Conversion::extend_sign, argument, Scalar::i64);
  const Value fault =
      call_service(instruction.service, instruction.index, argument, pointer_to(instruction.at).address);
  const Value failed = is_not_zero(fault);
  out_.when(failed, Odds::rare, [&] { out_.note_fault(fault); });
  out_.jump_if(failed, FunctionWriter::unwind, Odds::rare);
}

}  // namespace ruse::native
