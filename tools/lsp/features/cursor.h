// What stands before the cursor. The line that is being typed seldom parses, so this reads its tokens, and asks the
// index only what the names in it mean.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "tools/lsp/workspace/analysis.h"

namespace ruse::lsp {

// What an expression such as `combat.Attack` or `hits[0].place` stands for. Any part may be missing.
struct Meaning {
  const check::Definition* definition = nullptr;
  const check::BuiltIn* built_in = nullptr;
  const check::IndexedType* type = nullptr;
};

// A call whose arguments the cursor is in.
struct Call {
  Meaning callee;
  uint32_t argument = 0;
  std::string_view argument_name;  // if it is given by name
  bool is_spawn = false;           // its arguments are the new agent's keys
};

class Cursor {
 public:
  Cursor(Analysis& analysis, Position position);

  const Analysis& analysis() const { return analysis_; }
  uint32_t offset() const { return offset_; }
  bool is_in_comment() const;
  // The string up to the cursor, if it is in one.
  std::optional<std::string_view> string_so_far() const;

  // Tokens are numbered from the start of the file. This is the word that the cursor touches, or else the next token.
  int here() const { return here_; }
  bool is_on_word() const { return is_word(here_) && tokens_[here_].begin <= offset_; }
  // These take any number, in range or not.
  std::string_view text(int token) const;
  bool is_word(int token) const { return has(token) && tokens_[token].kind == syntax::TokenKind::word; }
  bool is_on_this_line(int token) const;
  // Whether it is the dot of `a.b`, and not that of `.b`.
  bool is_member_dot(int token) const;
  syntax::Span span(int token) const { return {main_file, tokens_[token].begin, tokens_[token].end}; }

  // Of the expression that ends with that token.
  Meaning meaning(int last) const;
  // What may follow it after a dot.
  std::vector<Meaning> members(const Meaning& owner) const;
  std::optional<Call> call() const;

 private:
  bool has(int token) const { return token >= 0 && token < static_cast<int>(tokens_.size()); }
  int opening_of(int closing) const;
  Meaning meaning_of(uint32_t definition) const;
  Meaning meaning_of_name(int token) const;
  Meaning meaning_within(int last, uint32_t depth) const;

  const Analysis& analysis_;
  const syntax::Tree& tree_;
  std::span<const syntax::Token> tokens_;
  uint32_t offset_;
  int here_;
};

std::string_view name_of(const Meaning& meaning);
// A callee's parameters, which a variant has from its base, or the fields of a struct or an event.
std::vector<const check::Definition*> parameters_of(const Analysis& analysis, const check::Definition& callee);

}  // namespace ruse::lsp
