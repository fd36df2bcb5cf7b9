#include "compiler/syntax/mistakes/mistake.h"

#include <fmt/format.h>

namespace ruse::syntax {
namespace {

// After any `private`, since the declaration's own keyword says what it is.
const Lexeme* start_of_item(const Lexeme* inside, const Lexeme* file_start) {
  const Lexeme* at = inside;
  while (at > file_start) {
    const Symbol before = at[-1].sym;
    const bool after_greater =
        before == Sym::NEWLINE && at - 1 > file_start && at[-2].sym == Sym::GREATER && at->indent > at[-2].indent;
    if (is_separator(before) && !after_greater) break;
    if (before == Sym::OPEN_BRACE || before == Sym::PROMPT_STATEMENT || before == Sym::PROMPT_EXPRESSION) break;
    --at;
    if (before == Sym::CLOSE_BRACE) at -= at->reach;
  }
  if (at == inside || at->sym != Sym::PRIVATE) return at;
  const Symbol next = at[1].sym;
  const bool is_declaration = is_declaration_keyword(next) || next == Sym::FN || next == Sym::CONST_WORD;
  return is_declaration && next != Sym::PRIVATE ? at + 1 : at;
}

// The brace around an item; optional.
const Lexeme* enclosing_brace(const Lexeme* at, const Lexeme* file_start) {
  while (at > file_start) {
    if ((--at)->sym == Sym::OPEN_BRACE) return at;
    if (at->sym == Sym::CLOSE_BRACE) at -= at->reach;
  }
  return nullptr;
}

}  // namespace

Place place_opened_by(const Lexeme& brace, const Lexeme* first) {
  switch (first->sym) {
    case Sym::GOAL:
    case Sym::MACHINE:
    case Sym::CONTROLLER:
    case Sym::STATE:
    case Sym::LAYER: return Place::clauses;
    case Sym::STRUCT:
    case Sym::BLACKBOARD:
    case Sym::SHARED:
    case Sym::WORLD:
    case Sym::SENSE: return Place::fields;
    case Sym::ENUM: return Place::members;
    case Sym::AGENT: return Place::agent_lines;
    case Sym::MATCH: return Place::arms;
    default: break;
  }
  for (const Lexeme* at = &brace; at > first && at->sym != Sym::CLOSE_BRACE; --at) {
    if (at->sym == Sym::MATCH_VALUE || (at->sym == Sym::MATCH && at[-1].sym == Sym::COLON)) return Place::arms;
  }
  return Place::statements;
}

Mistake::Mistake(const Lexemes& lexemes, std::string_view text, uint32_t file, const Lexeme& lexeme,
                 const Expected& expected)
    : found(&lexeme),
      first(start_of_item(found, lexemes.data())),
      owner(nullptr),
      lexemes_(lexemes),
      text_(text),
      file_(file),
      expected_(expected) {
  if (const Lexeme* brace = enclosing_brace(first, lexemes.data())) {
    owner = start_of_item(brace, lexemes.data());
    place = place_opened_by(*brace, owner);
  } else if (first > lexemes.data() && first[-1].sym != Sym::NEWLINE && first[-1].is_made_up()) {
    place = Place::statements;
  }
  // A line such as `x >` takes the newline after it, so the item that is left unfinished is the one before.
  if (first == found && ends_item(found->sym) && found - lexemes.data() >= 2)
    first = start_of_item(found - 2, lexemes.data());
  back_up_to_swallowed_item();
}

// After a line that stops at `let x =`, the `wait` of `wait 1s` is read as a value, and the error comes too late.
void Mistake::back_up_to_swallowed_item() {
  if (position() < 2) return;
  const Lexeme& word = at(-1);
  const Symbol unfinished = at(-2).sym;
  const bool starts_item =
      is_in_groups(word.sym, KeywordGroup::declaration, KeywordGroup::statement) || is_assignment(found->sym);
  if (!starts_item || !is_word(word.sym) || !word.first_on_line || word.indent > first->indent) return;
  const Lexeme* group = open_group();
  if (group != nullptr ? group->reach > 0 : !continues_line(unfinished) || unfinished == Sym::COMMA) return;
  found = &word;
  expected_.reset().set(Sym::WORD);
  if (unfinished == Sym::COLON) {
    expected_.set(Sym::OPEN_BRACE, is_statement_keyword(first->sym));
  } else if (unfinished != Sym::ARROW) {
    expected_.set(Sym::TRUE_WORD);
  }
}

const Lexeme& Mistake::at(ptrdiff_t distance) const {
  static constexpr Lexeme nothing{.sym = Sym::NEWLINE};
  return distance < first - found || distance > &lexemes_.back() - found ? nothing : found[distance];
}

const Lexeme* Mistake::open_group() const {
  for (const Lexeme* at = found; at > first;) {
    if (opens_group((--at)->sym)) return at;
    at -= at->reach;
  }
  return nullptr;
}

bool Mistake::ran_into_next_item() const {
  if (found == first || !found->first_on_line || found->indent > first->indent) return false;
  const Lexeme* group = open_group();
  return is_word(found->sym) && found->sym != Sym::ELSE && (group == nullptr || group->reach == 0);
}

bool Mistake::stops_short() const {
  for (const Lexeme* at = found; at->sym != Sym::END_OF_FILE; ++at) {
    if (at->sym != Sym::NEWLINE && !at->is_made_up()) return false;
  }
  const Symbol last = at(at(-1).sym == Sym::NEWLINE ? -2 : -1).sym;
  return continues_line(last) || last == Sym::GREATER || last == Sym::THEN || open_group() != nullptr;
}

std::string_view Mistake::quote(const Lexeme& from, const Lexeme& to) const {
  if (to.end <= from.begin || to.end - from.begin > 60) return "...";
  const std::string_view quoted = text_.substr(from.begin, to.end - from.begin);
  return quoted.find_first_of("\r\n") == std::string_view::npos ? quoted : "...";
}

Diagnostic Mistake::error(const Lexeme& lexeme, std::string message, std::string help) const {
  return {.span = span(lexeme), .message = std::move(message), .help = std::move(help)};
}

Diagnostic Mistake::replace(const Lexeme& lexeme, std::string message, std::string_view replacement) const {
  return error(lexeme, std::move(message), fmt::format("write `{}`", replacement))
      .with_fix(span(lexeme), std::string(replacement));
}

Diagnostic explain(const Mistake& mistake) {
  for (const auto family : {explain_bad_token, explain_inheritance, explain_foreign_word, explain_misplaced_item,
                            explain_foreign_form, explain_slip}) {
    if (Explanation explanation = family(mistake)) return std::move(*explanation);
  }
  return explain_by_expectation(mistake);
}

}  // namespace ruse::syntax
