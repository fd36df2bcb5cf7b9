// Near misses of Ruse's own forms.
#include <fmt/format.h>

#include "compiler/syntax/mistakes/mistake.h"

namespace ruse::syntax {
namespace {

bool is_comparison(Symbol sym) { return is_between(sym, Sym::EQUAL, Sym::GREATER); }

bool is_limit_word(Symbol sym) {
  return sym == Sym::WITHIN || sym == Sym::FOR || sym == Sym::WHILE || sym == Sym::UNTIL;
}

Explanation operator_slip(const Mistake& m) {
  const Symbol found = m.found->sym;
  const bool touches_next = m.at(1).begin == m.found->end;
  if (found == Sym::SET && touches_next && m.at(1).sym == Sym::LESS) {
    return m.error(*m.found, "Ruse has no `=<`", "write `<=`").with_fix(join(m.span(*m.found), m.span(m.at(1))), "<=");
  }
  if (found == Sym::SET && m.expects(Sym::EQUAL))
    return m.replace(*m.found, "`=` sets a value; to compare, use `==`", "==");
  if (found == Sym::EQUAL && m.expects(Sym::SET))
    return m.replace(*m.found, "`==` compares; to set a value, use `=`", "=");
  if (is_comparison(found) && m.expects(Sym::AND)) {
    return m.error(*m.found, "comparisons cannot be chained", "write `a < b and b < c`");
  }
  if (m.position() == 0 && m.found->first_on_line && (is_binary_operator(found) || found == Sym::ARROW)) {
    return m.error(*m.found, fmt::format("a line cannot start with `{}`", m.text(*m.found)),
                   "move it to the end of the line above, so that the line goes on");
  }
  return std::nullopt;
}

Diagnostic step_in_expression(const Mistake& m, const Lexeme& word) {
  return m.error(word, fmt::format("`{}` cannot be a part of a larger expression", m.text(word)),
                 word.sym == Sym::DO ? "write `let result = do Step` first" : "write `let worked = try Step` first");
}

// The `do` or `try` of `x = do Step` in the item so far; optional.
const Lexeme* assigned_step(const Mistake& m) {
  for (const Lexeme* at = m.first; at + 1 < m.found; ++at) {
    if (at->sym == Sym::SET && (at[1].sym == Sym::DO || at[1].sym == Sym::TRY)) return at + 1;
  }
  return nullptr;
}

// `let`, `do` and `try` give values only in a few places.
Explanation value_slip(const Mistake& m) {
  const Symbol found = m.found->sym;
  const Symbol before = m.at(-1).sym;
  if (found == Sym::LET && before == Sym::AND) {
    return m.error(*m.found, "a condition can have only one `let`, at its start", "test the rest in an `if` inside");
  }
  if (found == Sym::LET && before == Sym::IF && m.expects_expression()) {
    return m.error(*m.found, "`if let` is a statement, and has no value",
                   "use `value ?? fallback`, or set a `var` in its block");
  }
  if (found == Sym::LET && (before == Sym::UNTIL || before == Sym::WHEN) && m.expects_expression()) {
    return m.error(*m.found, fmt::format("the condition after `{}` cannot have a `let`", m.text(m.at(-1))),
                   "test `value != none` here, and write `require let name = value` where the value is used");
  }
  if (found == Sym::SPAWN && before == Sym::TRY) {
    return m.error(m.at(-1), "`try` takes a behaviour or a block, and `spawn` is neither",
                   "to go on after a refusal, write `try { let added = spawn Type }`");
  }
  if (found == Sym::DO && m.expects_expression() && !m.found->first_on_line && before != Sym::COLON)
    return step_in_expression(m, *m.found);
  if (found == Sym::TRY && m.expects_expression()) return step_in_expression(m, *m.found);
  if (const Lexeme* word = assigned_step(m); word != nullptr && is_binary_operator(found) && !m.expects_expression())
    return step_in_expression(m, *word);
  return std::nullopt;
}

Explanation spacing_slip(const Mistake& m) {
  const Lexeme& before = m.at(-1);
  const Symbol found = m.found->sym;
  if (is_number(before.sym) && before.sym != Sym::TIME && !time_unit_meant_by(m.text(*m.found)).empty()) {
    const std::string typed = fmt::format("{}{}", m.text(before), time_unit_meant_by(m.text(*m.found)));
    return m
        .error(*m.found, "a time is a number with `ms`, `s`, `min` or `h` directly after it",
               fmt::format("write `{}`", typed))
        .with_fix(join(m.span(before), m.span(*m.found)), typed);
  }
  if (before.sym == Sym::INTEGER && found == Sym::DOT && before.end == m.found->begin) {
    return m.error(*m.found, "a number needs a digit after its point", fmt::format("write `{}.0`", m.text(before)))
        .with_fix(m.after(*m.found), "0");
  }
  if (m.position() > 0 && ((found == Sym::OPEN_PAREN && m.expects(Sym::TOUCHING_PAREN)) ||
                           (found == Sym::OPEN_BRACKET && m.expects(Sym::TOUCHING_BRACKET)) ||
                           (found == Sym::DOT && m.expects(Sym::TOUCHING_DOT)))) {
    if (before.end == m.found->begin) return std::nullopt;
    return m.error(*m.found, fmt::format("`{}` must touch the name before it", m.text(*m.found)), "remove the space")
        .with_fix(join(m.after(before), m.before(*m.found)), "");
  }
  // `weight(5): Leap` reads as a call of a function named `weight`.
  const Lexeme& keyword = is_touching(found) ? before : *m.first;
  if (is_in_groups(keyword.sym, KeywordGroup::clause, KeywordGroup::modifier) &&
      (&keyword)[1].sym == Sym::TOUCHING_PAREN && !m.expects(Sym::CLOSE_PAREN) &&
      !m.expects_expression() == !is_touching(found)) {
    return m.error(keyword, fmt::format("`{}` is not a function", m.text(keyword)), "put a space after it")
        .with_fix(m.after(keyword), " ");
  }
  return std::nullopt;
}

// Whether the item so far is only a name, perhaps with dots.
bool is_bare_path(const Mistake& m) {
  for (const Lexeme* at = m.first; at < m.found; ++at) {
    if ((at - m.first) % 2 == 0 ? !can_be_name(at->sym) : at->sym != Sym::TOUCHING_DOT) return false;
  }
  return m.position() % 2 == 1;
}

// The start of what follows the colon in `weight 1: do Leap` or `otherwise: wait 1s`; optional.
const Lexeme* statement_as_option(const Mistake& m) {
  if (!is_between(m.first->sym, Sym::WEIGHT, Sym::OTHERWISE) || m.is_at_end_of_line()) return nullptr;
  if (m.at(-1).sym == Sym::COLON) return is_reserved(m.found->sym) ? m.found : nullptr;
  const bool is_statement = is_statement_keyword(m.at(-1).sym) || is_assignment(m.found->sym);
  return m.at(-2).sym == Sym::COLON && is_statement ? &m.at(-1) : nullptr;
}

Explanation step_slip(const Mistake& m) {
  if (m.place != Place::statements) return std::nullopt;
  const Symbol found = m.found->sym;
  const bool is_limit = is_limit_word(found);
  const bool is_call = m.at(-1).sym == Sym::CLOSE_PAREN && m.expects(Sym::SET);
  if (m.first->sym == Sym::WORD && ((is_bare_path(m) && (is_limit || ends_item(found))) || (is_call && is_limit))) {
    const std::string_view step = m.quote(*m.first, m.at(-1));
    Diagnostic error{.span = join(m.span(*m.first), m.span(m.at(-1))),
                     .message = fmt::format("`{}` does nothing by itself", step)};
    if (!is_limit && m.text(m.at(-1))[0] >= 'a') {
      return error.with_help(
          fmt::format("call it with `{0}()`, set it with `{0} = ...`, or run it with `do {0}`", step));
    }
    return error.with_help(fmt::format("to run it, write `do {}`", step)).with_fix(m.before(*m.first), "do ");
  }
  if (m.first->sym == Sym::DO && m.position() == 2 && is_statement_keyword(m.at(-1).sym)) {
    return m.error(*m.first, fmt::format("`{}` needs no `do`", m.text(m.at(-1))), "remove it")
        .with_fix(join(m.span(*m.first), m.before(m.at(-1))), "");
  }
  if (const Lexeme* statement = statement_as_option(m)) {
    if (statement->sym == Sym::DO) {
      return m.error(*statement, "an option needs no `do`", "remove it")
          .with_fix(join(m.span(*statement), m.before(statement[1])), "");
    }
    return m.error(*statement, "an option is a behaviour or a block",
                   fmt::format("put braces around it: `{{ {} ... }}`", m.text(*statement)));
  }
  if (m.first->sym == Sym::WAIT && m.position() == 1 && is_limit) {
    return m.error(*m.found, fmt::format("Ruse has no `wait {}`", m.text(*m.found)),
                   "write `wait 2s`, `wait until condition` or `wait on Event`");
  }
  if (m.first->sym == Sym::WAIT && is_limit) {
    return m.error(*m.found, "only a step takes a limit",
                   fmt::format("write `do {{ {} }} {} ...`", m.quote(*m.first, m.at(-1)), m.text(*m.found)));
  }
  if (m.expects(Sym::ADD_SET) && is_binary_operator(found)) {
    return m.error(*m.found, "the result of this is not used",
                   "keep it with `let name = ...`, or change a variable with `=` or `+=`");
  }
  return std::nullopt;
}

Explanation declaration_slip(const Mistake& m) {
  const Symbol found = m.found->sym;
  const bool names_something =
      is_reserved_opening(m.at(-1).sym) || is_declaration_keyword(m.at(-1).sym) || m.at(-1).sym == Sym::STATE;
  const bool is_declared = names_something || m.at(1).sym == Sym::COLON || m.at(1).sym == Sym::SET;
  if (is_reserved(found) && m.expects(Sym::WORD) && is_declared && !m.ran_into_next_item()) {
    return m.error(*m.found, fmt::format("`{}` is a reserved word, so it cannot be a name", m.text(*m.found)),
                   "choose another name");
  }
  const std::string_view name = m.quote(m.at(-1), m.at(-1));
  if (m.position() == 2 && is_between(m.first->sym, Sym::LET, Sym::CONST_WORD) && ends_item(found)) {
    return m.error(m.at(-1), fmt::format("`{}` needs a value", name),
                   fmt::format("write `{} {} = ...`", m.text(*m.first), name));
  }
  const bool is_field = m.place == Place::fields || m.place == Place::declarations;
  if (is_field && m.expects(Sym::COLON) && !m.expects(Sym::PLUS) &&
      (ends_item(found) || found == Sym::COMMA || found == Sym::SET || closes_group(found))) {
    return m.error(m.at(-1), fmt::format("`{}` needs a type", name), fmt::format("write it as in `{}: float`", name));
  }
  if (found == Sym::GREATER_EQUAL && m.expects(Sym::GREATER)) {
    return m.replace(*m.found, "the `>` that ends a type needs a space before the `=`", "> =");
  }
  if (m.place == Place::agent_lines && m.first->sym == Sym::RUN && is_limit_word(found)) {
    return m.error(*m.found, "a `run` line takes no limit",
                   "run an action that holds the limited step: `do Step for 3s`");
  }
  if (found == Sym::AFTER && m.at(-1).sym == Sym::OVERRIDE) {
    return m.error(*m.found, "an override is `override when` or `override on`",
                   "`after` counts from a state's entry, so put it in that state");
  }
  if (found == Sym::TOUCHING_BRACKET && m.expects(Sym::QUESTION)) {
    return m.error(*m.found, "a list's type says how many items it can hold", fmt::format("write `list<{}, 8>`", name));
  }
  if (m.first->sym == Sym::FN && m.position() == 2 && found == Sym::OPEN_BRACE) {
    return m.error(m.at(-1), "a function needs brackets, even with no parameters", fmt::format("write `fn {}()`", name))
        .with_fix(m.after(m.at(-1)), "()");
  }
  if (m.first->sym == Sym::TEST && m.position() == 1) {
    return m.error(*m.first, "a test needs a title in quotes", "write `test \"what it shows\" { ... }`");
  }
  if (m.first->sym == Sym::WHEN && found == Sym::OPEN_BRACE && m.owner != nullptr && m.owner->sym != Sym::STATE) {
    return m.error(*m.first, "`when` alone is a state's transition", "write `interrupt when condition { ... }`");
  }
  return std::nullopt;
}

}  // namespace

Explanation explain_slip(const Mistake& m) {
  for (const auto slip : {operator_slip, value_slip, spacing_slip, step_slip, declaration_slip}) {
    if (Explanation explanation = slip(m)) return explanation;
  }
  return std::nullopt;
}

}  // namespace ruse::syntax
