// What instructions do. Each operation is a function of the same name in vm/interpreter, and opcodes.h lists the
// operands that it can have. The first, where there is an `r`, is the result.
#pragma once

#include <cstdint>

// X(name, flow)
#define RUSE_OPERATIONS(X)                                                                                    \
  X(move, goes_on)              /* r = a */                                                                   \
  X(add, goes_on)               /* r = a + b; ints wrap, here and below */                                    \
  X(subtract, goes_on)          /* r = a - b */                                                               \
  X(multiply, goes_on)          /* r = a * b */                                                               \
  X(divide, may_fault)          /* r = a / b; an int faults on zero */                                        \
  X(modulo, may_fault)          /* r = a mod b; an int faults on zero */                                      \
  X(negate, goes_on)            /* r = -a */                                                                  \
  X(abs, goes_on)               /* r = |a| */                                                                 \
  X(min, goes_on)               /* r = b < a ? b : a */                                                       \
  X(max, goes_on)               /* r = a < b ? b : a */                                                       \
  X(bit_and, goes_on)           /* r = a & b */                                                               \
  X(bit_or, goes_on)            /* r = a | b */                                                               \
  X(equal, goes_on)             /* r = a == b */                                                              \
  X(not_equal, goes_on)         /* r = a != b */                                                              \
  X(less, goes_on)              /* r = a < b */                                                               \
  X(less_equal, goes_on)        /* r = a <= b */                                                              \
  X(below, goes_on)             /* r = a < b, unsigned */                                                     \
  X(select, goes_on)            /* r = a ? b : c */                                                           \
  X(int_to_float, goes_on)      /* r = a, rounded to nearest */                                               \
  X(float_to_int, goes_on)      /* r = a, truncated and saturated */                                          \
  X(widen, goes_on)             /* r = a, sign-extended */                                                    \
  X(time_add, goes_on)          /* r = a + b; times saturate, here and below */                               \
  X(time_subtract, goes_on)     /* r = a - b */                                                               \
  X(time_times_int, goes_on)    /* r = a * b */                                                               \
  X(time_times_float, goes_on)  /* r = a * b, to the nearest microsecond */                                   \
  X(time_over_float, may_fault) /* r = a / b, likewise; faults on zero */                                     \
  X(seconds, goes_on)           /* r = the time a, in seconds */                                              \
  X(floor, goes_on)             /* r = floor(a) */                                                            \
  X(sqrt, goes_on)              /* r = sqrt(a) */                                                             \
  X(sin, goes_on)               /* r = sin(a) */                                                              \
  X(cos, goes_on)               /* r = cos(a) */                                                              \
  X(pow, goes_on)               /* r = pow(a, b) */                                                           \
  X(atan2, goes_on)             /* r = atan2(a, b) */                                                         \
  X(maths, goes_on)             /* r = the maths function a, of b and c */                                    \
  X(copy, goes_on)              /* copies a bytes to b from c, which may overlap */                           \
  X(zero, goes_on)              /* clears a bytes at b */                                                     \
  X(self, goes_on)              /* r = this agent's entity */                                                 \
  X(alive, goes_on)             /* r = whether the entity a exists */                                         \
  X(random, goes_on)            /* r = a draw in [0, 1) */                                                    \
  X(random_int, goes_on)        /* r = a draw from a to b */                                                  \
  X(weight, may_fault)          /* r = max(a, 0); faults unless a is finite */                                \
  X(roll, may_fault)            /* r = a draw below a; faults unless a is finite */                           \
  X(burn, may_fault)            /* takes a from the fuel; faults if that leaves less than 0 */                \
  X(toll, may_fault)            /* faults if the work has run out; code may run on for a */                   \
  X(wake_at, goes_on)           /* asks for a visit at the time a, or in the next tick if that has come */    \
  X(is_pending, goes_on)        /* r = now < a; if so, wake_at a */                                           \
  X(wake_if_bound, goes_on)     /* wake_at now, if the game has bound the sense a */                          \
  X(watch_above, goes_on)       /* raises this agent's bound in lane a to b */                                \
  X(watch_below, goes_on)       /* lowers it to b */                                                          \
  X(resume_point, goes_on)      /* r = the agent's resume point */                                            \
  X(set_resume_point, goes_on)  /* sets it to the low byte of a */                                            \
  X(is_bound, goes_on)          /* r = whether the game has bound the extern a */                             \
  X(call_extern, may_fault)     /* calls the extern a, with its arguments at b and its result at c */         \
  X(start_action, may_fault)    /* starts the extern action a, with its arguments at b and its record at c */ \
  X(end_action, goes_on)        /* ends the extern action a, with its record at b and the outcome c */        \
  X(service, may_fault)         /* has the runtime do a, with the memory b and the argument c */              \
  X(call, calls)                /* calls a, whose result, if any, goes to b */                                \
  X(call_cleanup, calls)        /* calls a with a budget of its own, and reports a fault in it but goes on */ \
  X(leave, ends)                /* returns, with a if there is one */                                         \
  X(fault, ends)                /* stops on the fault a */                                                    \
  X(jump, ends)                 /* goes to a */                                                               \
  X(jump_table, ends)           /* goes to target number a; faults if there is none */                        \
  X(jump_if_equal, branches)    /* goes to c if a == b; and so on */                                          \
  X(jump_unless_equal, branches)                                                                              \
  X(jump_if_less, branches)                                                                                   \
  X(jump_unless_less, branches)                                                                               \
  X(jump_if_greater, branches)                                                                                \
  X(jump_unless_greater, branches)                                                                            \
  X(jump_if_less_equal, branches)                                                                             \
  X(jump_unless_less_equal, branches)                                                                         \
  X(jump_if_greater_equal, branches)                                                                          \
  X(jump_unless_greater_equal, branches)                                                                      \
  X(jump_if_below, branches)                                                                                  \
  X(jump_unless_below, branches)                                                                              \
  X(jump_if_pending, branches) /* goes to b if is_pending a; and so on */                                     \
  X(jump_unless_pending, branches)                                                                            \
  X(jump_if_bound, branches)                                                                                  \
  X(jump_unless_bound, branches)

namespace ruse::vm {

// Where control can go after an operation. Besides, any indexed operand may fault.
enum class Flow : uint8_t { goes_on, may_fault, calls, branches, ends };

enum class Operation : uint8_t {
#define RUSE_ENUMERATOR(name, flow) name,
  RUSE_OPERATIONS(RUSE_ENUMERATOR)
#undef RUSE_ENUMERATOR
};

inline constexpr Flow operation_flows[] = {
#define RUSE_FLOW(name, flow) Flow::flow,
    RUSE_OPERATIONS(RUSE_FLOW)
#undef RUSE_FLOW
};

constexpr Flow flow_of(Operation operation) { return operation_flows[static_cast<uint32_t>(operation)]; }

}  // namespace ruse::vm
