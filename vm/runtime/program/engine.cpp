#include "vm/runtime/program/engine.h"

#include "vm/core/maths.h"

namespace ruse::vm {

bool Engine::prepare(const Program& program, uint32_t budget, ServiceFunction service, void* owner) {
  const ProgramInfo& info = program.tables().program;
  // The gap at the end keeps two threads' memory out of one cache line.
  constexpr uint64_t gap = 64;
  const uint64_t scratch_at = round_up(info.event_size, 8);
  const uint64_t registers_at = scratch_at + round_up(info.scratch_size, 8);
  if (!memory_.fill(registers_at + program.image.working_size + gap)) return false;
  context.event = memory_.data();
  context.scratch = memory_.data() + scratch_at;
  context.registers = memory_.data() + registers_at;
  context.budget = fuel_for(budget);
  context.work_budget = work_for(context.budget);
  context.tick = 1;
  context.constants = program.tables().constants.data();
  context.maths = &maths_table();
  context.service = service;
  context.owner = owner;
  return true;
}

}  // namespace ruse::vm
