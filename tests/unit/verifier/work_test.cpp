// Code that the verifier passes, and that does all it can to make one tick long.
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <ctime>

#include "compiler/driver/program.h"
#include "tests/unit/verifier/forgery.h"
#include "vm/interpreter/machine.h"
#include "vm/runtime/tooling.h"

namespace ruse::tests {
namespace {

constexpr int64_t turns = 100;
constexpr int64_t whole_fuel = (turns + 1) * vm::fuel_per_turn - 1;
constexpr int64_t whole_work = vm::work_for(whole_fuel);
constexpr uint32_t counter = 24;

// Adds 1 to the counter, and goes on with the lines.
std::vector<Line> counting(std::vector<Line> lines) {
  lines.insert(lines.begin(), {{vm::Opcode::load_frame_i32, {reg(0), frame(counter)}},
                               {vm::Opcode::add_i32_constant, {reg(0), reg(0), value(1)}},
                               {vm::Opcode::store_frame_i32, {frame(counter), reg(0)}}});
  return lines;
}

std::vector<Line> for_ever(uint32_t fuel, std::vector<Line> lines) {
  lines.insert(lines.begin(), {vm::Opcode::burn, {value(fuel)}});
  int64_t size = 0;
  for (const Line& line : lines) size += vm::info_of(line.opcode).size;
  lines.push_back({vm::Opcode::jump, {value(-size)}});
  return lines;
}

Line call_of(uint32_t function, vm::Opcode opcode = vm::Opcode::call) {
  return {opcode, {operand({{vm::Part::value, function}, {vm::Part::reg, 0}})}};
}

// How far one tick counts, if the latest function is the walk. It must end over its budget.
int64_t count_of_a_tick(Forgery& f, uint32_t budget = turns, int idlers = 0, int agents = 1) {
  vm::AgentInfo& type = f.agents[0];
  type.walk_entry = f.add_entry(f.last_function());
  f.add_function();
  type.start_entry = type.abort_entry = f.add_entry(f.last_function());
  f.working_size += 1 << 16;
  std::string error;
  const driver::Program program = driver::load_bytecode(bytecode::pack(f, f), error);
  if (!program) throw std::runtime_error(error);

  ruse_world_def def = ruse_world_def_default();
  def.budget = budget;
  def.unbound = RUSE_UNBOUND_FAULTS;
  bool is_over_budget = false;
  def.hooks.user = &is_over_budget;
  def.hooks.on_fault = [](void* user, const ruse_fault* fault) {
    *static_cast<bool*>(user) = fault->kind == RUSE_FAULT_OVER_BUDGET && !fault->in_cleanup;
  };
  ruse_world* world = nullptr;
  ruse_entity agent = RUSE_NO_ENTITY;
  EXPECT_EQ(ruse_world_create(program.get(), &def, &world, nullptr), RUSE_OK);
  EXPECT_EQ(ruse_agent_spawn(world, 0, RUSE_NO_TEAM, &agent), RUSE_OK);
  for (int count = 1; count < agents + idlers; ++count) {
    ruse_entity other = RUSE_NO_ENTITY;
    EXPECT_EQ(ruse_agent_spawn(world, 0, RUSE_NO_TEAM, &other), RUSE_OK);
    if (count >= agents) ruse_agent_set_period(world, other, RUSE_PAUSED);
  }
  std::memset(vm::bytes_of(world, agent) + counter, 0, sizeof(int32_t));
  ruse_world_tick(world, 0);
  const auto count = vm::load<int32_t>(vm::bytes_of(world, agent) + counter);
  ruse_world_destroy(world);
  EXPECT_TRUE(is_over_budget);
  return count;
}

TEST(Work, OfALoopEndsWithItsFuel) {
  Forgery f;
  f.add_function(for_ever(1, counting({})));
  EXPECT_EQ(count_of_a_tick(f), whole_fuel);
}

TEST(Work, OfLargeCopiesIsPaidForByTheByte) {
  constexpr uint32_t size = 1 << 20, toll = size / 4 + 100;
  Forgery f;
  f.program.scratch_size += size;
  const Line clear{vm::Opcode::zero, {value(size), in_space(vm::Space::scratch)}};
  f.add_function(for_ever(1, counting({{vm::Opcode::toll, {value(toll)}}, clear}))).scratch_size = size;
  EXPECT_LE(std::abs(count_of_a_tick(f) - (whole_work / toll + 1)), 1);
}

TEST(Work, OfATreeOfCallsIsCountedThoughNothingBurnsFuel) {
  Forgery f;
  const int64_t leaf_size = f.add_function(counting({})).code.count;
  for (int level = 0; level < 60; ++level) {
    const Line call = call_of(f.last_function());
    f.add_function(counting({call, call}));
  }
  // Each function counts once. A call and its return are two jumps, and each has a leaf's code to run.
  const int64_t each_call = leaf_size - vm::info_of(vm::Opcode::leave).size + 2 * vm::work_of_a_jump;
  EXPECT_LE(std::abs(count_of_a_tick(f) - whole_work / each_call), 60);
}

TEST(Work, EndsForgedCodeLongBeforeItsFuelUnderTheDefaultBudget) {
  Forgery f;
  const Line addition{vm::Opcode::add_i32_constant, {reg(0), reg(0), value(1)}};
  const int64_t size =
      f.add_function(for_ever(vm::fuel_per_turn, counting(std::vector<Line>(2000, addition)))).code.count;
  // Ten thousand agents have 192 units for each of their 2,000 turns, and 2^15 more.
  EXPECT_LE(std::abs(count_of_a_tick(f, RUSE_SHARED_BUDGET, 9999) - (384'000 + (1 << 15)) / size), 2);
}

TEST(Work, OfSlowMathsIsChargedByItsTime) {
  const auto turns_of = [](const Line& line) {
    Forgery f;
    f.add_function(for_ever(vm::fuel_per_turn, counting(std::vector<Line>(100, line))));
    return count_of_a_tick(f, RUSE_SHARED_BUDGET, 9999);
  };
  const auto maths = [](vm::MathsFunction function) {
    return Line{vm::Opcode::maths_f32, {reg(2), value(static_cast<uint32_t>(function)), reg(2), reg(2)}};
  };
  constexpr int64_t work = 384'000 + (1 << 15);
  EXPECT_LE(std::abs(turns_of({vm::Opcode::sin, {reg(2), reg(2)}}) - work / (100 * 72)), 2);
  EXPECT_LE(std::abs(turns_of(maths(vm::MathsFunction::sin)) - work / (100 * 72)), 2);
  EXPECT_LE(std::abs(turns_of(maths(vm::MathsFunction::pow)) - work / (100 * 384)), 2);
  EXPECT_LE(std::abs(turns_of({vm::Opcode::pow, {reg(2), reg(2), reg(2)}}) - work / (100 * 384)), 2);
  EXPECT_LE(std::abs(turns_of(maths(vm::MathsFunction::log)) - work / (100 * 288)), 2);
  EXPECT_LE(std::abs(turns_of(maths(vm::MathsFunction::round)) - work / (100 * 72)), 2);
}

// The agent is one of a crowd, so it has 416,768 units, and these would each do ten times that before a check.
TEST(Work, EndsALongRunOfSlowMaths) {
  Forgery f;
  std::vector<Line> lines;
  for (int i = 0; i < 12'000; ++i) {
    for (const Line& line : counting({{vm::Opcode::pow, {reg(2), reg(2), reg(2)}}})) lines.push_back(line);
  }
  f.add_function(for_ever(100 * vm::fuel_per_turn, lines));
  EXPECT_LT(count_of_a_tick(f, RUSE_SHARED_BUDGET, 9999), 500'000 / 384);
}

TEST(Work, EndsCodeThatDoesItsWorkAfterDeepCalls) {
  Forgery f;
  f.add_function(counting({}));
  const Line addition = {vm::Opcode::add_i32_constant, {reg(0), reg(0), value(1)}};
  for (int level = 0; level < 400; ++level) {
    std::vector<Line> lines = counting(std::vector<Line>(1000, addition));
    lines.insert(lines.begin(), {{vm::Opcode::toll, {value(1 << 14)}}, call_of(f.last_function())});
    f.add_function(lines);
  }
  EXPECT_LT(count_of_a_tick(f, RUSE_SHARED_BUDGET, 9999), 500'000 / (1000 * vm::info_of(addition.opcode).size));
}

TEST(Work, OfOneStraightRunIsBoundedWhateverItPays) {
  const Line addition = {vm::Opcode::add_i32_constant, {reg(0), reg(0), value(1)}};
  const auto run_straight = [&](uint32_t bytes) {
    Forgery f;
    const std::vector<Line> lines(bytes / vm::info_of(addition.opcode).size, addition);
    f.add_function(for_ever(100 * vm::fuel_per_turn, counting(lines)));
    return count_of_a_tick(f, RUSE_SHARED_BUDGET, 9999);
  };
  EXPECT_EQ(run_straight(vm::longest_unchecked_run - 100), 1);
  EXPECT_THROW(run_straight(vm::longest_unchecked_run + 100), std::runtime_error);
}

// This gives the figures in docs/guarantees.md. It is for a Release build on a quiet machine.
TEST(Work, DISABLED_TimeTheEndOfForgedCode) {
  constexpr uint32_t copied = 1 << 20;
  // A power of zero would take a short cut.
  std::vector<Line> powers(2000, {vm::Opcode::pow, {reg(2), reg(2), reg(2)}});
  powers[0] = {vm::Opcode::move_f32_constant, {reg(2), value(std::bit_cast<uint32_t>(0.3F))}};
  const std::vector<std::pair<const char*, std::vector<Line>>> loops = {
      {"additions", {2000, {vm::Opcode::add_i32_constant, {reg(0), reg(0), value(1)}}}},
      {"products of a time and a float", {2000, {vm::Opcode::time_times_float, {reg(1), reg(1), reg(2)}}}},
      {"sines", {2000, {vm::Opcode::sin, {reg(2), reg(2)}}}},
      {"powers", powers},
      {"clearing 1 MiB",
       {{vm::Opcode::toll, {value(copied)}}, {vm::Opcode::zero, {value(copied), in_space(vm::Space::scratch)}}}},
  };
  for (const auto& [name, lines] : loops) {
    for (const int agents : {1, 10'000}) {
      Forgery f;
      f.program.scratch_size += copied;
      f.add_function(for_ever(4 * vm::fuel_per_turn, counting(lines))).scratch_size = copied;
      const std::clock_t start = std::clock();
      count_of_a_tick(f, RUSE_SHARED_BUDGET, 0, agents);
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      std::printf("%s, %d agents: %.2f s\n", name, agents, seconds);
      EXPECT_LT(seconds, 1.5);
    }
  }
}

TEST(Work, OfTheRuntimeIsPaidForByThePart) {
  constexpr uint32_t items = 10'000;
  Forgery f;
  f.types.push_back({.kind = vm::TypeKind::list,
                     .size = 4 + 4 * items,
                     .alignment = 4,
                     .element = Forgery::index_of(f.types, vm::TypeKind::integer),
                     .capacity = items,
                     .element_offset = 4});
  f.program.scratch_size += 8 * items;
  const vm::Operand scrub = operand({{vm::Part::value, static_cast<uint32_t>(f.types.size() - 1)},
                                     {vm::Part::high, static_cast<uint32_t>(vm::Service::scrub)}});
  const Line service{vm::Opcode::service, {scrub, in_space(vm::Space::scratch), reg(1)}};
  f.add_function(for_ever(1, counting({service}))).scratch_size = 8 * items;
  EXPECT_LE(count_of_a_tick(f), whole_work / (16 * items) + 1);
}

TEST(Work, OfCleanupsInALoopEndsWithTheSpareBudgets) {
  Forgery f;
  f.add_function(for_ever(1, counting({})));
  f.add_function(for_ever(1, {call_of(f.last_function(), vm::Opcode::call_cleanup)}));
  EXPECT_NEAR(count_of_a_tick(f), (1 + vm::spare_budgets) * whole_fuel, 4);
}

TEST(Work, OfCleanupsWithinCleanupsDoesToo) {
  Forgery f;
  f.add_function();
  for (int level = 0; level < 60; ++level) {
    const Line inner = call_of(f.last_function(), vm::Opcode::call_cleanup);
    std::vector<Line> lines = counting({inner});
    lines.insert(lines.begin(), {vm::Opcode::burn, {value(whole_fuel)}});
    lines.push_back({vm::Opcode::burn, {value(1)}});
    f.add_function(lines);
  }
  EXPECT_EQ(count_of_a_tick(f), 1 + vm::spare_budgets);
}

TEST(Work, OfSettingStartingValuesIsBoundedForAllTypesTogether) {
  Forgery f;
  f.add_function({{vm::Opcode::burn, {value(1000 * vm::fuel_per_turn)}}});
  f.agents[0].initialise_entry = f.add_entry(f.last_function());
  std::string error;
  EXPECT_NE(driver::load_bytecode(bytecode::pack(f, f), error), nullptr) << error;
  f.agents.resize(10, vm::AgentInfo(f.agents[0]));
  EXPECT_EQ(driver::load_bytecode(bytecode::pack(f, f), error), nullptr);
  EXPECT_EQ(error, "the bytecode faults while it sets starting values");
}

}  // namespace
}  // namespace ruse::tests
