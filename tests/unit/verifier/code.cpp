// One way to break each rule about functions and their code.
#include <algorithm>

#include "tests/unit/verifier/forgery.h"
#include "vm/core/context.h"
#include "vm/core/maths.h"

namespace ruse::tests {
namespace {

using namespace vm;

Operand key_of(Forgery& f, KeyKind kind) { return operand({{Part::key, Forgery::index_of(f.keys, kind)}}); }

FunctionInfo& add_line(Forgery& f, Opcode opcode, std::vector<Operand> operands = {}) {
  return f.add_function({{opcode, std::move(operands)}});
}

// Calls the latest function, which is like its caller unless it has been changed.
void add_call(Forgery& f, Part part = Part::offset, uint32_t number = 0) {
  add_line(f, Opcode::call, {operand({{Part::value, f.last_function()}, {Part::reg, 0}, {part, number}})});
}

void walk_with_latest(Forgery& f) { f.agents[0].walk_entry = f.add_entry(f.last_function()); }

void read_a_new_key(Forgery& f) {
  f.keys.push_back({.type = Forgery::index_of(f.types, TypeKind::integer)});
  add_line(f, Opcode::load_key_i32, {reg(0), operand({{Part::key, static_cast<uint32_t>(f.keys.size() - 1)}})});
}

void take_a_test_step(Forgery& f) {
  f.test_steps.push_back({.kind = TestStepKind::advance, .values_type = f.events[0].fields_type});
  const Operand step = operand({{Part::value, static_cast<uint32_t>(f.test_steps.size() - 1)},
                                {Part::high, static_cast<uint32_t>(Service::test_step)}});
  add_line(f, Opcode::service, {step, in_space(Space::frame, 24), reg(1)});
}

void shout_from(Forgery& f, uint32_t offset) {
  const Operand command = value(Forgery::index_of(f.externs, ExternKind::command));
  add_line(f, Opcode::call_extern, {command, in_space(Space::frame, offset), in_space(Space::frame)});
}

void load_item(Forgery& f, uint32_t limit) {
  const Operand item = operand({{Part::offset, 24}, {Part::limit, limit}, {Part::scale, 4}, {Part::reg, 0}});
  add_line(f, Opcode::load_frame_item_i32, {reg(0), item});
}

void call_maths(Forgery& f, Opcode opcode, MathsFunction function, uint32_t number) {
  add_line(f, opcode, {reg(number), value(static_cast<int64_t>(function)), reg(number), reg(number)});
}

void fuse_a_broken_run(Forgery& f) {
  for (uint32_t each = 0; each < opcode_count; ++each) {
    if (!is_fused(static_cast<Opcode>(each)) || plain(static_cast<Opcode>(each)) != Opcode::move_i32_constant) continue;
    add_line(f, static_cast<Opcode>(each), {reg(0)});
    return;
  }
}

constexpr int burn_size = info_of(Opcode::burn).size, toll_size = info_of(Opcode::toll).size;
constexpr int jump_size = info_of(Opcode::jump).size, leave_size = info_of(Opcode::leave).size;

// So much work after a payment, the last of it in leaving.
void work_after(Forgery& f, Line payment, uint32_t work) {
  const uint32_t cleared = (work - info_of(payment.opcode).size - info_of(Opcode::zero).size - leave_size) * 4;
  f.program.scratch_size = std::max(f.program.scratch_size, cleared);
  f.add_function({std::move(payment), {Opcode::zero, {value(cleared), in_space(Space::scratch)}}}).scratch_size =
      cleared;
}

// Only the way back to its start has too little credit for the first two instructions.
void come_round_to_long_code(Forgery& f, uint32_t fuel) {
  const Line sine{Opcode::sin, {reg(2), reg(2)}};
  const int turn = 2 * info_of(Opcode::sin).size + burn_size;
  f.add_function({sine, sine, {Opcode::burn, {value(fuel)}}, {Opcode::jump, {value(-turn)}}});
}

}  // namespace

// clang-format off
const std::vector<Breach> breaches_of_code = {
    RUSE_BREACH("its code has no positions", f.code_positions.clear()),
    RUSE_BREACH("register: no such type", f.register_types[0] = RegisterType::none),
    RUSE_BREACH("", f.add_function()),
    RUSE_BREACH("function: no such string", f.add_function().name = nowhere),
    RUSE_BREACH("function: no such position", f.add_function().position = nowhere),
    RUSE_BREACH("function: its code does not follow the last function's", f.add_function().code.first -= 2),
    RUSE_BREACH("function: no such registers", f.add_function().registers.count = 4),
    RUSE_BREACH("function: it has too many parameters", f.add_function().parameter_count = 4),
    RUSE_BREACH("function: no such type", f.add_function().result = nowhere),
    RUSE_BREACH("function: its frame is too large", f.add_function().frame_size = max_agent_size + 1),
    RUSE_BREACH("function: its frame is not aligned", f.add_function().frame_alignment = 0),
    RUSE_BREACH("function: it needs more scratch than there is", f.add_function().scratch_size = f.program.scratch_size + 1),
    RUSE_BREACH("function: it needs more working memory than there is", f.working_size = 8),
    RUSE_BREACH("entry: no such function", f.add_entry(nowhere)),
    RUSE_BREACH("entry: it takes more than an i32", f.add_function().parameter_count = 2; f.add_entry(f.last_function())),
    RUSE_BREACH("entry: it has a result", f.add_function().result = 1; f.add_entry(f.last_function())),
    RUSE_BREACH("code position: it is out of order", f.code_positions.push_back(f.code_positions.back())),
    RUSE_BREACH("code position: no such position", f.code_positions[0].position = nowhere),

    RUSE_BREACH("function: no such instruction", f.add_function(); f.code.back() = 0xFF),
    RUSE_BREACH("function: no such instruction", add_line(f, Opcode::burn, {value(1)}).code.count -= 4),
    RUSE_BREACH("function: it runs off its end", add_line(f, Opcode::burn, {value(1)}).code.count -= 2),
    RUSE_BREACH("function: a fused opcode does not start its run", fuse_a_broken_run(f)),
    RUSE_BREACH("", call_maths(f, Opcode::maths_f32, MathsFunction::pow, 2)),
    RUSE_BREACH("", call_maths(f, Opcode::maths_i32, MathsFunction::bit_xor, 0)),
    RUSE_BREACH("function: no such maths function", call_maths(f, Opcode::maths_f32, static_cast<MathsFunction>(maths_function_count), 2)),
    RUSE_BREACH("function: the function takes another type", call_maths(f, Opcode::maths_i32, MathsFunction::pow, 0)),
    RUSE_BREACH("function: it jumps to no instruction", add_line(f, Opcode::jump, {value(2)})),
    RUSE_BREACH("function: it jumps to no instruction", add_line(f, Opcode::jump, {value(-2)})),
    RUSE_BREACH("function: a loop burns no fuel", add_line(f, Opcode::jump, {value(0)})),
    RUSE_BREACH("", f.add_function({{Opcode::burn, {value(1)}}, {Opcode::jump, {value(-burn_size)}}})),
    RUSE_BREACH("function: a loop burns no fuel", f.add_function({{Opcode::toll, {value(99)}}, {Opcode::jump, {value(-toll_size)}}})),

    RUSE_BREACH("", add_line(f, Opcode::jump, {value(jump_size)}).work = jump_size + leave_size),
    RUSE_BREACH("function: it does more work than it has paid for", add_line(f, Opcode::jump, {value(jump_size)}).work = jump_size + 1),
    RUSE_BREACH("", work_after(f, {Opcode::burn, {value(3)}}, 3 * work_per_fuel)),
    RUSE_BREACH("function: it does more work than it has paid for", work_after(f, {Opcode::burn, {value(3)}}, 3 * work_per_fuel + 1)),
    RUSE_BREACH("", work_after(f, {Opcode::toll, {value(5000)}}, 5000)),
    RUSE_BREACH("function: it does more work than it has paid for", work_after(f, {Opcode::toll, {value(5000)}}, 5001)),
    RUSE_BREACH("", come_round_to_long_code(f, 2)),
    RUSE_BREACH("function: it does more work than it has paid for", come_round_to_long_code(f, 1)),

    RUSE_BREACH("function: it returns the wrong type", add_line(f, Opcode::leave_i32, {reg(0)})),
    RUSE_BREACH("function: the callee returns another type", f.add_function();
                add_line(f, Opcode::call_i32, {operand({{Part::value, f.last_function()}, {Part::reg, 0}}), reg(0)})),
    RUSE_BREACH("function: it burns nothing", add_line(f, Opcode::burn, {value(0)})),
    RUSE_BREACH("function: no such fault", add_line(f, Opcode::fault, {value(nowhere)})),
    RUSE_BREACH("function: no such lane", add_line(f, Opcode::watch_above_i32_constant, {value(nowhere)})),
    RUSE_BREACH("function: no such register", add_line(f, Opcode::random, {reg(3)})),
    RUSE_BREACH("function: a register has the wrong type", add_line(f, Opcode::random, {reg(1)})),
    RUSE_BREACH("function: no such extern", add_line(f, Opcode::is_bound, {reg(0), value(nowhere)})),
    RUSE_BREACH("function: the extern is of another kind", add_line(f, Opcode::end_action, {value(f.index_of(f.externs, ExternKind::query))})),
    RUSE_BREACH("function: no such service", add_line(f, Opcode::service, {operand({{Part::high, static_cast<uint32_t>(Service::cleanup_fault)}})})),

    RUSE_BREACH("", f.add_function(); add_call(f)),
    RUSE_BREACH("function: no such function", add_call(f, Part::value, nowhere)),
    RUSE_BREACH("function: the callee's frame lies outside the caller's", f.add_function(); add_call(f, Part::offset, 8)),
    RUSE_BREACH("function: the callee writes before the frame's start", f.add_function().frame_start = 23; add_call(f)),
    RUSE_BREACH("function: the callee's frame is not aligned", f.add_function().frame_size = 32; add_call(f, Part::offset, 4)),
    RUSE_BREACH("function: no such window", f.add_function(); add_call(f, Part::window, 4)),
    RUSE_BREACH("function: no such register", f.add_function().parameter_count = 1; add_call(f, Part::reg, 3)),
    RUSE_BREACH("function: an argument has the wrong type", f.add_function().parameter_count = 1; add_call(f, Part::reg, 1)),

    RUSE_BREACH("function: no such key", add_line(f, Opcode::load_key_i32, {reg(0), operand({{Part::key, nowhere}})})),
    RUSE_BREACH("function: the key is of another kind", add_line(f, Opcode::load_key_i32, {reg(0), key_of(f, KeyKind::shared)})),
    RUSE_BREACH("function: no such space", add_line(f, Opcode::load_any_i32, {reg(0), in_space(Space::any)})),
    RUSE_BREACH("function: memory lies outside its space", add_line(f, Opcode::load_frame_i32, {reg(0), frame(61)})),
    RUSE_BREACH("function: memory lies outside its space", add_line(f, Opcode::load_frame_i32, {reg(0), frame(UINT32_MAX)})),
    RUSE_BREACH("function: memory lies outside its space", load_item(f, 37)),
    RUSE_BREACH("", load_item(f, 36)),
    RUSE_BREACH("function: it writes to memory that is only for reading", add_line(f, Opcode::store_any_i32, {in_space(Space::event), reg(0)})),
    RUSE_BREACH("function: it writes before the frame's start", add_line(f, Opcode::store_frame_u8, {frame(23), reg(0)})),
    RUSE_BREACH("function: a value for the game is not aligned", shout_from(f, 26)),
    RUSE_BREACH("", shout_from(f, 28)),

    RUSE_BREACH("", f.add_function(); walk_with_latest(f)),
    RUSE_BREACH("agent: an entry's frame lies outside it", f.add_function().frame_start = 19; walk_with_latest(f)),
    RUSE_BREACH("agent: its code uses a key that it lacks", read_a_new_key(f); add_call(f); walk_with_latest(f)),
    RUSE_BREACH("agent: its code uses a lane that it lacks", f.agents[0].lanes.count = 0),
    RUSE_BREACH("agent: code that is not a test's has a test step", take_a_test_step(f); walk_with_latest(f)),
};
// clang-format on

}  // namespace ruse::tests
