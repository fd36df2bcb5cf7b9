// A syntax error with its surroundings, and the search for the best way to explain it.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/lexer/lexeme.h"

namespace ruse::syntax {

using Expected = std::bitset<Parser::YYNTOKENS>;

// What a pair of braces, or the file, is a list of.
enum class Place : uint8_t { declarations, statements, clauses, fields, members, agent_lines, arms };

// `first` starts the item that the brace is part of.
Place place_opened_by(const Lexeme& brace, const Lexeme* first);

class Mistake {
 public:
  Mistake(const Lexemes& lexemes, std::string_view text, uint32_t file, const Lexeme& lexeme, const Expected& expected);

  const Lexeme* found;  // the lexeme that does not fit
  const Lexeme* first;  // the start of the item that it is in
  const Lexeme* owner;  // optional: the start of the item around that one
  Place place = Place::declarations;

  // How many lexemes of the item come before the one found.
  size_t position() const { return found - first; }
  // The lexeme at a distance from the one found; beyond the item's start or the file's end it is an empty newline.
  const Lexeme& at(ptrdiff_t distance) const;
  bool expects(Symbol sym) const { return expected_[sym]; }
  bool expects_expression() const { return expects(Sym::TRUE_WORD); }
  // The innermost `(` or `[` that is open; optional.
  const Lexeme* open_group() const;

  // Whether an unfinished line was joined to the next, which is an item of its own.
  bool ran_into_next_item() const;
  bool is_at_end_of_line() const { return ends_item(found->sym) || ran_into_next_item(); }
  // Whether the input ends here, where a line may go on.
  bool stops_short() const;

  std::string_view text(const Lexeme& lexeme) const { return lexeme.in(text_); }
  // From one lexeme to another, to quote in a message; `...` if that is long.
  std::string_view quote(const Lexeme& from, const Lexeme& to) const;
  Span span(const Lexeme& lexeme) const { return {file_, lexeme.begin, lexeme.end}; }
  Span before(const Lexeme& lexeme) const { return {file_, lexeme.begin, lexeme.begin}; }
  Span after(const Lexeme& lexeme) const { return {file_, lexeme.end, lexeme.end}; }

  Diagnostic error(const Lexeme& lexeme, std::string message, std::string help) const;
  // The help is to write `replacement` in the lexeme's place, and an editor can do so.
  Diagnostic replace(const Lexeme& lexeme, std::string message, std::string_view replacement) const;

 private:
  void back_up_to_swallowed_item();
  const Lexemes& lexemes_;
  std::string_view text_;
  uint32_t file_;
  Expected expected_;
};

Diagnostic explain(const Mistake& mistake);

// Each knows one family of mistakes. `explain` tries them in this order.
using Explanation = std::optional<Diagnostic>;
Explanation explain_bad_token(const Mistake& mistake);
Explanation explain_inheritance(const Mistake& mistake);
Explanation explain_foreign_word(const Mistake& mistake);
Explanation explain_misplaced_item(const Mistake& mistake);
Explanation explain_foreign_form(const Mistake& mistake);
Explanation explain_slip(const Mistake& mistake);
Diagnostic explain_by_expectation(const Mistake& mistake);

// `s` for `seconds`; empty if the word is no unit of time.
std::string_view time_unit_meant_by(std::string_view word);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace ruse::syntax
