// Variants, as people write them who know classes from another language.
#include <fmt/format.h>

#include "compiler/syntax/mistakes/mistake.h"

namespace ruse::syntax {
namespace {

bool can_have_base(Symbol sym) {
  return sym == Sym::AGENT || sym == Sym::GOAL || sym == Sym::MACHINE || sym == Sym::CONTROLLER;
}

// The `:` of a base, if one comes before the mistake; optional.
const Lexeme* base_colon(const Mistake& m) {
  for (const Lexeme* at = m.first; at < m.found && at->sym != Sym::OPEN_BRACE; at += at->reach + 1) {
    if (at->sym == Sym::COLON) return at;
  }
  return nullptr;
}

Explanation after_base(const Mistake& m, const Lexeme& colon) {
  const Symbol found = m.found->sym;
  const std::string_view head = m.quote(*m.first, (&colon)[-1]);
  if ((&colon)[1].first_on_line || (&colon)[1].sym == Sym::OPEN_BRACE || ends_item((&colon)[1].sym)) {
    return m.error(colon, "a block stands between `{` and `}`, with no `:`", fmt::format("write `{} {{ ... }}`", head));
  }
  if (found == Sym::COMMA) {
    return m.error(*m.found, "a variant has only one base",
                   m.first->sym == Sym::AGENT ? "keep one, and add a `run` line for what the other runs"
                                              : "keep one, and run the other as a step");
  }
  if (is_open_paren(found) && m.at(-1).sym != Sym::COLON) {
    return m.error(*m.found, "a base takes no arguments here",
                   "remove them: a variant has its base's parameters, which each step that runs it gives");
  }
  return std::nullopt;
}

Explanation base_slip(const Mistake& m) {
  const Symbol first = m.first->sym;
  const bool is_word_for_it = is_one_of(m.text(*m.found), {"extends", "extend", "inherits", "is", "from", "<"});
  const bool names_base = (is_word_for_it || m.found->sym == Sym::COLON) && can_be_name(m.at(1).sym) &&
                          !m.at(1).first_on_line && m.at(2).sym == Sym::OPEN_BRACE;
  if (m.place == Place::clauses && first == Sym::STATE && is_word_for_it) {
    return m.error(*m.found, "a state extends its namesake in the machine's base with `: base`",
                   fmt::format("write `state {}: base {{ ... }}`", m.text(m.first[1])));
  }
  if (const Lexeme* colon = can_have_base(first) || first == Sym::STATE ? base_colon(m) : nullptr) {
    return after_base(m, *colon);
  }
  if (m.place != Place::declarations) return std::nullopt;
  if (can_have_base(first) && m.expects(Sym::COLON) && is_word_for_it) {
    return m
        .error(*m.found, "a variant names its base after a `:`",
               fmt::format("write `{} {}: {} {{ ... }}`", m.text(*m.first), m.text(m.first[1]),
                           m.text(m.at(m.text(m.at(1)) == "from" ? 2 : 1))))
        .with_fix(join(m.after(m.at(-1)), m.span(m.at(m.text(m.at(1)) == "from" ? 1 : 0))), ":");
  }
  if (!names_base || !m.expects(Sym::OPEN_BRACE)) return std::nullopt;
  const std::string_view base = m.text(m.at(1));
  if (can_have_base(first)) {
    return m.error(*m.found, "the base comes directly after the name",
                   fmt::format("write `{} {}: {}`, and then the rest", m.text(*m.first), m.text(m.first[1]), base));
  }
  const bool names_type = m.found->sym == Sym::COLON && (first == Sym::FN || base[0] >= 'a');
  if (names_type && first != Sym::ACTION) return std::nullopt;
  if (names_type) {
    return m.error(*m.found, "an action's result follows `->`", fmt::format("write `-> {}`", base))
        .with_fix(m.span(*m.found), " ->");
  }
  const std::string help = first == Sym::ACTION    ? fmt::format("write `do {}` in it", base)
                           : first == Sym::OPTIONS ? fmt::format("write `options {}` in it", base)
                           : first == Sym::SUBTREE ? fmt::format("write `subtree {}` in it", base)
                           : first == Sym::STRUCT  ? fmt::format("give it a field of the type `{}`", base)
                                                   : "remove the base";
  return m.error(*m.found, "only an agent, a goal, a machine or a controller can have a base", help);
}

Explanation override_slip(const Mistake& m) {
  if (m.first->sym != Sym::OVERRIDE) return std::nullopt;
  if (m.first[1].sym == Sym::ON && m.found->sym == Sym::OPEN_BRACE && m.expects(Sym::ARROW)) {
    return m.error(*m.first, "`override on` is a machine's transition, and this one has no `->`",
                   "to react before a base does, remove the word `override`; to change state, add `-> State`");
  }
  if (m.position() > 3) return std::nullopt;
  const Lexeme& next = m.first[1];
  const Span word = join(m.span(*m.first), m.before(next));
  const bool is_member = m.place == Place::clauses && m.position() == 1 && next.sym != Sym::AFTER &&
                         (is_clause_keyword(next.sym) || next.sym == Sym::VAR || next.sym == Sym::SUBTREE);
  const bool is_value = m.place == Place::agent_lines && can_be_name(next.sym) && m.first[2].sym == Sym::SET;
  if (is_member || is_value) {
    const bool takes_place = is_value || next.sym == Sym::STATE || next.sym == Sym::ACTIVATE || next.sym == Sym::IDLE ||
                             next.sym == Sym::VAR;
    const bool runs_too = next.sym == Sym::ENTER || next.sym == Sym::UPDATE || next.sym == Sym::EXIT;
    return m
        .error(*m.first, "a variant's own members need no `override`",
               takes_place ? "remove the word: this takes the place of the base's"
               : runs_too  ? "remove the word: this runs as well as the base's"
                           : "remove the word: this is tried before the base's")
        .with_fix(word, "");
  }
  const bool names_code = starts_declaration(next.sym, m.first[2].sym);
  if (!names_code && (m.place != Place::agent_lines || !can_be_name(next.sym))) return std::nullopt;
  const bool skips_word = names_code || next.sym == Sym::RUN;
  return m.error(*m.first, "an agent changes what it runs with `replace`",
                 fmt::format("declare the new one under another name, and write `replace {} with Name` in the agent",
                             m.text(skips_word ? m.first[2] : next)));
}

Explanation replace_slip(const Mistake& m) {
  if (m.first->sym != Sym::REPLACE || !can_be_name(m.first[1].sym)) return std::nullopt;
  if (m.place != Place::agent_lines) {
    return m.error(*m.first, "`replace` can stand only in an agent", "move it to the `agent` that runs this");
  }
  if (is_open_paren(m.found->sym)) {
    return m.error(*m.found, "`replace` takes only names",
                   "for other arguments, declare an action that runs it with them, and name that");
  }
  return m.error(*m.found, "`replace` needs two names",
                 fmt::format("write `replace {} with Name`", m.text(m.first[1])));
}

}  // namespace

Explanation explain_inheritance(const Mistake& m) {
  for (const auto slip : {base_slip, override_slip, replace_slip}) {
    if (Explanation explanation = slip(m)) return explanation;
  }
  return std::nullopt;
}

}  // namespace ruse::syntax
