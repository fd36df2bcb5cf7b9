// The generator's grammar. A form is text with holes:
//
//   $x  an expression of type x      @x  a place of type x that can be assigned
//   %x  a new `let` of type x        ^x  a new `var` of type x
//   ~   the new names come into scope here        |  and leave it here
//   #x  a larger part: see Writer::part
//
// The types are b bool, i int, f float, t time, v vec3, s string, m Mood, e entity, o entity?, n int?, p Pair,
// l list<int, 3>, c list<entity, 3>, k map<int, int, 2> and g map<entity, float, 2>. As expressions only, d is a short
// wait, j an int that is constant, and x one that is not.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ruse::fuzz {

// What a form needs of the place where it stands.
enum Right : uint32_t {
  draws = 1 << 0,
  acts = 1 << 1,  // writes keys, gives commands and posts events
  waits = 1 << 2,
  ends = 1 << 3,
  returns = 1 << 4,
  breaks = 1 << 5,
  consumes = 1 << 6,
  replans = 1 << 7,
  plans = 1 << 8,
  extends = 1 << 9,
  trusts_entities = 1 << 10,  // all but cleanup, and what it can call
  reads_clock = 1 << 11,
  calls = 1 << 12,
  nests = 1 << 13,
  reads_done = 1 << 14,
  gives = 1 << 15,        // returns an int
  spawns = 1 << 16,       // sees the agent type `Main`
  owes_result = 1 << 17,  // so no block may end the action without one
};

struct Form {
  uint32_t weight;
  std::string_view text;
  uint32_t needs = 0;
};

std::span<const Form> expression_forms(char type);
std::span<const Form> place_forms(char type);
std::span<const Form> statement_forms();
std::span<const Form> branch_forms();
std::span<const Form> option_forms();
std::span<const Form> pattern_forms();
std::span<const Form> member_forms();
std::span<const Form> interrupt_forms();
std::span<const Form> transition_forms();
std::span<const Form> starting_value_forms();
std::span<const Form> watcher_forms();
// A test has the agents `a` and `b`, and the entity `thing`.
std::span<const Form> test_forms();

std::string_view type_name(char type);

// Each is added to a program that has its name, and may use those that follow it.
struct Declaration {
  std::string_view name, text;
};
std::span<const Declaration> common_declarations();

}  // namespace ruse::fuzz
