// A parser notices a missing `}` only at the end of the file. The indentation tells where it really belongs.
#include <algorithm>

#include "compiler/syntax/lexer/lexer.h"

namespace ruse::syntax {
namespace {

struct Imbalance {
  size_t missing = 0;
  size_t surplus = 0;
};

Imbalance count_braces(const Lexemes& lexemes) {
  Imbalance count;
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.sym == Sym::OPEN_BRACE) ++count.missing;
    if (lexeme.sym == Sym::CLOSE_BRACE) count.missing > 0 ? --count.missing : ++count.surplus;
  }
  return count;
}

class BraceMender {
 public:
  BraceMender(const Lexemes& input, std::string_view text, Imbalance imbalance, Reporter& reporter)
      : input_(input), text_(text), left_(imbalance), reporter_(reporter) {
    is_indented_ = std::any_of(input.begin(), input.end(), [](const Lexeme& lexeme) { return lexeme.indent > 0; });
  }

  Lexemes run(Indentation indentation) {
    const bool trusted = indentation == Indentation::trusted;
    for (size_t i = 0; i < input_.size(); ++i) {
      Lexeme lexeme = input_[i];
      if (trusted && lexeme.first_on_line) close_blocks_before(i, lexeme);
      if (i == 0 || input_[i - 1].sym == Sym::NEWLINE || lexeme.sym == Sym::CLOSE_BRACE) item_indent_ = lexeme.indent;
      if (lexeme.sym == Sym::UNCLOSED_STRING) hidden_ += std::ranges::count(lexeme.in(text_), '}');
      if (lexeme.sym == Sym::OPEN_BRACE) open_.push_back({reporter_.span(lexeme.begin, lexeme.end), item_indent_});
      if (lexeme.sym == Sym::CLOSE_BRACE) take_closer(i, lexeme, trusted);
      output_.push_back(lexeme);
    }
    while (!open_.empty()) {
      if (close_block()) reporter_.blame_end_of_input();
    }
    return std::move(output_);
  }

 private:
  struct Open {
    Span span;
    unsigned indent;  // of the item that it belongs to
  };

  Lexeme input_at(size_t index) const { return index < input_.size() ? input_[index] : Lexeme{}; }

  bool is_outside_block(size_t index) const {
    const Lexeme& lexeme = input_[index];
    if (lexeme.sym == Sym::CLOSE_BRACE) return lexeme.indent < open_.back().indent;
    if (lexeme.sym == Sym::OPEN_BRACE || closes_group(lexeme.sym)) return false;
    if (is_indented_) return lexeme.indent <= open_.back().indent;
    return !also_starts_statement(lexeme.sym) && starts_declaration(lexeme.sym, input_at(index + 1).sym);
  }

  void close_blocks_before(size_t index, Lexeme& lexeme) {
    while (left_.missing > 0 && !open_.empty() && is_outside_block(index)) {
      --left_.missing;
      if (lexeme.in(text_) == "end" && lexeme.indent == open_.back().indent) {
        const Span end = reporter_.span(lexeme.begin, lexeme.end);
        reporter_.error(end, "a block ends with `}`, not `end`").with_help("write `}`").with_fix(end, "}");
        lexeme.sym = Sym::CLOSE_BRACE;
        return;
      }
      close_block();
    }
  }

  // Returns whether it reported an error. It does not if an unclosed string has swallowed the brace.
  bool close_block() {
    const Open open = open_.back();
    open_.pop_back();
    const auto place = output_.end() - (output_.back().sym == Sym::NEWLINE ? 1 : 0);
    const uint32_t offset = place[-1].end;
    output_.insert(place, made_up(Sym::CLOSE_BRACE, offset));
    if (hidden_ > 0) {
      --hidden_;
      return false;
    }
    if (reporter_.hopeless()) return false;
    const Span end = reporter_.span(offset, offset);
    const bool one_line = text_.substr(open.span.begin, offset - open.span.begin).find('\n') == std::string_view::npos;
    Diagnostic& error = reporter_.error(open.span, "this `{` is never closed");
    error.with_help("add a `}` where the block ends");
    error.with_fix(end, one_line ? " }" : "\n" + std::string(open.indent, ' ') + "}");
    if (!one_line) error.with_note(end, "the block seems to end here");
    return true;
  }

  // Whether the block that this `}` would close goes on after it.
  bool comes_too_early(size_t index) const {
    if (input_[index].first_on_line && input_[index].indent > open_.back().indent) return true;
    const Lexeme next = input_at(index + 2);
    if (input_at(index + 1).sym != Sym::NEWLINE || next.sym == Sym::END_OF_FILE) return false;
    return next.indent > open_.back().indent || (next.sym == Sym::CLOSE_BRACE && next.indent == open_.back().indent);
  }

  void take_closer(size_t index, Lexeme& closer, bool trusted) {
    if (open_.empty() || (trusted && left_.surplus > 0 && comes_too_early(index))) {
      closer.sym = Sym::STRAY_BRACE;
      if (left_.surplus > 0) --left_.surplus;
    } else {
      item_indent_ = open_.back().indent;
      open_.pop_back();
    }
  }

  const Lexemes& input_;
  std::string_view text_;
  Imbalance left_;
  Reporter& reporter_;
  Lexemes output_;
  std::vector<Open> open_;
  unsigned item_indent_ = 0;
  size_t hidden_ = 0;
  bool is_indented_ = false;
};

}  // namespace

void balance_braces(Lexemes& lexemes, std::string_view text, Indentation indentation, Reporter& reporter) {
  const Imbalance imbalance = count_braces(lexemes);
  if (imbalance.missing + imbalance.surplus > 0) {
    lexemes = BraceMender(lexemes, text, imbalance, reporter).run(indentation);
  }
  // The second newline is for a rule that takes the first, so that no error is ever met at the very end.
  for (const Symbol sym : {Sym::NEWLINE, Sym::NEWLINE, Sym::END_OF_FILE}) lexemes.push_back(made_up(sym, text.size()));
}

}  // namespace ruse::syntax
