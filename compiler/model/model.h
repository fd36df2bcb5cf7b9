// The checked program: every name resolved, every expression typed, every conversion spelled out.
//
// Parameters that are fixed at compile time (`ref`, `fn`, `action`) do not appear here. A declaration that
// has them becomes one instance for each set of arguments, with its own variables. Constants are
// replaced by their values, and left-out arguments and starting values by their defaults.
//
// A declaration's `full_name`, such as `enemies.imp.rage`, says which one it is, whatever else is in the program. Its
// `name` is for people: the shortest tail of that which means it in this program.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "compiler/syntax/source.h"
#include "vm/format/tables.h"

namespace ruse::model {

using syntax::Span;
using vm::TypeKind;

struct Behaviour;
struct Expression;
struct Formula;
struct Function;
struct Option;
struct State;
struct Statement;
struct Subtree;
struct Type;

// ---- Types and storage

struct Member {
  std::string name;
  const Type* type = nullptr;           // of a struct's field
  int32_t value = 0;                    // of an enum's member
  const Expression* initial = nullptr;  // a field's default
};

// Types are interned, so they compare by address. "No value" is a null pointer.
struct Type {
  TypeKind kind{};
  std::string name;               // as a designer writes it
  const Type* element = nullptr;  // of an optional or a list; a map's value
  const Type* key = nullptr;      // of a map
  uint32_t capacity = 0;
  std::vector<Member> members;
  std::string full_name = name;
};

// A parameter, a local, or a behaviour's own `var`. Parameters are never assigned.
struct Variable {
  std::string name;  // empty for one that the checker made up
  const Type* type = nullptr;
  Span span;
  const Expression* initial = nullptr;  // the default of an event's field, if it has one
};
using Variables = std::vector<const Variable*>;

struct Key {
  std::string name;
  vm::KeyKind kind{};
  const Type* type = nullptr;
  const Expression* initial = nullptr;  // needs no agent, clock or random number
  Span span;
  std::string full_name = name;
};

struct Event {
  std::string name;
  Variables fields;
  Span span;
  std::string full_name = name;
};

// When a behaviour last started: what `since`, `ready` and cooldowns read.
struct Timer {
  std::string name;                                // "Leap", "Attack(3000)"
  std::vector<const Expression*> first_arguments;  // constants that a start must match
  std::string full_name = name;
};

// ---- Expressions

// One for each parameter or field, in the order in which they are worked out.
struct Argument {
  uint32_t index = 0;
  const Expression* value = nullptr;
};
using Arguments = std::vector<Argument>;

// Operands are in source order, and a method's container comes first. Both sides of an arithmetic
// operator or a comparison have one type, except for time * int, time * float, vec3 * float and their
// divisions. In a product, the number may be on either side.
enum class Operator : uint8_t {
  // clang-format off
  add, subtract, multiply, divide, modulo, negate,
  equal, not_equal,                          // on any type
  less, less_equal, greater, greater_equal,  // on int, float and time
  logical_and, logical_or, logical_not,
  conditional,                               // if a then b else c
  fallback,                                  // a ?? b, where b is a T or a T?, and gives the result's type
  convert,  // to the expression's type: int to float, T to T?, a list to a longer one, and these inside optionals and lists
  to_int,   // of a float or an enum
  seconds, now, self, alive,                 // alive takes an entity or an entity?
  chance, random, random_between,
  min, max, abs, clamp,                      // on int, float and time
  floor, sqrt,
  formula,                                   // a built-in function that is made of simpler operations
  item,                                      // xs[i]
  lookup,                                    // m[k], which is a V?
  count,
  contains,                                  // x in xs, k in m: the container is second
  pick,                                      // xs.pick(); a list of T or of T? gives a T?
  list_add, list_include, remove,            // these give a bool, and with `clear` they change a place
  clear,
  faulted,
  // clang-format on
};

struct Constant {
  int64_t integer = 0;  // a bool, an int, an enum, a time, or an index into Program::strings
  float real = 0;
};
struct Empty {};  // `none`, or a list or map with nothing in it
struct ReadVariable {
  const Variable* variable;
};
struct ReadKey {
  const Key* key;
  const Expression* agent = nullptr;  // `a.key`, in a test
};
struct ReadMember {  // of a struct or a vec3
  const Expression* object;
  uint32_t index;
};
struct Construct {  // a struct, a vec3 or a list
  Arguments arguments;
};
struct Operation {
  Operator op;
  std::vector<const Expression*> operands;
  const Formula* formula = nullptr;  // of Operator::formula
};
struct Call {
  const Function* function;
  Arguments arguments;
};
struct PickWeighted {
  const Expression* list;
  const Function* weigh;  // takes one item, which may need converting, and returns a float or an int
};
struct Since {
  const Timer* timer;
};
struct Ready {  // true if none of them is cooling
  std::vector<const Behaviour*> behaviours;
};
struct StateResult {  // `done` or `failed`, of the innermost state around it
  const State* state;
  bool failed;
};
struct Spawn {
  int32_t agent = -1;  // an index into Program::agents, or -1 for an entity with no mind
  const Expression* team = nullptr;
};
struct IsRunning {  // true if any of the behaviours, or of the states, is running
  const Expression* agent;
  std::vector<const Behaviour*> behaviours;
  std::vector<const Expression*> first_arguments;
  std::vector<const State*> states;
};
struct Odds {  // the sum over those options that belong to the latest `choose` that has any of them
  const Expression* agent;
  std::vector<const Option*> options;
};

// A place, which can be assigned, is a ReadVariable or a ReadKey under any ReadMember, `item` and `lookup`.
// As a place, `m[k]` has type V, and adds the key if it is missing.
struct Expression {
  const Type* type = nullptr;
  Span span;
  std::variant<Constant, Empty, ReadVariable, ReadKey, ReadMember, Construct, Operation, Call, PickWeighted, Since,
               Ready, StateResult, Spawn, IsRunning, Odds>
      node;
};

// `c`, or `let x = v`. With no test, it holds.
struct Condition {
  const Expression* test = nullptr;
  const Variable* binds = nullptr;
};

// ---- Steps and statements

using Block = std::vector<const Statement*>;

struct Limits {
  const Expression* within = nullptr;
  const Expression* duration = nullptr;  // `for`
  const Expression* keep_while = nullptr;
  const Expression* until = nullptr;
};

struct Step {
  const Behaviour* behaviour = nullptr;  // null for a block
  Arguments arguments;                   // may give an entity? for an entity
  Block block;
  Limits limits;
  std::string text;  // on one line, without its limits: "Attack(.ray)"
  Span span;
};

struct Pattern {
  std::vector<const Event*> events;
  Variables fields;  // of the one event; null where `_` skips one, and short where the last are left out
  Condition guard;
  Span span;
};

// Text with holes: there is one more piece than there are values.
struct Format {
  std::vector<std::string> pieces;
  std::vector<const Expression*> values;
};

// What a `choose` can draw: a step, a block that is part of the body around it, or, in a transition, a target.
struct Option {
  std::string text;
  Span span;  // where it first appears
  const Step* step = nullptr;
  Block block;
  const struct Target* target = nullptr;
};

// `Weigh` statements in `block` offer the options. A variable that is declared inside `block` and used by an option
// is in scope at every line that offers it, and is the same variable at each.
struct Choose {
  bool best = false;
  Block block;
  std::vector<const Option*> options;  // in source order
  const Option* otherwise = nullptr;
  Span span;
};

struct Declare {
  const Variable* variable;
  const Expression* value;
};
struct Assign {
  const Expression* place;
  const Expression* value;
  bool combines = false;  // `place op= value`
  Operator op{};
};
struct Evaluate {
  const Expression* value;
};
struct Scope {
  Block block;
};
struct If {
  struct Arm {
    Condition condition;
    Block block;
  };
  std::vector<Arm> arms;
  Block otherwise;
};
struct Match {
  struct Arm {
    std::vector<int32_t> values;
    Block block;
  };
  const Expression* subject;
  std::vector<Arm> arms;
  Block otherwise;
};
struct While {
  Condition condition;  // none, for `loop`
  Block block;
};
struct ForRange {
  const Variable* variable;
  const Expression* from;
  const Expression* to;
  Block block;
};
struct ForEach {
  const Variable* item;   // or a map's key
  const Variable* value;  // of a map, or null
  const Expression* container;
  Block block;
};
struct Return {
  const Expression* value = nullptr;
};
enum class Jump : uint8_t { break_loop, continue_loop, succeed, fail, consume, replan, stop };
struct Require {
  Condition condition;
};
struct Print {
  Format format;
};
struct Post {
  const Expression* target;  // null for `raise`; an entity or an entity?
  const Event* event;
  Arguments arguments;
};
// `do`, or `try`. `if try S` is a Scope that holds a Run, with a made-up result, and an If.
struct Run {
  const Step* step;
  bool tries = false;
  const Variable* result = nullptr;  // declared by this statement
};
struct Push {
  const Step* step;
  bool tries = false;
};
struct WaitFor {
  const Expression* duration;
};
struct WaitUntil {
  Condition condition;
};
struct WaitOn {
  Pattern pattern;
};
struct Yield {};
struct Every {
  const Expression* period;
  Block block;
};
struct Defer {
  const Variable* outcome;
  Block block;
};
struct Branches {  // `together` or `race`; each is a Run or a wait
  bool race;
  Block branches;
};
struct Commit {
  Block block;
};
struct Extend {
  const Expression* duration;
  bool parent;
};
struct Weigh {           // a `weight` or `limit` line of the innermost `choose`
  const Option* option;  // null for a `limit` that matches no option
  const Expression* weight;
  bool limits;
};
struct Plan {
  const Step* step;
  bool preemptible;
};
struct RunSubtree {
  const Subtree* subtree;
  Arguments arguments;
};
struct Advance {
  const Expression* duration = nullptr;
};
struct Destroy {
  const Expression* entity;
};
struct AssignBehaviour {
  const Expression* agent;
  std::string behaviour;  // Behaviour::declared_name
};
struct Expect {
  const Expression* condition;
  Format message;  // no pieces if there is none
};

struct Statement {
  Span span;
  std::variant<Declare, Assign, Evaluate, Scope, If, Match, While, ForRange, ForEach, Return, Jump, Require, Print,
               Post, Run, Push, WaitFor, WaitUntil, WaitOn, Yield, Every, Defer, Branches, Commit, Extend, Choose,
               Weigh, Plan, RunSubtree, Advance, Destroy, AssignBehaviour, Expect>
      node;
};

// ---- Behaviours

// Where a transition leads.
struct Target {
  enum class Kind : uint8_t { state, end, fail, choose };
  Kind kind{};
  const State* state = nullptr;
  Choose choose;
};

// Something that a goal, controller, machine, layer or state reacts to.
struct Clause {
  enum class Kind : uint8_t { handler, interrupt, transition };  // an override is a layer's transition
  enum class Trigger : uint8_t { event, condition, after };
  Kind kind{};
  Trigger trigger{};
  Pattern pattern;
  Condition condition;
  const Expression* after = nullptr;
  bool resumes = false;
  Target target;
  Block block;
  Span span;  // of its head, without the block
};

struct Update {
  const Expression* period = nullptr;
  const Variable* dt = nullptr;
  Block block;
  Span span;
};

// What goals, controllers, machines and states have in common.
struct Members {
  std::vector<Declare> variables;
  Block enter;
  std::vector<Update> updates;
  const Variable* outcome = nullptr;  // null if there is no `exit`
  Block exit;
  std::vector<Clause> clauses;  // in source order
};

struct Layer {
  bool resumes = false;
  std::vector<Clause> overrides;
  std::vector<const State*> states;  // at least one
  Span span;
};

struct State {
  struct Component {
    const Step* step = nullptr;
    const Layer* layer = nullptr;
  };
  std::string name;
  Members members;
  std::vector<Component> components;
  Span span;
};

// What an instance was given for a `ref`, `fn` or `action` parameter.
struct FixedArgument {
  uint32_t position = 0;  // among all the declared parameters
  std::string parameter;
  std::string name;  // of the key, function or behaviour, in full
  bool is_default = false;
};

struct Behaviour {
  enum class Kind : uint8_t { action, extern_action, goal, machine, controller };
  Kind kind{};
  std::string name;           // with its fixed arguments: "TakeTurn(Swing)"
  std::string declared_name;  // "TakeTurn"
  Span span;                  // of the name
  Variables parameters;
  const Expression* within = nullptr;    // may read the parameters
  const Expression* cooldown = nullptr;  // may read keys, but no parameter
  std::vector<const Timer*> timers;      // each start sets those that match; with a cooldown, its own comes first

  Block body;  // an action's, a stand-in, a goal's `activate`, or a controller's `subtree` lines
  bool has_stand_in = false;
  Members members;
  const Layer* layer = nullptr;
  const Expression* period = nullptr;  // of a controller; null for the default
  const Step* idle = nullptr;

  std::string full_name = name;
  std::string full_declared_name = declared_name;
  std::vector<FixedArgument> fixed_arguments;
};

struct Subtree {
  std::string name;
  Variables parameters;
  const Variable* dt = nullptr;
  Block body;
  Span span;
  std::string full_name = name;
};

struct Function {
  std::string name;
  Span span;
  Variables parameters;
  const Type* result = nullptr;
  bool is_extern = false;
  bool is_test = false;
  bool has_body = true;  // every path through a body with a result returns
  Block body;
  std::string full_name = name;
};

struct Agent {
  std::string name;
  Span span;
  std::vector<std::pair<const Key*, const Expression*>> starting_values;  // like Key::initial
  std::vector<std::vector<const Step*>> stacks;                           // each `run` line's behaviours
  std::string full_name = name;
};

struct Test {
  std::string name;
  Span span;
  uint32_t rate = 60;
  Block body;
};

struct NamedConstant {
  std::string name;  // in full
  const Expression* value = nullptr;
};

// How the game sees a declaration, an instance, a timer or a container's type.
struct GameName {
  vm::NameKind kind{};
  std::string full_name;
  std::string short_name;
  bool is_private = false;
};

// See vm::RenameInfo.
struct Rename {
  vm::NameKind kind{};
  std::string owner, before, after;
};

// Lists are in declaration order, imported modules first. Behaviours and subtrees never contain themselves.
struct Program {
  std::vector<const Type*> declared_types;  // enums and structs
  std::vector<std::string> strings{""};
  std::vector<const Key*> keys;
  std::vector<const Event*> events;
  std::vector<const Function*> functions;
  std::vector<const Behaviour*> behaviours;
  std::vector<const Agent*> agents;
  std::vector<const Test*> tests;        // of the main file alone
  std::vector<NamedConstant> constants;  // those that are not private to an imported file
  std::vector<GameName> names;           // those that have a path or are private, in order of full name and kind
  std::vector<Rename> renames;
  bool asks_for_odds = false;
  std::shared_ptr<void> storage;  // owns all that the pointers above lead to
};

}  // namespace ruse::model
