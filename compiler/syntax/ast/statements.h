// Statements and steps. The parser takes any statement in any body; the checker knows where each may stand.
#pragma once

#include <string_view>

#include "compiler/syntax/ast/expressions.h"

namespace ruse::syntax {

enum class StmtKind : uint8_t {
  variable,
  assign,
  expression,
  if_else,
  while_loop,
  loop,
  for_range,
  for_each,
  match,
  return_value,
  word,
  do_step,
  push,
  wait,
  wait_until,
  wait_on,
  every,
  require,
  defer,
  branches,
  commit,
  extend,
  choose,
  weight,
  otherwise,
  options,
  raise,
  plan,
  subtree,
  advance,
  destroy,
  assign_behaviour,
  expect,
};

// Its span starts at its keyword, if it has one.
struct Stmt : Node<StmtKind> {};

struct Block {
  Span span;  // with the braces
  List<const Stmt*> statements;
};

// `Attack(.ray)` or `LightCombo`: a behaviour, a subtree or an event, with its arguments.
struct Invocation {
  Span span;
  Path path;
  List<Argument> arguments;
};

enum class LimitKind : uint8_t { within, for_time, while_true, until };

struct Limit {
  LimitKind kind{};
  Span span;
  const Expr* value = nullptr;
};

struct Step {
  Span span;                     // with the limits
  Span head;                     // without them
  Invocation call;               // unless it is a block
  const Block* block = nullptr;  // optional
  List<Limit> limits;            // as written; no kind occurs twice
};

// `c`, or `let x = v`. An optional condition that was left out has no value.
struct Condition {
  Name binding;  // optional
  const Expr* value = nullptr;
};

// `Damaged(amount, _)`. A skipped field has the text "_".
struct EventPattern {
  Span span;
  Path event;
  List<Name> fields;
};

enum class Mutability : uint8_t { let, var, constant };

// Only a `var` may lack a value, and then it has a type.
struct VariableStmt : NodeOf<Stmt, StmtKind::variable> {
  Mutability mutability{};
  Name name;
  const Type* type = nullptr;   // optional
  const Expr* value = nullptr;  // optional
  std::string_view doc;
};

enum class AssignOp : uint8_t { set, add, subtract, multiply, divide };

struct AssignStmt : NodeOf<Stmt, StmtKind::assign> {
  AssignOp op{};
  Span op_span;
  const Expr* target = nullptr;
  const Expr* value = nullptr;
};

// A call or a `spawn`; at the top level of REPL input, any expression.
struct ExprStmt : NodeOf<Stmt, StmtKind::expression> {
  const Expr* value = nullptr;
};

struct IfArm {
  Span span;  // from its `if` to the end of its block
  Condition condition;
  const Block* body = nullptr;
};

// The `if` and each `else if` are arms of one statement, however many there are.
struct IfStmt : NodeOf<Stmt, StmtKind::if_else> {
  List<IfArm> arms;
  const Block* else_body = nullptr;  // optional
};

struct WhileStmt : NodeOf<Stmt, StmtKind::while_loop> {
  Condition condition;
  const Block* body = nullptr;
};

struct LoopStmt : NodeOf<Stmt, StmtKind::loop> {
  const Block* body = nullptr;
};

struct ForRangeStmt : NodeOf<Stmt, StmtKind::for_range> {
  Name variable;
  const Expr* from = nullptr;
  const Expr* to = nullptr;
  const Block* body = nullptr;
};

// `for x in xs`, `for k, v in m`
struct ForEachStmt : NodeOf<Stmt, StmtKind::for_each> {
  Name first;
  Name second;  // optional
  const Expr* container = nullptr;
  const Block* body = nullptr;
};

struct MatchArm {
  Span span;
  List<const Expr*> patterns;   // empty for `_`
  const Block* body = nullptr;  // a lone statement is wrapped in a block
};

struct MatchStmt : NodeOf<Stmt, StmtKind::match> {
  const Expr* subject = nullptr;
  List<MatchArm> arms;
};

struct ReturnStmt : NodeOf<Stmt, StmtKind::return_value> {
  const Expr* value = nullptr;  // optional
};

enum class Word : uint8_t { break_loop, continue_loop, yield, succeed, fail, consume, replan, stop };

// A statement that is one word.
struct WordStmt : NodeOf<Stmt, StmtKind::word> {
  Word word{};
};

// `do S`, or `try S` standing alone.
struct DoStmt : NodeOf<Stmt, StmtKind::do_step> {
  bool is_try = false;
  const Step* step = nullptr;
};

// The parser takes any step and any limits here.
struct PushStmt : NodeOf<Stmt, StmtKind::push> {
  bool is_try = false;
  const Step* step = nullptr;
};

struct WaitStmt : NodeOf<Stmt, StmtKind::wait> {
  const Expr* duration = nullptr;
};

struct WaitUntilStmt : NodeOf<Stmt, StmtKind::wait_until> {
  const Expr* condition = nullptr;
};

struct WaitOnStmt : NodeOf<Stmt, StmtKind::wait_on> {
  List<EventPattern> events;  // if there are several, none has fields
  Condition guard;            // optional
};

struct EveryStmt : NodeOf<Stmt, StmtKind::every> {
  const Expr* period = nullptr;
  const Block* body = nullptr;
};

struct RequireStmt : NodeOf<Stmt, StmtKind::require> {
  Condition condition;
};

struct DeferStmt : NodeOf<Stmt, StmtKind::defer> {
  const Block* body = nullptr;
};

// `together { ... }` or `race { ... }`; each statement is a branch.
struct BranchesStmt : NodeOf<Stmt, StmtKind::branches> {
  bool is_race = false;
  const Block* body = nullptr;
};

struct CommitStmt : NodeOf<Stmt, StmtKind::commit> {
  const Block* body = nullptr;
};

struct ExtendStmt : NodeOf<Stmt, StmtKind::extend> {
  bool parent = false;
  const Expr* duration = nullptr;
};

struct ChooseStmt : NodeOf<Stmt, StmtKind::choose> {
  bool best = false;
  const Block* body = nullptr;
};

enum class WeightKind : uint8_t { weight, limit, scale };

// `weight 30: Leap`, `limit 1: Leap` or `scale 50%: Leap`
struct WeightStmt : NodeOf<Stmt, StmtKind::weight> {
  WeightKind line{};
  const Expr* weight = nullptr;
  const Step* step = nullptr;
};

struct OtherwiseStmt : NodeOf<Stmt, StmtKind::otherwise> {
  const Step* step = nullptr;
};

// `options Basics(1.5)`
struct OptionsStmt : NodeOf<Stmt, StmtKind::options> {
  Invocation table;
};

// `raise E(..)`, or `send target E(..)`.
struct RaiseStmt : NodeOf<Stmt, StmtKind::raise> {
  const Expr* target = nullptr;  // optional
  Invocation event;
};

struct PlanStmt : NodeOf<Stmt, StmtKind::plan> {
  const Step* step = nullptr;
  bool preemptible = false;
};

struct SubtreeStmt : NodeOf<Stmt, StmtKind::subtree> {
  Invocation call;
};

struct AdvanceStmt : NodeOf<Stmt, StmtKind::advance> {
  const Expr* duration = nullptr;  // optional
};

struct DestroyStmt : NodeOf<Stmt, StmtKind::destroy> {
  const Expr* target = nullptr;
};

// `assign a Passive`
struct AssignBehaviourStmt : NodeOf<Stmt, StmtKind::assign_behaviour> {
  const Expr* target = nullptr;
  Invocation behaviour;
};

struct ExpectStmt : NodeOf<Stmt, StmtKind::expect> {
  const Expr* condition = nullptr;
  const Expr* message = nullptr;  // optional
};

}  // namespace ruse::syntax
