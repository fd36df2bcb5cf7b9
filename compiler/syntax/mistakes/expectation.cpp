// The last resort: say what the grammar wanted, in a word or two.
#include <fmt/format.h>

#include "compiler/syntax/mistakes/mistake.h"

namespace ruse::syntax {
namespace {

struct Wanted {
  std::string_view what;
  std::string_view sign;  // optional: what an editor can insert
};

// How an item that starts with this keyword looks.
std::string_view example_of(Symbol keyword) {
  switch (keyword) {
    case Sym::IMPORT: return "import std.combat";
    case Sym::ENUM: return "enum Move { light, heavy }";
    case Sym::STRUCT: return "struct Hit { damage: int }";
    case Sym::BLACKBOARD: return "blackboard { rage = 0 }";
    case Sym::SHARED: return "shared { alarm = false }";
    case Sym::SENSE: return "sense distance: float";
    case Sym::EVENT: return "event Damaged(amount: float)";
    case Sym::EXTERN: return "extern action Attack(move: int)";
    case Sym::FN: return "fn is_near(reach: float) -> bool { ... }";
    case Sym::ACTION: return "action Leap(height: float) cooldown 8s { ... }";
    case Sym::GOAL: return "goal Battle { ... }";
    case Sym::MACHINE: return "machine Guard { ... }";
    case Sym::CONTROLLER: return "controller Cow every 500ms { ... }";
    case Sym::AGENT: return "agent Knight { run Battle }";
    case Sym::RENAMED: return "renamed rage to fury";
    case Sym::STATE: return "state Patrol { ... }";
    case Sym::UPDATE: return "update every 100ms { ... }";
    case Sym::ON: return "on Damaged(amount) if amount > 10 { ... }";
    case Sym::INTERRUPT: return "interrupt UsedItem if chance(85%) { ... }";
    case Sym::OVERRIDE: return "override when stunned -> Stunned";
    case Sym::WHEN: return "when done -> Patrol";
    case Sym::AFTER: return "after 10s -> Patrol";
    case Sym::LET: return "let reach = 2";
    case Sym::VAR: return "var heat = 0";
    case Sym::CONST_WORD: return "const reach = 2";
    case Sym::IF: return "if distance > 2 { ... } else { ... }";
    case Sym::WHILE: return "while distance > 2 { ... }";
    case Sym::FOR: return "for i in 0..10 { ... }";
    case Sym::MATCH: return "match move { .light: ...; _: ... }";
    case Sym::DO: return "do Attack(.light)";
    case Sym::PUSH: return "push Attack(.light)";
    case Sym::WAIT: return "wait 2s";
    case Sym::EVERY: return "every 600ms { ... }";
    case Sym::WEIGHT: return "weight 30: Leap";
    case Sym::LIMIT: return "limit 1: Leap";
    case Sym::OTHERWISE: return "otherwise: Strafe";
    case Sym::RAISE: return "raise Alarm";
    case Sym::SEND: return "send target Damaged(10)";
    case Sym::ASSIGN: return "assign boss Passive";
    default: return {};
  }
}

Wanted what_is_wanted(const Mistake& m) {
  if (m.position() == 0) {
    switch (m.place) {
      case Place::declarations: return {"a declaration"};
      case Place::statements: return {"a statement"};
      case Place::clauses: return {"a clause"};
      case Place::arms: return {"a value to match"};
      default: return {"a name"};
    }
  }
  if (m.expects_expression()) return {"an expression"};
  if (m.expects(Sym::WORD)) {
    if (m.expects(Sym::OPEN_BRACE) && !is_declaration_keyword(m.first->sym)) return {"a behaviour's name"};
    const bool is_type = m.at(-1).sym == Sym::COLON || (m.at(-1).sym == Sym::ARROW && m.place == Place::declarations);
    return {is_type ? "a type" : "a name"};
  }
  if (m.expects(Sym::STRING_TAIL)) return {"`}`", "}"};
  if (m.expects(Sym::CLOSE_PAREN) || m.expects(Sym::CLOSE_BRACKET)) {
    if (m.expects(Sym::COMMA) && !closes_group(m.found->sym)) return {"`,`", ","};
    return {m.expects(Sym::CLOSE_PAREN) ? "`)`" : "`]`"};
  }
  if (m.expects(Sym::TO)) return {"`to`"};
  if (m.expects(Sym::THEN)) return {"`then`"};
  if (m.expects(Sym::ELSE) && !m.expects(Sym::NEWLINE)) return {"`else`"};
  if (m.expects(Sym::COLON) && (!m.expects(Sym::SET) || m.first->sym == Sym::OTHERWISE)) return {"`:`", ":"};
  if (m.expects(Sym::NEWLINE)) return {};
  if (m.expects(Sym::OPEN_BRACE)) return {"`{`"};
  if (m.expects(Sym::ARROW)) return {"`->`"};
  if (m.expects(Sym::SET)) return {m.place == Place::fields || m.first->sym == Sym::SENSE ? "`:`" : "`=`"};
  if (m.expects(Sym::OPEN_PAREN)) return {"`(`"};
  if (m.expects(Sym::GREATER)) return {"`>`"};
  if (m.expects(Sym::IN_WORD)) return {"`in`"};
  return {};
}

Diagnostic never_closed(const Mistake& m, const Lexeme& group) {
  const std::string closer = is_open_paren(group.sym) ? ")" : "]";
  Diagnostic error =
      m.error(group, fmt::format("this `{}` is never closed", m.text(group)), fmt::format("add a `{}`", closer));
  if (m.is_at_end_of_line() || m.found->sym == Sym::OPEN_BRACE) error.with_fix(m.after(m.at(-1)), closer);
  return error;
}

Diagnostic left_over(const Mistake& m) {
  const std::string_view found = m.quote(*m.found, *m.found);
  if (closes_group(m.found->sym)) {
    return m.error(*m.found, fmt::format("this `{}` closes nothing", found), "remove it")
        .with_fix(m.span(*m.found), "");
  }
  if (m.found->sym == Sym::ELSE) {
    return m.error(*m.found, "this `else` follows no `if { ... }`", "put it directly after the `}` of its `if`");
  }
  const bool takes_commas = m.place == Place::fields || m.place == Place::members;
  const std::string_view items = takes_commas                     ? "items"
                                 : m.place == Place::clauses      ? "clauses"
                                 : m.place == Place::declarations ? "declarations"
                                                                  : "statements";
  return m.error(*m.found, fmt::format("`{}` does not belong here", found),
                 fmt::format("put `{}` or a new line between two {}", takes_commas ? ',' : ';', items));
}

}  // namespace

Diagnostic explain_by_expectation(const Mistake& m) {
  const Lexeme* group = m.open_group();
  if (group != nullptr && group->reach == 0) return never_closed(m, *group);
  const Wanted wanted = what_is_wanted(m);
  const bool is_stray = m.found->sym == Sym::ELSE ? m.position() == 0 : closes_group(m.found->sym) && group == nullptr;
  if (wanted.what.empty() || is_stray) return left_over(m);

  const Lexeme& last = m.at(m.at(-1).sym == Sym::NEWLINE ? -2 : -1);
  Diagnostic error =
      m.is_at_end_of_line()
          ? m.error(last, fmt::format("{} is missing after `{}`", wanted.what, m.quote(last, last)), "")
          : m.error(*m.found, fmt::format("{} is missing before `{}`", wanted.what, m.quote(*m.found, *m.found)), "");
  if (m.position() == 0)
    error.message = fmt::format("{} cannot start with `{}`", wanted.what, m.quote(*m.found, *m.found));
  if (!wanted.sign.empty()) error.with_fix(m.after(last), std::string(wanted.sign));
  const std::string_view example = example_of(m.first->sym);
  if (m.expects_expression() && m.position() > 1) {
    error.help = "write a value here, such as a number or a name";
  } else if (wanted.what == "`then`" || wanted.what == "`else`") {
    error.help = "a value that depends on a condition is `if condition then a else b`";
  } else if (!example.empty() && (group == nullptr || m.place == Place::declarations)) {
    error.help = fmt::format("write it as in `{}`", example);
  }
  return error;
}

}  // namespace ruse::syntax
