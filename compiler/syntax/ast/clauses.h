// What goals, machines, states, layers and controllers are made of.
//
// The parser reports and leaves out a clause that its owner cannot have, so that these hold:
//   goal        variable enter activate update exit on interrupt
//   controller  variable enter update exit on interrupt subtree idle
//   machine     variable enter update exit on state, and transitions that are overrides
//   layer       state, and transitions that are overrides
//   state       variable enter update exit on component layer, and transitions that are not overrides
// It does not count them: a second `activate` or `layer`, or a `resume` in a controller, is left to the checker.
#pragma once

#include <string_view>

#include "compiler/syntax/ast/statements.h"

namespace ruse::syntax {

enum class ClauseKind : uint8_t {
  variable,
  enter,
  activate,
  update,
  exit,
  on,
  interrupt,
  state,
  layer,
  component,
  transition,
  subtree,
  idle,
};

struct Clause : Node<ClauseKind> {};

// `var`, `let` or `const`.
struct VariableClause : NodeOf<Clause, ClauseKind::variable> {
  const VariableStmt* variable = nullptr;
};

struct EnterClause : NodeOf<Clause, ClauseKind::enter> {
  const Block* body = nullptr;
};

struct ActivateClause : NodeOf<Clause, ClauseKind::activate> {
  const Block* body = nullptr;
};

struct UpdateClause : NodeOf<Clause, ClauseKind::update> {
  const Expr* period = nullptr;  // optional
  const Block* body = nullptr;
};

struct ExitClause : NodeOf<Clause, ClauseKind::exit> {
  const Block* body = nullptr;
};

enum class TriggerKind : uint8_t { event, when, after };

// `resume` and `held`, each by the span of its word, which is empty if it is not there.
struct Manner {
  Span resume;
  Span held;
  const Expr* held_for = nullptr;  // optional

  bool resumes() const { return resume.end > resume.begin; }
  bool is_held() const { return held.end > held.begin; }
};

// `E(x) if c`, `when c`, `when c for 2s` or `after 10s`.
struct Trigger {
  TriggerKind kind{};
  Span span;
  List<EventPattern> events;       // for `event`; if there are several, none has fields
  Condition guard;                 // for `event`; optional
  const Expr* value = nullptr;     // for `when` and `after`
  const Expr* duration = nullptr;  // for `when`; optional
  Manner manner;  // only an interrupt resumes, and only the event of an interrupt or a transition is held
};

// Its trigger is an event.
struct OnClause : NodeOf<Clause, ClauseKind::on> {
  Trigger trigger;
  const Block* body = nullptr;
};

// Its trigger is an event or a `when`.
struct InterruptClause : NodeOf<Clause, ClauseKind::interrupt> {
  Trigger trigger;
  const Block* body = nullptr;
};

struct StateClause : NodeOf<Clause, ClauseKind::state> {
  Name name;
  List<const Clause*> clauses;
  std::string_view doc;
  Name base;  // optional: the word in `state S: base`
};

struct LayerClause : NodeOf<Clause, ClauseKind::layer> {
  bool resume = false;
  List<const Clause*> clauses;
};

// A `do` line in a state.
struct ComponentClause : NodeOf<Clause, ClauseKind::component> {
  const Step* step = nullptr;
};

enum class TargetKind : uint8_t { state, end, fail, choose };

struct Target {
  TargetKind kind{};
  Span span;
  Name state;  // for `state`
  // For `choose`. Its options are steps whose one name is that of a state, or "end" or "fail".
  const ChooseStmt* choose = nullptr;
};

// An override's trigger is an event or a `when`.
struct TransitionClause : NodeOf<Clause, ClauseKind::transition> {
  bool is_override = false;
  Trigger trigger;
  Target target;
  const Block* body = nullptr;  // optional
};

struct SubtreeClause : NodeOf<Clause, ClauseKind::subtree> {
  Invocation call;
};

struct IdleClause : NodeOf<Clause, ClauseKind::idle> {
  const Step* step = nullptr;
};

}  // namespace ruse::syntax
