// Every opcode: an operation, and the kinds of its operands. The enum, the encoder, the emitter's choice of
// instructions, the verifier, the disassembler and the interpreter's dispatch all follow from this table.
//
// An opcode's number is its place in RUSE_OPCODES, at the end of this file, and is part of the format.
#pragma once

// clang-format off

// Families of opcodes. Each row is X(name, operation, operand...).

#define RUSE_LOADS(X, name, form, space)                                 \
  X(load_##name##_flag, move, out(i32), form(space, flag))               \
  X(load_##name##_u8, move, out(i32), form(space, u8))                   \
  X(load_##name##_u16, move, out(i32), form(space, u16))                 \
  X(load_##name##_i32, move, out(i32), form(space, i32))                 \
  X(load_##name##_i64, move, out(i64), form(space, i64))                 \
  X(load_##name##_f32, move, out(f32), form(space, f32))

#define RUSE_STORES(X, name, form, space, source)                        \
  X(store_##name##_u8, move, form(space, u8), source(i32))               \
  X(store_##name##_u16, move, form(space, u16), source(i32))             \
  X(store_##name##_i32, move, form(space, i32), source(i32))             \
  X(store_##name##_i64, move, form(space, i64), source(i64))             \
  X(store_##name##_f32, move, form(space, f32), source(f32))

#define RUSE_BINARY(X, name, type)                                       \
  X(name##_##type, name, out(type), in(type), in(type))                  \
  X(name##_##type##_constant, name, out(type), in(type), constant(type))

#define RUSE_JUMPS(X, name, test, ...)                                   \
  X(if_##test##_##name, jump_if_##test, __VA_ARGS__, target)             \
  X(unless_##test##_##name, jump_unless_##test, __VA_ARGS__, target)

// Between ints, these and their opposites are every comparison.
#define RUSE_INT_JUMPS(X, name, ...)                                     \
  RUSE_JUMPS(X, name, equal, __VA_ARGS__)                                \
  RUSE_JUMPS(X, name, less, __VA_ARGS__)                                 \
  RUSE_JUMPS(X, name, greater, __VA_ARGS__)

#define RUSE_FLOAT_JUMPS(X, name, ...)                                   \
  RUSE_JUMPS(X, name, less, __VA_ARGS__)                                 \
  RUSE_JUMPS(X, name, greater, __VA_ARGS__)                              \
  RUSE_JUMPS(X, name, less_equal, __VA_ARGS__)                           \
  RUSE_JUMPS(X, name, greater_equal, __VA_ARGS__)

// What every type of register has.
#define RUSE_TYPED(X, type)                                              \
  X(move_##type, move, out(type), in(type))                              \
  X(move_##type##_constant, move, out(type), constant(type))             \
  RUSE_BINARY(X, add, type)                                              \
  RUSE_BINARY(X, subtract, type)                                         \
  RUSE_BINARY(X, multiply, type)                                         \
  RUSE_BINARY(X, divide, type)                                           \
  RUSE_BINARY(X, modulo, type)                                           \
  RUSE_BINARY(X, min, type)                                              \
  RUSE_BINARY(X, max, type)                                              \
  X(negate_##type, negate, out(type), in(type))                          \
  X(abs_##type, abs, out(type), in(type))                                \
  X(equal_##type, equal, out(i32), in(type), in(type))                   \
  X(not_equal_##type, not_equal, out(i32), in(type), in(type))           \
  X(less_##type, less, out(i32), in(type), in(type))                     \
  X(less_equal_##type, less_equal, out(i32), in(type), in(type))         \
  X(select_##type, select, out(type), in(i32), in(type), in(type))       \
  X(call_##type, call, callee, out(type))                                \
  X(leave_##type, leave, in(type))                                       \
  RUSE_JUMPS(X, type, equal, in(type), in(type))                         \
  RUSE_JUMPS(X, type, less, in(type), in(type))

// These can say all that the IR can.
#define RUSE_GENERAL_OPCODES(X)                                                                        \
  X(fault, fault, fault_code)                                                                          \
  RUSE_TYPED(X, i32)                                                                                   \
  RUSE_TYPED(X, i64)                                                                                   \
  RUSE_TYPED(X, f32)                                                                                   \
  RUSE_LOADS(X, any, read, any)                                                                        \
  RUSE_STORES(X, any, write, any, in)                                                                  \
  X(bit_and, bit_and, out(i32), in(i32), in(i32))                                                      \
  X(bit_or, bit_or, out(i32), in(i32), in(i32))                                                        \
  X(below, below, out(i32), in(i32), in(i32))                                                          \
  X(int_to_float, int_to_float, out(f32), in(i32))                                                     \
  X(float_to_int, float_to_int, out(i32), in(f32))                                                     \
  X(widen, widen, out(i64), in(i32))                                                                   \
  X(time_add, time_add, out(i64), in(i64), in(i64))                                                    \
  X(time_subtract, time_subtract, out(i64), in(i64), in(i64))                                          \
  X(time_times_int, time_times_int, out(i64), in(i64), in(i32))                                        \
  X(time_times_float, time_times_float, out(i64), in(i64), in(f32))                                    \
  X(time_over_float, time_over_float, out(i64), in(i64), in(f32))                                      \
  X(seconds, seconds, out(f32), in(i64))                                                               \
  X(floor, floor, out(f32), in(f32))                                                                   \
  X(sqrt, sqrt, out(f32), in(f32))                                                                     \
  X(sin, sin, out(f32), in(f32))                                                                       \
  X(cos, cos, out(f32), in(f32))                                                                       \
  X(pow, pow, out(f32), in(f32), in(f32))                                                              \
  X(atan2, atan2, out(f32), in(f32), in(f32))                                                          \
  X(copy, copy, size, write(any, bytes), read(any, bytes))                                             \
  X(zero, zero, size, write(any, bytes))                                                               \
  X(load_now, move, out(i64), now)                                                                     \
  X(load_tick, move, out(i32), tick)                                                                   \
  X(self, self, out(i64))                                                                              \
  X(alive, alive, out(i32), in(i64))                                                                   \
  X(random, random, out(f32))                                                                          \
  X(random_int, random_int, out(i32), in(i32), in(i32))                                                \
  X(weight, weight, out(f32), in(f32))                                                                 \
  X(roll, roll, out(f32), in(f32))                                                                     \
  X(burn, burn, fuel)                                                                                  \
  X(toll, toll, work)                                                                                  \
  X(wake_at, wake_at, in(i64))                                                                         \
  X(is_pending, is_pending, out(i32), in(i64))                                                         \
  X(wake_if_bound, wake_if_bound, sense_key)                                                           \
  X(watch_above_i32, watch_above, lane, in(i32))                                                       \
  X(watch_above_f32, watch_above, lane, in(f32))                                                       \
  X(watch_below_i32, watch_below, lane, in(i32))                                                       \
  X(watch_below_f32, watch_below, lane, in(f32))                                                       \
  X(is_bound, is_bound, out(i32), any_extern)                                                          \
  X(call_extern, call_extern, extern_function, read(any, arguments), write(any, result))               \
  X(start_action, start_action, extern_action, read(any, arguments), write(any, record))               \
  X(end_action, end_action, extern_action, write(any, record), in(i32))                                \
  X(service, service, service_index, read(any, values), in(i64))                                       \
  X(call, call, callee)                                                                                \
  X(call_cleanup, call_cleanup, callee)                                                                \
  X(leave, leave)                                                                                      \
  X(jump, jump, target)                                                                                \
  X(jump_table, jump_table, in(i32), targets)                                                          \
  RUSE_JUMPS(X, f32, less_equal, in(f32), in(f32))                                                     \
  RUSE_JUMPS(X, i32, below, in(i32), in(i32))                                                          \
  RUSE_JUMPS(X, i64, pending, in(i64))                                                                 \
  RUSE_JUMPS(X, extern, bound, any_extern)

// These only save time, by taking an operand from where it lies. The emitter finds them by itself.
#define RUSE_SPECIAL_OPCODES(X)                                                                        \
  RUSE_LOADS(X, frame, read, frame)                                                                    \
  RUSE_LOADS(X, scratch, read, scratch)                                                                \
  RUSE_LOADS(X, key, read, key)                                                                        \
  RUSE_LOADS(X, sense, read, sense)                                                                    \
  RUSE_LOADS(X, frame_item, read_item, frame)                                                          \
  RUSE_LOADS(X, scratch_item, read_item, scratch)                                                      \
  RUSE_LOADS(X, key_item, read_item, key)                                                              \
  RUSE_STORES(X, frame, write, frame, in)                                                              \
  RUSE_STORES(X, scratch, write, scratch, in)                                                          \
  RUSE_STORES(X, key, write, key, in)                                                                  \
  RUSE_STORES(X, frame_item, write_item, frame, in)                                                    \
  RUSE_STORES(X, scratch_item, write_item, scratch, in)                                                \
  RUSE_STORES(X, key_item, write_item, key, in)                                                        \
  RUSE_STORES(X, frame_constant, write, frame, constant)                                               \
  RUSE_STORES(X, scratch_constant, write, scratch, constant)                                           \
  RUSE_INT_JUMPS(X, i32_constant, in(i32), constant(i32))                                              \
  RUSE_INT_JUMPS(X, i64_constant, in(i64), constant(i64))                                              \
  RUSE_FLOAT_JUMPS(X, f32_constant, in(f32), constant(f32))                                            \
  RUSE_JUMPS(X, i32_constant, below, in(i32), constant(i32))                                           \
  RUSE_JUMPS(X, frame_u8, equal, read(frame, u8), constant(i32))                                       \
  RUSE_JUMPS(X, frame_flag, equal, read(frame, flag), constant(i32))                                   \
  RUSE_JUMPS(X, frame_tick, equal, read(frame, i32), tick)                                             \
  RUSE_JUMPS(X, frame, pending, read(frame, i64))                                                      \
  X(jump_table_frame_u8, jump_table, read(frame, u8), targets)                                         \
  RUSE_JUMPS(X, frame_u8, greater, read(frame, u8), constant(i32))                                     \
  RUSE_JUMPS(X, now_frame, less, now, read(frame, i64))                                                \
  RUSE_JUMPS(X, now, less, now, in(i64))                                                               \
  X(less_now, less, out(i32), now, in(i64))                                                            \
  X(time_before_now, subtract, out(i64), now, constant(i64))                                           \
  X(less_equal_frame_i64, less_equal, out(i32), read(frame, i64), in(i64))                             \
  RUSE_JUMPS(X, i64_frame, less, in(i64), read(frame, i64))                                            \
  X(time_add_frame_constant, time_add, out(i64), read(frame, i64), constant(i64))                      \
  X(bit_and_constant, bit_and, out(i32), in(i32), constant(i32))                                       \
  X(bit_or_constant, bit_or, out(i32), in(i32), constant(i32))                                         \
  X(watch_above_i32_constant, watch_above, lane, constant(i32))                                        \
  X(watch_above_f32_constant, watch_above, lane, constant(f32))                                        \
  X(watch_below_i32_constant, watch_below, lane, constant(i32))                                        \
  X(watch_below_f32_constant, watch_below, lane, constant(f32))                                        \
  X(less_i32_constant, less, out(i32), in(i32), constant(i32)) \
  X(less_f32_constant, less, out(i32), in(f32), constant(f32)) \
  X(select_i32_constants, select, out(i32), in(i32), constant(i32), constant(i32)) \
  X(select_f32_constants, select, out(f32), in(i32), constant(f32), constant(f32)) \
  X(load_constant_item_i32, move, out(i32), read_item(constants, i32)) \
  X(load_constant_item_f32, move, out(f32), read_item(constants, f32)) \
  X(equal_i32_constant, equal, out(i32), in(i32), constant(i32))                                       \
  X(subtract_i32_from_constant, subtract, out(i32), constant(i32), in(i32))                            \
  X(subtract_f32_from_constant, subtract, out(f32), constant(f32), in(f32))                            \
  X(divide_f32_into_constant, divide, out(f32), constant(f32), in(f32))                                \
  X(time_add_constant, time_add, out(i64), in(i64), constant(i64))                                     \
  X(time_from_now, time_add, out(i64), now, constant(i64))                                             \
  X(store_frame_time_from_now, time_add, write(frame, i64), now, constant(i64))                        \
  X(store_frame_now, move, write(frame, i64), now)                                                     \
  X(store_frame_tick, move, write(frame, i32), tick)                                                   \
  X(wake_at_now, wake_at, now)                                                                         \
  X(wake_at_frame, wake_at, read(frame, i64))                                                          \
  X(random_int_constant, random_int, out(i32), constant(i32), constant(i32))                           \
  X(call_extern_scratch, call_extern, extern_function, read(scratch, arguments), write(scratch, result)) \
  X(start_action_frame, start_action, extern_action, read(frame, arguments), write(frame, record))     \
  X(end_action_frame, end_action, extern_action, write(frame, record), constant(i32))

// A fused opcode stands in for the first of a run of instructions, which are otherwise left as they are, and lets the
// interpreter go through the run without a dispatch. Each row is X(name, opcode...).
// `fed(opcode)` reads the result of the one before it; `fed(opcode, a, b)` reads the results of those so far back.
#define RUSE_FUSED_OPCODES(X)                                                                                          \
  /* Finding where an agent is. */                                                                                     \
  X(walk_to_switch, unless_equal_frame_u8, load_frame_u8, fed(unless_greater_i32_constant), jump_table_frame_u8)       \
  X(walk_to_stamp, unless_equal_frame_u8, load_frame_u8, fed(unless_greater_i32_constant), unless_equal_frame_tick)    \
  X(if_state, load_frame_u8, fed(if_equal_i32_constant))                                                               \
  X(unless_state, load_frame_u8, fed(unless_equal_i32_constant))                                                       \
  X(unless_waiting, load_frame_u8, fed(unless_greater_i32_constant))                                                   \
  X(switch_if_running, load_frame_u8, fed(if_equal_i32_constant), fed(jump_table, 2))                                  \
  X(walk_layer, load_frame_u8, fed(if_equal_i32_constant), move_i32_constant, fed(jump_table, 3))                      \
  X(walk_step, load_frame_u8, fed(if_equal_i32_constant), move_i32_constant, fed(if_greater_i32_constant, 3))          \
  /* Starting and ending steps. */                                                                                     \
  X(set_two_states, store_frame_constant_u8, store_frame_constant_u8)                                                  \
  X(set_state_and_jump, store_frame_constant_u8, jump)                                                                 \
  X(set_two_states_and_jump, store_frame_constant_u8, store_frame_constant_u8, jump)                                   \
  X(start_step, store_frame_constant_u8, store_frame_constant_u8, store_frame_constant_i32, start_action_frame,        \
    if_pending_frame)                                                                                                  \
  X(start_step_and_jump, store_frame_constant_u8, store_frame_constant_u8, store_frame_constant_i32,                   \
    start_action_frame, jump)                                                                                          \
  X(start_with_argument, store_frame_constant_u8, store_frame_constant_u8, store_frame_i32, start_action_frame,        \
    if_pending_frame)                                                                                                  \
  X(start_timed_step, store_frame_time_from_now, store_frame_constant_u8, store_frame_constant_u8,                     \
    store_frame_constant_i32, start_action_frame, if_pending_frame)                                                    \
  X(start_and_sleep, store_frame_time_from_now, store_frame_constant_u8, store_frame_constant_u8,                      \
    store_frame_constant_i32, start_action_frame, unless_pending_frame, wake_at_frame, leave)                          \
  X(start_twin, load_constant_item_i32, load_constant_item_i32, store_frame_time_from_now, fed(store_frame_u8, 3),     \
    store_frame_constant_u8, fed(store_frame_i32, 4), start_action_frame)                                              \
  X(sleep_if_pending, unless_pending_frame, wake_at_frame, leave)                                                      \
  X(begin_waiting, store_frame_constant_u8, store_frame_constant_f32, store_frame_constant_u8, store_frame_tick)       \
  X(follow_action, if_pending_frame, if_equal_frame_u8, end_action_frame)                                              \
  X(follow_action_and_jump, if_pending_frame, if_equal_frame_u8, end_action_frame, store_frame_constant_u8, jump)      \
  X(follow_timed_action, unless_less_now_frame, if_pending_frame, if_equal_frame_u8, end_action_frame)                 \
  X(follow_last_action, if_pending_frame, if_equal_frame_u8, end_action_frame, store_frame_constant_u8,                \
    store_frame_constant_u8, jump)                                                                                     \
  X(sleep_until, wake_at_frame, leave)                                                                                 \
  X(sleep_for, time_from_now, fed(wake_at), leave)                                                                     \
  X(watch_and_wake, watch_above_f32, wake_at_frame, jump)                                                              \
  X(activate, if_equal_frame_tick, burn, store_frame_tick, store_frame_constant_u8, store_frame_constant_u8)           \
  X(set_and_jump, move_i32_constant, jump)                                                                             \
  X(burn_set_and_jump, burn, move_i32_constant, jump)                                                                  \
  X(set_and_leave, move_i32_constant, fed(leave_i32))                                                                  \
  X(set_and_call, move_i32_constant, call_i32)                                                                         \
  X(pass_and_call, move_i32, call_i32)                                                                                 \
  /* Machines. */                                                                                                      \
  X(begin_entry, burn, if_equal_frame_tick, store_frame_tick, store_frame_constant_i32)                                \
  X(note_entry, load_frame_i32, fed(bit_or_constant), fed(store_frame_i32), store_frame_constant_u8,                   \
    store_frame_constant_u8)                                                                                           \
  X(note_result, add_i32_constant, fed(store_frame_u8))                                                                \
  X(unless_stamped, load_frame_i32, load_tick, fed(unless_equal_i32, 2, 1))                                            \
  /* Controllers, few of whose steps run or start at once. */                                                          \
  X(begin_plan, if_equal_frame_tick, store_frame_tick, store_frame_constant_u8, store_frame_now)                       \
  X(if_period_lasts, time_add_frame_constant, fed(if_pending_i64))                                                     \
  X(if_neither_runs, load_frame_u8, load_frame_u8, fed(bit_or, 2, 1), fed(if_equal_i32_constant))                      \
  X(if_either_runs, load_frame_u8, load_frame_u8, fed(bit_or, 2, 1), fed(unless_equal_i32_constant))                   \
  X(if_two_run, unless_equal_frame_u8, unless_equal_frame_u8)                                                          \
  X(if_three_run, unless_equal_frame_u8, unless_equal_frame_u8, unless_equal_frame_u8)                                 \
  X(if_two_states, load_frame_u8, fed(unless_equal_i32_constant), load_frame_u8, fed(unless_equal_i32_constant))       \
  X(if_no_bits, bit_and_constant, fed(if_equal_i32_constant))                                                          \
  X(if_any_bits, bit_and_constant, fed(unless_equal_i32_constant))                                                     \
  X(if_two_start, bit_and_constant, fed(unless_equal_i32_constant), bit_and_constant, fed(unless_equal_i32_constant))  \
  X(if_three_start, bit_and_constant, fed(unless_equal_i32_constant), bit_and_constant,                                \
    fed(unless_equal_i32_constant), bit_and_constant, fed(unless_equal_i32_constant))                                  \
  X(mark_and_jump, bit_or_constant, jump)                                                                              \
  /* Conditions and weights. */                                                                                        \
  X(unless_int_sense_less, load_sense_i32, fed(unless_less_i32_constant))                                              \
  X(unless_int_sense_greater, load_sense_i32, fed(unless_greater_i32_constant))                                        \
  X(unless_sense_less, load_sense_f32, fed(unless_less_f32_constant))                                                  \
  X(unless_sense_greater, load_sense_f32, fed(unless_greater_f32_constant))                                            \
  X(unless_sense_at_most, load_sense_f32, fed(unless_less_equal_f32_constant))                                         \
  X(unless_sense_within, load_sense_f32, load_frame_f32, fed(unless_less_equal_f32, 2, 1))                             \
  X(select_by_int_sense, load_sense_i32, fed(less_i32_constant), fed(select_i32_constants))                            \
  X(watch_and_switch, watch_above_f32_constant, jump_table_frame_u8)                                                   \
  X(unless_chance, random, fed(unless_less_f32_constant))                                                              \
  X(if_ready, time_before_now, fed(unless_less_i64_frame))                                                             \
  X(weigh_int, max_i32_constant, fed(int_to_float))                                                                    \
  X(weigh_cooldown, time_before_now, fed(less_equal_frame_i64), fed(int_to_float))                                     \
  X(set_two_floats, move_f32_constant, move_f32_constant)                                                              \
  X(set_four_floats, move_f32_constant, move_f32_constant, move_f32_constant, move_f32_constant)                       \
  X(set_four_floats_and_jump, move_f32_constant, move_f32_constant, move_f32_constant, move_f32_constant, jump)        \
  X(sum_three, add_f32, fed(add_f32))                                                                                  \
  X(sum_four, add_f32, fed(add_f32), fed(add_f32))                                                                     \
  X(sum_and_draw, add_f32, fed(unless_greater_f32_constant), fed(roll, 2), fed(unless_less_f32))                       \
  X(draw_of_three, add_f32, fed(add_f32), fed(unless_greater_f32_constant), fed(roll, 2), fed(less_equal_f32, 0, 1),   \
    fed(less_equal_f32, 5, 2), fed(add_i32, 2, 1))                                                                     \
  X(draw_of_four, add_f32, fed(add_f32), fed(add_f32), fed(unless_greater_f32_constant), fed(roll, 2),                 \
    fed(less_equal_f32, 0, 1), fed(less_equal_f32, 6, 2), fed(add_i32, 2, 1), fed(less_equal_f32, 7, 4),               \
    fed(add_i32, 2, 1))                                                                                                \
  X(draw_of_five, add_f32, fed(add_f32), fed(add_f32), fed(add_f32), fed(unless_greater_f32_constant), fed(roll, 2),   \
    fed(less_equal_f32, 0, 1), fed(less_equal_f32, 7, 2), fed(add_i32, 2, 1), fed(less_equal_f32, 8, 4),               \
    fed(add_i32, 2, 1), fed(less_equal_f32, 9, 6), fed(add_i32, 2, 1))                                                 \
  X(count_option, less_equal_f32, fed(add_i32, 0, 1))                                                                  \
  X(if_one_of_two, if_equal_i32_constant, if_equal_i32_constant)                                                       \
  /* Vectors and loops. */                                                                                             \
  X(sense_vector, load_sense_f32, load_sense_f32, load_sense_f32)                                                      \
  X(add_vectors, add_f32, add_f32, add_f32)                                                                            \
  X(subtract_vectors, subtract_f32, subtract_f32, subtract_f32)                                                        \
  X(divide_vector, divide_f32, divide_f32, divide_f32)                                                                 \
  X(scale_vector, multiply_f32_constant, multiply_f32_constant, multiply_f32_constant)                                 \
  X(multiply_twice, multiply_f32, multiply_f32)                                                                        \
  X(multiply_and_add, multiply_f32, add_f32)                                                                           \
  X(add_products, multiply_f32, multiply_f32, fed(add_f32, 2, 1))                                                      \
  X(dot_product, multiply_f32, multiply_f32, fed(add_f32, 2, 1), multiply_f32, fed(add_f32, 2, 1))                     \
  X(count_and_test, add_i32_constant, fed(if_less_i32))                                                                \
  X(count_and_test_constant, add_i32_constant, fed(if_less_i32_constant))                                              \
  X(load_checked_item, unless_below_i32, load_scratch_item_i32)                                                        \
  X(store_checked_item, unless_below_i32, store_scratch_item_i32)                                                      \
  X(search_item, unless_less_i32, burn, load_scratch_item_i32, fed(if_equal_i32))

// Stored images hold these numbers, so the lists above are closed. A new row of either kind goes at the end of this one.
#define RUSE_OPCODES(PLAIN, FUSED) \
  RUSE_GENERAL_OPCODES(PLAIN)      \
  RUSE_SPECIAL_OPCODES(PLAIN)      \
  RUSE_FUSED_OPCODES(FUSED)        \
  PLAIN(maths_f32, maths, out(f32), maths_function(f32), in(f32), in(f32)) \
  PLAIN(maths_i32, maths, out(i32), maths_function(i32), in(i32), in(i32)) \
  PLAIN(resume_point, resume_point, out(i32)) \
  PLAIN(set_resume_point, set_resume_point, constant(i32)) \
  PLAIN(constant_less_f32, less, out(i32), constant(f32), in(f32)) \
  PLAIN(constant_item_at_most, less_equal, out(i32), read_item(constants, i32), in(i32)) \
  /* Going to a resume point, and leaving one for the next visit. */ \
  FUSED(resume, resume_point, fed(jump_table)) \
  FUSED(suspend, set_resume_point, leave) \
  FUSED(suspend_until, wake_at_frame, set_resume_point, leave) \
  FUSED(suspend_for, time_from_now, fed(wake_at), set_resume_point, leave) \
  FUSED(suspend_if_pending, unless_pending_frame, wake_at_frame, set_resume_point, leave) \
  FUSED(classify_state, load_frame_u8, fed(unless_below_i32_constant), fed(jump_table, 2)) \
  /* What is left of a construct behind a resume point, where no state is tested. */ \
  FUSED(start_and_wait, store_frame_constant_u8, store_frame_constant_u8, store_frame_constant_i32, \
        start_action_frame, unless_pending_frame) \
  FUSED(end_and_jump, if_equal_frame_u8, end_action_frame, store_frame_constant_u8, store_frame_constant_u8, jump) \
  FUSED(activate_and_jump, store_frame_tick, store_frame_constant_u8, store_frame_constant_u8, jump) \
  FUSED(enter_state, store_frame_tick, store_frame_constant_i32, store_frame_constant_u8, store_frame_constant_u8) \
  FUSED(begin_plan_if_due, unless_equal_frame_flag, time_add_frame_constant, fed(if_pending_i64), store_frame_tick, \
        store_frame_constant_u8, store_frame_now) \
  FUSED(watch_int_sense, load_sense_i32, fed(if_less_i32_constant), watch_above_i32_constant) \
  FUSED(watch_sense, load_sense_f32, fed(if_less_f32_constant), watch_above_f32_constant) \
  /* Lookup tables: the bits of a row's number, and a draw among the row's thresholds. */ \
  FUSED(int_sense_less, load_sense_i32, fed(less_i32_constant)) \
  FUSED(append_if_ready, time_before_now, fed(less_equal_frame_i64), add_i32, fed(add_i32, 1, 2)) \
  FUSED(append_if_above, constant_less_f32, add_i32, fed(add_i32, 1, 2)) \
  FUSED(unless_drawn_below, random_int_constant, fed(unless_less_i32_constant)) \
  FUSED(draw_past_two, random_int_constant, fed(constant_item_at_most), fed(constant_item_at_most, 2), \
        fed(add_i32, 2, 1)) \
  FUSED(count_threshold, constant_item_at_most, fed(add_i32, 0, 1)) \
  /* The rest are what a whole game executes most. Its frames are called, and not inlined. */ \
  FUSED(walk_to_goal, unless_equal_frame_u8, load_frame_u8, fed(unless_greater_i32_constant), if_equal_frame_tick, \
        if_equal_frame_flag) \
  FUSED(walk_past_stack, unless_equal_frame_u8, load_frame_u8, fed(if_greater_i32_constant)) \
  FUSED(walk_branch, load_frame_u8, fed(if_equal_i32_constant), fed(unless_greater_i32_constant, 2), \
        move_i32_constant, jump) \
  FUSED(load_state_and_jump, load_frame_u8, jump) \
  FUSED(if_waiting_and_stamped, unless_greater_i32_constant, if_equal_frame_tick) \
  FUSED(is_stamped_or_held, load_frame_i32, load_tick, fed(equal_i32, 2, 1), fed(bit_or, 0, 1)) \
  FUSED(switch_with_commit, load_frame_flag, fed(bit_or, 0, 1), jump_table_frame_u8) \
  FUSED(call_unless_stamped, unless_greater_i32_constant, if_equal_frame_tick, burn, call_i32) \
  FUSED(unless_both_states, unless_equal_i32_constant, load_frame_u8, fed(if_equal_i32_constant)) \
  FUSED(if_no_target, load_key_i64, fed(if_equal_i64_constant), burn, load_key_flag, fed(if_equal_i32_constant)) \
  FUSED(return_if_within, unless_less_equal_f32, move_i32_constant, fed(leave_i32)) \
  FUSED(watch_range, load_sense_f32, fed(unless_less_equal_f32), watch_below_f32, wake_if_bound) \
  FUSED(pass_key, load_key_f32, burn) \
  FUSED(store_two_floats, store_scratch_f32, store_scratch_f32) \
  FUSED(move_vector, move_f32, move_f32, move_f32) \
  FUSED(take_edge, load_frame_flag, store_frame_constant_u8, burn) \
  FUSED(resume_timed_step, unless_less_now_frame, load_frame_u8, fed(move_i32), call_i32) \
  FUSED(call_held_child, move_i32, move_i32, move_i32_constant, call_i32) \
  FUSED(call_free_child, move_i32, move_i32_constant, move_i32_constant, call_i32) \
  FUSED(go_on_waiting, unless_greater_i32_constant, unless_pending_frame, move_i32_constant, fed(leave_i32)) \
  FUSED(sleep_and_return, wake_at_frame, move_i32_constant, fed(leave_i32)) \
  FUSED(if_time_pending, load_frame_i64, fed(if_pending_i64)) \
  FUSED(next_turn, burn, load_frame_i64, fed(if_less_now), fed(time_add_constant, 2), fed(if_less_now)) \
  FUSED(search_entity, unless_less_i32, burn, load_any_i64, fed(if_equal_i64), add_i32_constant, jump) \
  FUSED(ask_for_vector, unless_bound_extern, store_scratch_i64, store_scratch_constant_f32, \
        store_scratch_constant_f32, store_scratch_constant_f32, call_extern_scratch) \
  FUSED(load_vector, load_scratch_f32, load_scratch_f32, load_scratch_f32) \
  FUSED(watch_vector, wake_if_bound, load_sense_f32, load_sense_f32, load_sense_f32) \
  FUSED(distance, subtract_f32, subtract_f32, subtract_f32, fed(multiply_f32, 3, 3), fed(multiply_f32, 3, 3), \
        fed(add_f32, 2, 1), fed(multiply_f32, 4, 4), fed(add_f32, 2, 1), fed(sqrt))

// Fused opcodes that no longer save enough to pay for their code. The compiler does not write them, and the interpreter
// runs one as the instruction that it stands in for.
#define RUSE_RETIRED_OPCODES(X)                                                                                       \
  X(unless_state) X(walk_layer) X(walk_step) X(start_and_sleep) X(start_step_and_jump) X(sleep_if_pending)            \
  X(sleep_for) X(watch_and_wake) X(note_result) X(begin_plan) X(if_neither_runs) X(if_three_run) X(if_two_states)     \
  X(if_any_bits) X(if_two_start) X(if_three_start) X(mark_and_jump) X(unless_int_sense_greater)                       \
  X(select_by_int_sense) X(weigh_cooldown) X(set_four_floats) X(sum_three) X(sum_four) X(sum_and_draw)                \
  X(draw_of_three) X(draw_of_four) X(draw_of_five) X(multiply_twice) X(follow_last_action) X(start_with_argument)

// For the kind of row that a use of RUSE_OPCODES leaves out.
#define RUSE_SKIP(...)

// clang-format on
