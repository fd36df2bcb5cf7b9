#include "tools/testing/tester.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/testing/test_agent.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

ruse_entity spawn(Simulation& simulation, uint32_t type, int32_t team) {
  if (type != vm::no_index) return simulation.spawn(type, team);
  ruse_entity entity = RUSE_NO_ENTITY;
  simulation.require(ruse_entity_spawn(simulation.world(), &entity));
  return entity;
}

void require_agent(Simulation& simulation, ruse_entity entity, std::string_view deed) {
  if (ruse_agent_info info; ruse_agent_describe(simulation.world(), entity, &info)) return;
  const bool is_alive = ruse_entity_alive(simulation.world(), entity);
  throw Failure(fmt::format("cannot {}: the entity {}", deed, is_alive ? "has no mind" : "has been destroyed"));
}

void read_key(Simulation& simulation, ruse_entity agent, ruse_key key, uint8_t* value, size_t size) {
  const ruse_status status = ruse_key_read(simulation.world(), agent, key, value, size);
  if (status == RUSE_OK) return;
  const char* name = shown_name(simulation.tables(), simulation.tables().keys[key]);
  require_agent(simulation, agent, fmt::format("read `{}`", name));
  if (status != RUSE_ERROR_NOT_FOUND) simulation.require(status);
  throw Failure(fmt::format("{} does not carry `{}`, since none of its behaviours reads or writes it",
                            simulation.name_of(agent), name));
}

void write_key(Simulation& simulation, ruse_entity agent, ruse_key key, const uint8_t* value, size_t size) {
  const ruse_status status = ruse_key_write(simulation.world(), agent, key, value, size);
  if (status == RUSE_OK) return;
  require_agent(simulation, agent,
                fmt::format("set `{}`", shown_name(simulation.tables(), simulation.tables().keys[key])));
  simulation.require(status);
}

// As in a script, it is no mistake to address an entity that is gone.
void require_unless_stale(const Simulation& simulation, ruse_status status) {
  if (status != RUSE_ERROR_STALE) simulation.require(status);
}

ruse_entity find_named(Simulation& simulation, const char* name) {
  const ruse_entity entity = simulation.game().find_named(name);
  if (entity == RUSE_NO_ENTITY) throw Failure(fmt::format("the test's scene has no agent `{}`", name));
  return entity;
}

std::string describe_stack(Simulation& simulation, ruse_entity agent) {
  const std::string name = simulation.name_of(agent);
  if (!ruse_entity_alive(simulation.world(), agent)) return name + " has been destroyed";
  const std::string stack = text_from(ruse_agent_format, simulation.world(), agent);
  return stack.empty() ? name + " runs nothing" : name + " is in:\n" + indented(stack, "  ");
}

std::string describe_failed_expectation(const Simulation& simulation, const vm::TestStepInfo& step,
                                        const uint8_t* values) {
  const std::string seen = step.subject == vm::no_index ? "" : format_values(simulation.world(), step.subject, values);
  return fmt::format("expected `{}`{}{}", text_of(simulation.tables(), step.text), seen.empty() ? "" : ": ", seen);
}

}  // namespace

std::vector<Problem> Tester::run(Simulation& simulation, uint32_t test) {
  simulation_ = &simulation;
  latest_is_ = {};
  vm::run_test(simulation.world(), test, serve, this);
  std::vector<Problem> problems;
  for (AgentFault& fault : std::exchange(unasked_faults_, {})) problems.push_back(std::move(fault.problem));
  for (Problem& problem : std::exchange(problems_, {})) problems.push_back(std::move(problem));
  return problems;
}

bool Tester::serve(void* user, uint32_t step, uint8_t* values) {
  auto& tester = *static_cast<Tester*>(user);
  Simulation& simulation = *tester.simulation_;
  const vm::TestStepInfo info = simulation.tables().test_steps[step];
  try {
    const Values fields(simulation.tables(), info, values);
    if (info.kind == vm::TestStepKind::is_running) tester.latest_is_ = {step, fields.entity()};
    tester.carry_out(simulation, info, fields);
    return true;
  } catch (const std::exception& failure) {
    Problem& problem = tester.problems_.emplace_back(problem_at(simulation, info.position, failure.what()));
    if (ruse_world_tick_count(simulation.world()) > 0)
      problem.details = "at " + format_time(ruse_world_now(simulation.world()));
    if (tester.has_asked_within(simulation.tables(), step))
      problem.details += (problem.details.empty() ? "" : ", ") + describe_stack(simulation, tester.latest_is_.agent);
    return false;
  }
}

// An expectation's row comes after those of its condition, and its position is where it starts.
bool Tester::has_asked_within(const Tables& tables, uint32_t step) const {
  if (tables.test_steps[step].kind != vm::TestStepKind::expect_failed || latest_is_.step >= step) return false;
  const vm::Position& start = tables.positions[tables.test_steps[step].position];
  const vm::Position& asked = tables.positions[tables.test_steps[latest_is_.step].position];
  return asked.file == start.file && std::pair(asked.line, asked.column) >= std::pair(start.line, start.column);
}

void Tester::carry_out(Simulation& simulation, const vm::TestStepInfo& step, const Values& values) {
  using enum vm::TestStepKind;
  ruse_world* world = simulation.world();
  const Tables& tables = simulation.tables();
  switch (step.kind) {
    case spawn:
      return values.answer(
          tools::spawn(simulation, step.subject, *values[0] != 0 ? load_value<int32_t>(values[1]) : RUSE_NO_TEAM));
    case advance: return this->advance(simulation, 1);
    case advance_by: return this->advance(simulation, simulation.ticks_in(load_value<ruse_time>(values[0])));
    case read_key:
      if (tables.keys[step.subject].kind == vm::KeyKind::world)
        return simulation.require(ruse_world_sense_read(world, step.subject, values[0], values.type(0).size));
      return tools::read_key(simulation, values.entity(), step.subject, values[1], values.type(1).size);
    case write_key:
      if (tables.keys[step.subject].kind == vm::KeyKind::world)
        return simulation.require(ruse_world_sense_write(world, step.subject, values[0], values.type(0).size));
      return tools::write_key(simulation, values.entity(), step.subject, values[1], values.type(1).size);
    case send:
      return require_unless_stale(
          simulation, ruse_event_post(world, values.entity(), step.subject, values[1], values.type(1).size));
    case destroy: return require_unless_stale(simulation, ruse_entity_destroy(world, values.entity()));
    case assign:
      require_agent(simulation, values.entity(), "assign a behaviour");
      return simulation.require(ruse_agent_assign(world, values.entity(), text_of(tables, step.subject)));
    case is_running:
      return values.answer(
          vm::is_running(world, values.entity(), tables.indices[step.list], values.type_row(1), values[1]));
    case odds: {
      OddsBook::Arguments wanted;
      if (values.size() == 3) {
        for (const vm::FieldInfo& field : tables.fields[values.type(1).fields])
          wanted.emplace_back(OddsBook::text_of_argument(simulation, field.type, values[1] + field.offset));
      }
      return values.answer(odds_.chance_of(simulation, values.entity(), tables.indices[step.list], wanted));
    }
    case faulted: return values.answer(ask_if_faulted(simulation, values.entity()));
    case find_named: return values.answer(tools::find_named(simulation, text_of(tables, step.text)));
    case expect_failed: throw Failure(describe_failed_expectation(simulation, step, values.all()));
  }
}

void Tester::advance(Simulation& simulation, uint64_t ticks) {
  for (uint64_t i = 0; i < ticks; ++i) simulation.tick();
}

bool Tester::ask_if_faulted(Simulation& simulation, ruse_entity agent) {
  std::erase_if(unasked_faults_, [&](const AgentFault& fault) { return fault.agent == agent; });
  ruse_agent_info info;
  return ruse_agent_describe(simulation.world(), agent, &info) && info.faulted;
}

void Tester::on_fault(Simulation& simulation, const ruse_fault& fault) {
  if (fault.agent == RUSE_NO_ENTITY) {
    problems_.push_back(problem_of(simulation, fault));
  } else {
    unasked_faults_.push_back({fault.agent, problem_of(simulation, fault)});
  }
}

void Tester::on_trace(Simulation& simulation, const Trace& trace) { odds_.hear(simulation, trace); }

void Tester::after_reload(Simulation& /*simulation*/) { odds_.forget_rows(); }

}  // namespace ruse::tools
