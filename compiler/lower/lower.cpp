#include "compiler/lower/lower.h"

#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/stages.h"

namespace ruse::lower {

ir::Module lower(const model::Program& program, const syntax::Sources& sources, const Options& options) {
  Unit unit(program, sources, options);
  const TimerSetters setters = find_timer_setters(program);
  Roster roster(program.agents, options.as_version_1 ? nullptr : &setters);
  lower_agents(unit, roster);
  lower_team(unit);
  lower_tests(unit);
  finish_code(unit);
  describe_declarations(unit, program.names);
  return std::move(unit.module);
}

}  // namespace ruse::lower
