// Hands lexemes to the parser, and decides where it goes on after a syntax error.
#pragma once

#include <vector>

#include "compiler/syntax/lexer/lexeme.h"
#include "compiler/syntax/mistakes/mistake.h"
#include "compiler/syntax/reporter.h"

namespace ruse::syntax {

class Feed {
 public:
  Feed(const Lexemes& lexemes, std::string_view text, Reporter& reporter)
      : lexemes_(lexemes), text_(text), reporter_(reporter), next_(lexemes.data()), pause_(&lexemes.back()) {}

  int next(Span& span) {
    if (next_ == pause_) return next_after_pause(span);
    span = reporter_.span(next_->begin, next_->end);
    return (next_++)->sym;
  }

  // Reports that the latest lexeme was none of those expected. The parser is then given RECOVERED, each block of
  // the broken item that is worth checking, and what follows the item.
  void recover(const Expected& expected);
  const Remains& remains() const { return remains_; }

 private:
  // When the input reaches `from`, the parser is given `sym`, and the input goes on at `to`.
  struct Detour {
    const Lexeme* from;
    Symbol sym;
    Span span;
    const Lexeme* to;
  };

  int next_after_pause(Span& span);
  void drop(const Lexeme& lexeme);
  void report(const Mistake& mistake);
  const Lexeme* end_of_item(const Mistake& mistake, std::vector<const Lexeme*>& blocks) const;
  void plan_detours(const Mistake& mistake);

  const Lexemes& lexemes_;
  std::string_view text_;
  Reporter& reporter_;
  const Lexeme* next_;
  const Lexeme* pause_;          // where the next detour starts, or else the end of the file
  std::vector<Detour> detours_;  // the next one is last
  const Lexeme* latest_refused_ = nullptr;
  Remains remains_;
  bool after_foreign_block_ = false;  // the `end` and `else` of a block without braces may still turn up
};

}  // namespace ruse::syntax
