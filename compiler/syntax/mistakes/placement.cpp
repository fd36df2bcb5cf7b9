// Items that are in the wrong place, or whose keyword is misspelt.
#include <fmt/format.h>

#include <cctype>

#include "compiler/syntax/mistakes/mistake.h"

namespace ruse::syntax {
namespace {

// Whether the two differ only in case and by one letter added, lost, changed or swapped.
bool is_near(std::string_view typed, std::string_view keyword) {
  std::string lowered(typed.substr(0, 16));
  for (char& letter : lowered) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  std::string_view word = lowered;
  if (keyword.size() < 4) return word == keyword;
  while (!word.empty() && !keyword.empty() && word[0] == keyword[0]) word.remove_prefix(1), keyword.remove_prefix(1);
  while (!word.empty() && !keyword.empty() && word.back() == keyword.back())
    word.remove_suffix(1), keyword.remove_suffix(1);
  const bool swapped = word.size() == 2 && keyword.size() == 2 && word[0] == keyword[1] && word[1] == keyword[0];
  return swapped || (word.size() <= 1 && keyword.size() <= 1);
}

bool can_start_item(Symbol sym, Place place) {
  switch (place) {
    case Place::declarations: return is_declaration_keyword(sym) || sym == Sym::FN || sym == Sym::CONST_WORD;
    case Place::clauses: return is_clause_keyword(sym) || sym == Sym::SUBTREE || sym == Sym::DO || sym == Sym::VAR;
    case Place::statements:
      return is_statement_keyword(sym) || sym == Sym::OPTIONS || is_between(sym, Sym::ELSE, Sym::CONTINUE);
    default: return place == Place::agent_lines && (sym == Sym::RUN || sym == Sym::REPLACE);
  }
}

Explanation misspelt_keyword(const Mistake& m) {
  const bool at_start = m.position() <= 1 && m.first->sym == Sym::WORD && !is_assignment(m.first[1].sym);
  const Lexeme& word = at_start ? *m.first : *m.found;
  if (word.sym != Sym::WORD) return std::nullopt;
  for (int kind = Sym::TRUE_WORD; kind <= Sym::RATE; ++kind) {
    const auto sym = static_cast<Symbol>(kind);
    const std::string_view keyword = Parser::symbol_name(static_cast<Parser::symbol_kind_type>(kind));
    if (!(at_start ? can_start_item(sym, m.place) : m.expects(sym)) || !is_near(m.text(word), keyword)) continue;
    // `Stop` on a line of its own is more likely a behaviour that lacks its `do`.
    if (at_start && ends_item(m.first[1].sym) && std::isupper(static_cast<unsigned char>(m.text(word)[0])) != 0)
      continue;
    return m.error(word, fmt::format("`{}` is not a keyword", m.text(word)), fmt::format("did you mean `{}`?", keyword))
        .with_fix(m.span(word), std::string(keyword));
  }
  return std::nullopt;
}

Diagnostic not_a_declaration(const Mistake& m) {
  const Lexeme& first = *m.first;
  if (first.sym == Sym::VAR || first.sym == Sym::LET || (can_be_name(first.sym) && m.at(1).sym == Sym::SET)) {
    return m.error(first, "a variable cannot stand at the top level of a file",
                   "write `const name = ...` for a fixed value, or `blackboard { name = ... }` for one that changes");
  }
  const std::string message = fmt::format("`{}` cannot stand at the top level of a file", m.quote(first, first));
  if (is_clause_keyword(first.sym)) return m.error(first, message, "put it in a `goal`, a `machine` or a `controller`");
  if (first.sym == Sym::RUN) return m.error(first, message, "put it in an `agent Name { ... }`");
  if (can_start_item(first.sym, Place::statements) || is_touching(m.at(1).sym)) {
    return m.error(first, message, "statements belong in an `action`, a `fn` or a `test`");
  }
  return m.error(first, message,
                 "a declaration starts with a word such as `action`, `goal`, `machine`, `fn` or `agent`");
}

// No declaration follows the word.
Explanation stray_private(const Mistake& m) {
  const Lexeme& next = m.first[1];
  if (m.place == Place::fields) return std::nullopt;
  if (m.place == Place::declarations) {
    if (next.sym == Sym::SET) return std::nullopt;
    if (next.sym == Sym::PRIVATE) return m.error(next, "this is `private` already", "remove the word");
    return m.error(*m.first, "`private` needs a declaration after it, on the same line",
                   "write it as in `private action Lunge { ... }`, or `blackboard { private rage = 0 }`");
  }
  if (!is_word(next.sym) || is_binary_operator(next.sym)) return std::nullopt;
  return m.error(*m.first, "only a top-level declaration or a key can be `private`", "remove the word")
      .with_fix(join(m.span(*m.first), m.before(next)), "");
}

Diagnostic not_a_clause(const Mistake& m) {
  const Symbol owner = m.owner->sym;
  const std::string_view help =
      owner == Sym::GOAL         ? "statements belong in a clause, such as `activate { ... }` or `on Event { ... }`"
      : owner == Sym::CONTROLLER ? "a controller lists `subtree Name` and `idle Step`; statements belong in a subtree"
      : owner == Sym::STATE
          ? "a state has `do Step` and `when condition -> State`; statements belong in `enter { ... }`"
          : "write `state Name { ... }`";
  return m.error(*m.first,
                 fmt::format("`{}` cannot stand directly in a {}", m.quote(*m.first, *m.first), m.text(*m.owner)),
                 std::string(help));
}

Explanation not_a_statement(const Mistake& m) {
  const Lexeme& first = *m.first;
  if (is_clause_keyword(first.sym) && (can_be_name(m.found->sym) || m.found->sym == Sym::OPEN_BRACE)) {
    return m.error(first, fmt::format("`{}` cannot stand among statements", m.text(first)),
                   first.sym == Sym::WHEN || first.sym == Sym::AFTER
                       ? "it is a state's transition; here, write `wait until condition` or `wait 2s`"
                       : "it belongs directly in a `goal`, a `machine`, a `state` or a `controller`");
  }
  return std::nullopt;
}

}  // namespace

Explanation explain_misplaced_item(const Mistake& m) {
  if (Explanation misspelt = misspelt_keyword(m)) return misspelt;
  if (m.position() > 1 || !is_word(m.first->sym)) return std::nullopt;
  const Symbol first = m.first->sym;
  if (Explanation stray = first == Sym::PRIVATE ? stray_private(m) : std::nullopt) return stray;
  if (m.place != Place::declarations && !also_starts_statement(first) && first != Sym::PRIVATE &&
      starts_declaration(first, m.first[1].sym)) {
    return m.error(*m.first, fmt::format("`{}` can stand only at the top level of a file", m.text(*m.first)),
                   "move it out of the braces, or add the `}` that is missing above");
  }
  if (m.place == Place::fields && (first == Sym::VAR || first == Sym::LET)) {
    return m.error(*m.first, fmt::format("a key or a field needs no `{}`", m.text(*m.first)), "remove it")
        .with_fix(join(m.span(*m.first), m.before(m.first[1])), "");
  }
  if (m.place == Place::agent_lines && first != Sym::RUN) {
    return m.error(*m.first, "an agent holds only starting values, and `run` and `replace` lines",
                   "write `key = value`, `run Behaviour`, or `replace Old with New`");
  }
  if (m.place == Place::declarations && first == Sym::WORLD && m.position() == 1 && m.found->sym != Sym::SET) {
    return m.error(*m.first, "`world` needs `sense` after it",
                   "write `world sense name = ...`, which only the game sets");
  }
  if (m.place == Place::statements) return not_a_statement(m);
  if (m.position() > 0 || is_binary_operator(first)) return std::nullopt;
  if (m.place == Place::declarations) return not_a_declaration(m);
  if (m.place == Place::clauses) return not_a_clause(m);
  return std::nullopt;
}

}  // namespace ruse::syntax
