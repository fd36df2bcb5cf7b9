// Stored images, saves and recordings hold these numbers. A list may grow at its end, and change in no other way.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "tests/unit/verifier/forgery.h"
#include "vm/core/maths.h"
#include "vm/format/work.h"
#include "vm/runtime/recording/format.h"
#include "vm/runtime/saves/format.h"

namespace ruse::tests {
namespace {

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> members) {
  int number = 0;
  return std::ranges::all_of(members, [&](Enum member) { return static_cast<int>(member) == number++; });
}

#define RUSE_EXPECT_NUMBERS(Enum, ...)                    \
  {                                                       \
    using enum Enum;                                      \
    EXPECT_TRUE(count_from_zero({__VA_ARGS__})) << #Enum; \
  }

TEST(StoredNumbers, OfImagesAreAsReleased) {
  RUSE_EXPECT_NUMBERS(vm::TypeKind, boolean, integer, real, time, vec3, string, entity, optional, enumeration,
                      structure, list, map)
  RUSE_EXPECT_NUMBERS(vm::FieldRole, member, argument, variable, local, instant, stamp, internal)
  RUSE_EXPECT_NUMBERS(vm::KeyKind, blackboard, shared, sense, timer, world)
  RUSE_EXPECT_NUMBERS(vm::ExternKind, query, command, action)
  RUSE_EXPECT_NUMBERS(vm::NodeKind, action, extern_action, goal, machine, controller, block, activation, interrupt,
                      stand_in, branch, layer, state, component, idle, planned, stack, top_level)
  RUSE_EXPECT_NUMBERS(vm::TraceKind, started, ended, pushed, chose, chose_best, clause_ran, transition, planning,
                      planned, calling, choosing, skipped, drawing, considering, settled, read, tested, weighed,
                      limited, cooling, held_off, passed_over, subtree, stopped, ending, scaled, dropped, offered,
                      entered, returned, key_read, key_written, decided_by, statement, local, declared, function_begins,
                      function_ends)
  RUSE_EXPECT_NUMBERS(vm::DrawKind, by_weight, chance, integer, other)
  RUSE_EXPECT_NUMBERS(vm::TestStepKind, spawn, advance, advance_by, read_key, write_key, send, destroy, assign,
                      is_running, odds, faulted, expect_failed, find_named)
  RUSE_EXPECT_NUMBERS(vm::RegisterType, none, i32, i64, f32)
  RUSE_EXPECT_NUMBERS(vm::Space, frame, scratch, key, sense, team, event, constant)
  RUSE_EXPECT_NUMBERS(vm::Outcome, success, failure, timeout, aborted)
  RUSE_EXPECT_NUMBERS(vm::Fault, none, division_by_zero, index_out_of_range, queue_full, no_room_for_event,
                      weight_not_finite, extern_unbound, entity_gone, calls_too_deep, out_of_fuel, corrupt_state,
                      test_failed, no_result, no_hook, by_game)
  RUSE_EXPECT_NUMBERS(vm::Service, raise, send, scrub, print, trace, test_step, stack_ended, cleanup_fault, send_team,
                      spawn, destroy, is_running)
  RUSE_EXPECT_NUMBERS(vm::FieldMatch, by_name, by_label, by_child, by_layer)
  RUSE_EXPECT_NUMBERS(vm::ShapeMention::Kind, key, external, node)
  RUSE_EXPECT_NUMBERS(vm::MathsFunction, sin, cos, pow, atan2, bit_xor, and_bits, or_bits, shift_left, shift_right,
                      round, exp, log)
  // With less, the verifier would refuse code that it has passed.
  EXPECT_GE(vm::work_per_fuel, 128);
}

TEST(StoredNumbers, OfSavesAndRecordingsAreAsReleased) {
  RUSE_EXPECT_NUMBERS(vm::SaveKind, world, agent)
  RUSE_EXPECT_NUMBERS(vm::RecordKind, none, start, program, state, request, nested, answer, string, bind, senses, tick,
                      ticked, load, load_agent, source, name, note, end)
  RUSE_EXPECT_NUMBERS(vm::Channel, function, start, end, print, fault, ended, spawned, pick_up, change, map,
                      script_spawn, script_destroy)
  RUSE_EXPECT_NUMBERS(vm::RequestKind, post, write, finish, spawn, spawn_entity, destroy, discard, assign, set_team,
                      set_period, forget_team, restart, set_time_rate, intern, write_world, set_result, post_to_team,
                      script_spawn, script_destroy, set_user_data, fault, extern_fault)
  using vm::ActionRecord, vm::SlotFlag, vm::BindingParts;
  EXPECT_TRUE(count_from_zero({ActionRecord::ended, ActionRecord::will_succeed, ActionRecord::will_fail,
                               ActionRecord::standing_in, ActionRecord::starting}));
  EXPECT_TRUE(SlotFlag::starting == 1 && SlotFlag::lost_entity == 2 && SlotFlag::faulted == 4);
  EXPECT_TRUE(BindingParts::function == 1 && BindingParts::start == 2);
  EXPECT_TRUE(vm::ScriptHooks::spawn == 1 && vm::ScriptHooks::destroy == 2);
}

// An opcode's number, its row without the name, the work that it is charged, and the bytes that it is written as.
std::string meaning_of(uint32_t number) {
  constexpr const char* rows[] = {
#define RUSE_PLAIN_TEXT(name, ...) #__VA_ARGS__,
#define RUSE_FUSED_TEXT(...) "fuses",
      RUSE_OPCODES(RUSE_PLAIN_TEXT, RUSE_FUSED_TEXT)};
  const auto opcode = static_cast<vm::Opcode>(number);
  std::string text = fmt::format("{} {}", number, rows[number]);
  if (vm::is_fused(opcode)) {
    const vm::FusedInfo& run = vm::run_of(opcode);
    for (uint32_t i = 0; i < run.count; ++i) {
      const auto& [part, feeders] = run.parts[i];
      text += fmt::format(" {}", static_cast<int>(part));
      if (feeders[0] != 0 || feeders[1] != 0) text += fmt::format("({},{})", feeders[0], feeders[1]);
    }
    return text;
  }
  // Compilers space a macro's arguments differently.
  std::erase(text, ' ');
  text.insert(std::to_string(number).size(), " ");

  const vm::OpcodeInfo& info = vm::info_of(opcode);
  vm::Operand operands[vm::max_operands];
  for (vm::Operand& each : operands) {
    using enum vm::Part;
    each = operand({{value, 'v'},
                    {high, 'h'},
                    {offset, 'o'},
                    {window, 'w'},
                    {limit, 'l'},
                    {scale, 'x'},
                    {key, 'k'},
                    {reg, 'r'},
                    {space, 's'}});
  }
  std::string bytes(info.size, '\0');
  vm::encode(opcode, operands, reinterpret_cast<uint8_t*>(bytes.data()));
  std::ranges::replace(bytes, '\0', '.');
  return fmt::format("{} {} [{}]", text, vm::work_of(info, 800), bytes.substr(vm::opcode_size));
}

// With RUSE_WRITE_SAMPLES set, this adds the lines of new opcodes. It never changes a line.
TEST(StoredNumbers, OfOpcodesMeanWhatTheyDid) {
  const char* const path = RUSE_SOURCE_DIR "/tests/unit/verifier/samples/opcodes.txt";
  std::ifstream listed(path);
  uint32_t count = 0;
  for (std::string line; std::getline(listed, line); ++count) {
    ASSERT_LT(count, vm::opcode_count) << "an opcode is gone";
    ASSERT_EQ(meaning_of(count), line) << "a new opcode goes at the end of RUSE_OPCODES";
  }
  if (std::getenv("RUSE_WRITE_SAMPLES") != nullptr) {
    for (std::ofstream out(path, std::ios::app); count < vm::opcode_count; ++count) out << meaning_of(count) << '\n';
  }
  EXPECT_EQ(count, vm::opcode_count) << "list the new opcodes, with RUSE_WRITE_SAMPLES=1";
}

}  // namespace
}  // namespace ruse::tests
