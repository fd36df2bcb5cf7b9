// The checked program: every name resolved, every expression typed, every conversion spelled out.
//
// Parameters that are fixed at compile time (`ref`, `fn`, `action`) do not appear here. A declaration that
// has them becomes one instance for each set of arguments, with its own variables. Constants are
// replaced by their values, and left-out arguments and starting values by their defaults.
//
// Nor do variants, `replace` and option tables. A variant is written out in full, a table's lines stand in each
// `choose` that names it, and what reaches a replaced name has a copy, of the same name, that reaches the replacement.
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
  lerp_time,                                 // a + (b - a) * t; that of floats and vectors is a formula
  formula,                                   // a built-in function that is made of simpler operations
  item,                                      // xs[i]
  lookup,                                    // m[k], which is a V?
  count,
  contains,                                  // x in xs, k in m: the container is second
  pick,                                      // xs.pick(); a list of T or of T? gives a T?
  pick_by, sort_by,                          // the list, a variable that stands for each item, and its weight or rank
  list_add, list_include, remove,            // these give a bool, and with `clear` and `sort_by` they change a place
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
  const Expression* agent = nullptr;  // `a.key`, in a test; never for a world sense
};
struct ReadMember {  // of a struct or a vec3
  const Expression* object;
  uint32_t index;
};
struct Construct {  // a struct, a vec3, a list, or a map, whose keys and values take turns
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
struct Select {  // `match` as an expression
  struct Arm {
    std::vector<int32_t> values;
    const Expression* value;
  };
  const Expression* subject;
  std::vector<Arm> arms;
  const Expression* otherwise;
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
struct KeyValue {
  const Key* key;
  const Expression* value;
};
struct Spawn {         // in a test; a script's is a RequestSpawn
  int32_t agent = -1;  // an index into Program::agents, or -1 for an entity with no mind
  const Expression* team = nullptr;
  std::vector<KeyValue> values;
};
struct SceneAgent {  // of a test that runs in a scene
  std::string name;
};
struct IsRunning {          // true if any of the behaviours, or of the states, is running
  const Expression* agent;  // null for `self`
  std::vector<const Behaviour*> behaviours;
  std::vector<const Expression*> first_arguments;
  std::vector<const State*> states;
};
struct Odds {  // the sum over those options that belong to the latest `choose` that has any of them
  const Expression* agent;
  std::vector<const Option*> options;
  std::vector<const Expression*> first_arguments;  // constants that an option from a loop must have
};

// A place, which can be assigned, is a ReadVariable or a ReadKey under any ReadMember, `item` and `lookup`.
// As a place, `m[k]` has type V, and adds the key if it is missing.
struct Expression {
  const Type* type = nullptr;
  Span span;
  std::variant<Constant, Empty, ReadVariable, ReadKey, ReadMember, Construct, Operation, Call, Select, Since, Ready,
               StateResult, Spawn, SceneAgent, IsRunning, Odds>
      node;
};

// `c`, `let x = v`, or `let x = v and c`. With no test, it holds.
struct Condition {
  const Expression* test = nullptr;
  const Variable* binds = nullptr;
  const Expression* also = nullptr;  // tested once the variable is bound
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
  uint32_t applied = 0;  // how many of its arguments came with the behaviour, as in `Logic(Melee(3000))`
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

// A `for` in a `choose`, each turn of which offers options of its own.
struct OptionLoop {
  uint32_t turns = 1;                 // at the most
  uint32_t options_per_turn = 0;      // with those of the loops inside it
  const OptionLoop* outer = nullptr;  // in the same `choose`
};

// What a `choose` can draw: a step, a block that is part of the body around it, or, in a transition, a target.
struct Option {
  std::string text;
  Span span;  // where it first appears
  const Step* step = nullptr;
  Block block;
  const struct Target* target = nullptr;

  // Its place in the draw. In a loop this is the first turn's, and each turn adds the loop's `options_per_turn`.
  uint32_t number = 0;
  const OptionLoop* loop = nullptr;  // the innermost
  Variables variables;               // in a loop: those from outside it that it uses
  Variables copied;                  // and those of them that each turn has its own copy of
};

// `Weigh` statements in `block` offer the options. A variable that is declared inside `block` and used by an option
// is in scope at every line that offers it, and is the same variable at each.
struct Choose {
  bool best = false;
  Block block;
  std::vector<const Option*> options;  // in source order
  const Option* otherwise = nullptr;
  Span span;
  uint32_t option_count = 0;  // one in a loop counts for each turn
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
  const OptionLoop* offers = nullptr;
};
struct ForEach {
  const Variable* item;   // or a map's key
  const Variable* value;  // of a map, or null
  const Expression* container;
  Block block;
  const OptionLoop* offers = nullptr;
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
  const Expression* target;  // null for `raise` and `send team`; an entity or an entity?
  const Event* event;
  Arguments arguments;
  bool to_team = false;
};
// `do`, or `try`. `if try S` is a Scope that holds a Run, with a made-up result, and an If.
struct Run {
  const Step* step;
  bool tries = false;
  // These are declared by this statement.
  const Variable* result = nullptr;  // whether a `try` has succeeded
  const Variable* value = nullptr;   // what the action has returned; for a `try`, an optional
};
struct RequestSpawn {
  Spawn spawn;
  const Type* answer;                // `entity?`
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
struct Weigh {  // a line of the innermost `choose`
  enum class Kind : uint8_t { weight, limit, scale };
  const Option* option;  // null for a `limit` or a `scale` that matches no option
  const Expression* weight;
  Kind kind;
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
               Post, Run, RequestSpawn, Push, WaitFor, WaitUntil, WaitOn, Yield, Every, Defer, Branches, Commit, Extend,
               Choose, Weigh, Plan, RunSubtree, Advance, Destroy, AssignBehaviour, Expect>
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
  Span span;                             // of its head, without the block
  const Expression* lasting = nullptr;   // how long its condition must have been true
  bool is_held = false;                  // its event waits for a `commit` to end
  const Expression* held_for = nullptr;  // at the most
};

struct Update {
  const Expression* period = nullptr;
  const Variable* dt = nullptr;
  Block block;
  Span span;
};

// What goals, controllers, machines and states have in common. Each list is in the order in which it runs.
struct Members {
  std::vector<Declare> variables;
  std::vector<Block> enters;  // only a variant has more than one `enter` or `exit`
  std::vector<Update> updates;
  std::vector<Defer> exits;
  std::vector<Clause> clauses;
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

// A variant, or one of its bases. A member came from the one whose text holds its span.
struct Ancestor {
  std::string name;
  Span text;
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
  const Type* result = nullptr;
  std::vector<Ancestor> lineage;  // of a variant: itself, its base, and so on
  bool is_copy = false;           // made for a `replace`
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

struct Replacement {
  std::string replaced, replacement;
  Span span;
};

struct Agent {
  std::string name;
  Span span;
  std::vector<KeyValue> starting_values;  // like Key::initial
  // Each `run` line's behaviours. A variant that replaces nothing has the very steps of its base.
  std::vector<std::vector<const Step*>> stacks;
  std::string full_name = name;
  std::vector<Ancestor> lineage;          // as of a behaviour
  std::vector<Replacement> replacements;  // for the tools: the steps have them applied
};

struct Test {
  std::string name;
  Span span;
  uint32_t rate = 60;
  Block body;
  std::string scene;  // as it is written; empty if it has none
  bool has_rate = false;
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
  bool is_from_code = false;  // no declaration has it: it is a timer's, an instance's or a container's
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
