#include "vm/interpreter/interpreter.h"

#include "vm/interpreter/step.h"

namespace ruse::vm {
namespace {

// One run of an entry, or else a visit to each of some agents.
struct Job {
  const FunctionInfo* function;
  uint8_t* agent;
  uint8_t* frame;
  const uint32_t* slot;  // null unless these are visits
  const uint32_t* slots_end;
  uint32_t agent_size;
};

RUSE_INLINE void begin_visit(Machine& m, const Job& job) {
  Context& context = *m.context;
  const uint32_t slot = *job.slot;
  m.agent = m.frame = context.agents + size_t{slot} * job.agent_size;
  context.slot = slot;
  prefetch_agent(context.agents + size_t{job.slot[prefetch_distance]} * job.agent_size, job.agent_size);
}

// Whether there is another agent to visit.
RUSE_INLINE bool end_visit(Machine& m, Job& job) {
  Context& context = *m.context;
  context.due[context.slot] = compact_wake(context.wake, context.epoch);
  ++job.slot;
  if ((static_cast<uint32_t>(context.fault) | context.attention) != 0) return false;
  context.wake = context.horizon;
  refuel(context);
  return job.slot != job.slots_end;
}

// Finds what to run after Step::finished, if anything.
RUSE_INLINE bool resume(Machine& m, Job& job, const uint8_t* start) {
  if (m.context->fault != Fault::none) [[unlikely]] {
    m.context->fault_position = position_of_code(*m.image, static_cast<uint32_t>(m.pc - m.image->code.data()));
  }
  if (m.floor != m.bottom) [[unlikely]] {
    operations::end_cleanup(m);
    return true;
  }
  m.context->work = work_left(m);
  if (job.slot == nullptr || !end_visit(m, job)) return false;
  begin_visit(m, job);
  m.pc = start;
  set_work_left(m, m.context->work);
  return true;
}

#if !RUSE_THREADED_DISPATCH
// Fusing would save little here, so each instruction of a run takes its own step.
Step step_any(Machine& m) {
  switch (plain(load<Opcode>(m.pc))) {
#define RUSE_CASE(name, ...) \
  case Opcode::name: return step<Opcode::name>(m);
    RUSE_OPCODES(RUSE_CASE, RUSE_SKIP)
#undef RUSE_CASE
    default: return stop(m, Fault::corrupt_state);
  }
}
#endif

// Returns the slot after the last that it visited.
#if RUSE_THREADED_DISPATCH && !defined(__clang__)
__attribute__((noinline, noclone))
#endif
const uint32_t*
interpret(const Image& image, Context* context, const Job& given) {
  Job job = given;
  const uint8_t* const start = &image.code[job.function->code.first];
  auto* const registers = static_cast<uint64_t*>(context->registers);
  uint8_t* const bottom = static_cast<uint8_t*>(context->registers) + image.working_size;
  Machine m{start, registers, job.frame, context->scratch, context, job.agent, &image, bottom, bottom, bottom};
  set_work_left(m, context->work);
  if (job.slot != nullptr) begin_visit(m, job);

#if RUSE_THREADED_DISPATCH
#define RUSE_LABEL(name, ...) &&run_##name,
  static const void* const labels[] = {RUSE_OPCODES(RUSE_LABEL, RUSE_LABEL)};
#undef RUSE_LABEL
#define RUSE_DISPATCH goto* labels[load<uint16_t>(m.pc)]
#define RUSE_HANDLER(name, ...)                 \
  run_##name : switch (step<Opcode::name>(m)) { \
    case Step::next: RUSE_DISPATCH;             \
    case Step::jumped: RUSE_DISPATCH;           \
    case Step::finished: goto finished;         \
  }
  RUSE_DISPATCH;
  RUSE_OPCODES(RUSE_HANDLER, RUSE_HANDLER)
finished:
  if (resume(m, job, start)) RUSE_DISPATCH;
#undef RUSE_HANDLER
#undef RUSE_DISPATCH
#else
  while (step_any(m) != Step::finished || resume(m, job, start)) {
  }
#endif
  return job.slot;
}

}  // namespace

void run_entry(const Image& image, uint32_t entry, Context* context, uint8_t* agent, uint8_t* frame, int32_t argument) {
  const FunctionInfo& function = image.functions[image.entries[entry].function];
  // A visit runs an entry for each of its events.
  if (context->work < 0) {
    context->fault = Fault::out_of_fuel;
    context->fault_position = function.position;
    return;
  }
  store(context->registers, argument);
  interpret(image, context, {&function, agent, frame, nullptr, nullptr, 0});
}

uint32_t run_visits(const Image& image, uint32_t agent_type, Context* context, const uint32_t* slots, uint32_t count) {
  const AgentInfo& type = image.tables.agents[agent_type];
  const FunctionInfo* visit = &image.functions[image.entries[type.walk_entry].function];
  return static_cast<uint32_t>(interpret(image, context, {visit, nullptr, nullptr, slots, slots + count, type.size}) -
                               slots);
}

}  // namespace ruse::vm
