#include <algorithm>
#include <utility>

#include "compiler/syntax/lexer/lexer.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<Token>& comments, Reporter& reporter)
      : text_(text), comments_(comments), reporter_(reporter) {
    lexemes_.reserve(text.size() / 4 + 8);
  }

  Lexemes run() {
    const auto* bytes = reinterpret_cast<const unsigned char*>(text_.data());
    for (;;) {
      const uint32_t begin = offset_;
      const Scanned scanned = scan_token(bytes + begin, bytes + text_.size());
      offset_ = scanned.end - bytes;
      if (!holes_.empty() && breaks_hole(scanned.sym)) {
        abandon_holes();
      } else if (scanned.sym == Sym::END_OF_FILE) {
        return std::move(lexemes_);
      } else {
        take(scanned.sym, begin);
      }
    }
  }

 private:
  void take(Symbol sym, uint32_t begin) {
    switch (sym) {
      case Sym::SPACE: return take_space(begin);
      case Sym::NEWLINE: return take_newline(begin);
      case Sym::COMMENT: return add_comment(begin);
      case Sym::BLOCK_COMMENT: return take_block_comment(begin);
      case Sym::FOREIGN_COMMENT: return take_foreign_comment(begin);
      case Sym::STRING: return take_string(begin);
      case Sym::OPEN_PAREN: open_.push_back(sym); return add(touches(begin) ? Sym::TOUCHING_PAREN : sym, begin);
      case Sym::OPEN_BRACKET: open_.push_back(sym); return add(touches(begin) ? Sym::TOUCHING_BRACKET : sym, begin);
      case Sym::DOT: return add(touches(begin) ? Sym::TOUCHING_DOT : sym, begin);
      case Sym::CLOSE_PAREN:
      case Sym::CLOSE_BRACKET:
        if (in_group()) open_.pop_back();
        return add(sym, begin);
      case Sym::OPEN_BRACE:
      case Sym::CLOSE_BRACE: return take_brace(sym, begin);
      case Sym::COLON: return take_colon(begin);
      case Sym::MATCH: awaits_arms_ = in_group() || !holes_.empty(); [[fallthrough]];
      default: return add(is_word(sym) && only_name_fits() ? Sym::WORD : sym, begin);
    }
  }

  void add(Symbol sym, uint32_t begin) {
    lexemes_.push_back(
        {.sym = sym, .first_on_line = line_is_empty_, .indent = indent_, .begin = begin, .end = offset_});
    line_is_empty_ = false;
  }

  Symbol back(size_t distance) const {
    return distance < lexemes_.size() ? lexemes_[lexemes_.size() - 1 - distance].sym : Sym::NEWLINE;
  }
  // Like `back`, but it looks past a newline.
  Symbol back_past_newline(size_t distance) const {
    return back(back(distance) == Sym::NEWLINE ? distance + 1 : distance);
  }

  bool in_group() const { return !open_.empty() && open_.back() != Sym::OPEN_BRACE; }

  bool touches(uint32_t begin) const {
    const Symbol last = back(0);
    return (can_be_name(last) || closes_group(last) || last == Sym::SELF) && lexemes_.back().end == begin;
  }

  bool only_name_fits() const {
    const Symbol last = back(0);
    if (last == Sym::DOT || last == Sym::TOUCHING_DOT) return true;
    return in_enum_ && !in_group() && (last == Sym::OPEN_BRACE || last == Sym::COMMA || is_separator(last));
  }

  void take_space(uint32_t begin) {
    if (!line_is_empty_) return;
    for (uint32_t i = begin; i < offset_ && indent_ < 30000; ++i) {
      indent_ += text_[i] == '\t' ? 4 : is_continuation_byte(text_[i]) ? 0 : 1;
    }
  }

  void take_newline(uint32_t begin) {
    if (back(0) != Sym::NEWLINE) add(Sym::NEWLINE, begin);
    line_is_empty_ = true;
    indent_ = 0;
  }

  void take_brace(Symbol sym, uint32_t begin) {
    if (!holes_.empty()) {
      int& braces = holes_.back().braces;
      if (sym == Sym::CLOSE_BRACE && braces == 0) return take_string_piece(begin, Sym::STRING_MIDDLE, Sym::STRING_TAIL);
      braces += sym == Sym::OPEN_BRACE ? 1 : -1;
    }
    const size_t name = back(0) == Sym::NEWLINE ? 1 : 0;
    in_enum_ = sym == Sym::OPEN_BRACE && back(name + 1) == Sym::ENUM && is_separator(back(name + 2));
    // Only the arms of a `match` can stand in a group, so any other brace shows that a `)` is missing.
    const bool opens_arms = std::exchange(awaits_arms_, false) && sym == Sym::OPEN_BRACE;
    while (!opens_arms && in_group()) open_.pop_back();
    if (sym == Sym::OPEN_BRACE) {
      open_.push_back(sym);
    } else if (!open_.empty()) {
      open_.pop_back();
    }
    add(sym, begin);
  }

  // Any word can label an argument.
  void take_colon(uint32_t begin) {
    const Symbol before = back_past_newline(1);
    const bool in_parens = in_group() && open_.back() == Sym::OPEN_PAREN;
    if (in_parens && is_word(back(0)) && (is_open_paren(before) || before == Sym::COMMA)) {
      lexemes_.back().sym = Sym::WORD;
    }
    add(Sym::COLON, begin);
  }

  // ---- Comments

  void add_comment(uint32_t begin) {
    if (holes_.empty()) comments_.push_back({.kind = TokenKind::comment, .begin = begin, .end = offset_});
  }

  uint32_t end_of_line() const { return std::min(text_.find_first_of("\r\n", offset_), text_.size()); }

  void take_block_comment(uint32_t begin) {
    const size_t close = text_.find("*/", offset_);
    if (close == std::string_view::npos && !holes_.empty()) return abandon_holes();
    if (close == std::string_view::npos) {
      reporter_.error(reporter_.span(begin, offset_), "this comment is never closed").with_help("end it with `*/`");
      reporter_.blame_end_of_input();
    }
    const uint32_t end = close == std::string_view::npos ? text_.size() : close + 2;
    const bool spans_lines = text_.substr(begin, end - begin).find_first_of("\r\n") != std::string_view::npos;
    if (spans_lines && !holes_.empty()) return abandon_holes();
    if (spans_lines) take_newline(offset_);
    offset_ = end;
    add_comment(begin);
  }

  // `#` and `--` are taken for the comments of Python and Lua, unless they look like `#list`, `count--` or `a--b`.
  void take_foreign_comment(uint32_t begin) {
    const bool dashes = text_[begin] == '-';
    const char next = text_.data()[offset_];
    const bool word_follows = std::string_view(" \t\r\n#-[!").find(next) == std::string_view::npos && next != '\0';
    const bool starts_item = line_is_empty_ && !in_group() && !continues_line(back_past_newline(0));
    if (dashes && word_follows && !starts_item) {
      offset_ = begin + 1;
      return add(Sym::MINUS, begin);
    }
    if (touches(begin) || (word_follows && !starts_item) || !holes_.empty()) return add(Sym::FOREIGN, begin);
    report_foreign_comment(reporter_.span(begin, offset_));
    const bool is_long = dashes && text_.substr(offset_).starts_with("[[");
    offset_ = is_long ? std::min(text_.find("]]", offset_), text_.size() - 2) + 2 : end_of_line();
    add_comment(begin);
  }

  // One message serves a run of such lines.
  void report_foreign_comment(Span mark) {
    if (lexemes_.size() >= next_foreign_comment_) {
      reporter_.error(mark, "a comment starts with `//`")
          .with_help("write `// ...` for the rest of a line, or `/* ... */` for several")
          .with_fix(mark, "//");
    }
    next_foreign_comment_ = lexemes_.size() + 2;
  }

  // ---- Strings

  // Only the argument of `print` and the message of `expect` have holes.
  bool may_have_holes() const {
    if (back_past_newline(0) == Sym::COMMA) return !in_group();
    const size_t paren = back(0) == Sym::NEWLINE ? 1 : 0;
    return back(paren) == Sym::TOUCHING_PAREN && lexemes_[lexemes_.size() - paren - 2].in(text_) == "print";
  }

  void take_string(uint32_t begin) {
    if (begin >= no_holes_before_ && may_have_holes()) {
      holes_.push_back({lexemes_.size()});
      return take_string_piece(begin, Sym::STRING_HEAD, Sym::PRINTED_STRING);
    }
    const bool closed = skip_string_text(false) == '"';
    if (!closed && !holes_.empty()) return abandon_holes();
    add(closed ? Sym::STRING : Sym::UNCLOSED_STRING, begin);
  }

  void take_string_piece(uint32_t begin, Symbol before_hole, Symbol at_end) {
    const char stop = skip_string_text(true);
    add(stop == '{' ? before_hole : at_end, begin);
    if (stop == '"') holes_.pop_back();
    if (stop == '\n') abandon_holes();
  }

  // Moves past the `"` or `{` that ends a run of text, and returns it; or stops at the line's end and returns '\n'.
  char skip_string_text(bool stop_at_hole) {
    const char* bytes = text_.data();
    while (offset_ < text_.size() && bytes[offset_] != '\n' && bytes[offset_] != '\r') {
      const char byte = bytes[offset_++];
      const char next = bytes[offset_];
      if (byte == '\\' && next == 'u' && bytes[offset_ + 1] == '{') {
        offset_ += 2;
      } else if (byte == '\\' ? next == '"' || next == '\\' || next == '{' : byte == '{' && next == '{') {
        ++offset_;
      } else if (byte == '"' || (byte == '{' && stop_at_hole)) {
        return byte;
      }
    }
    return '\n';
  }

  bool breaks_hole(Symbol sym) const {
    if (sym == Sym::OPEN_BRACE) return !awaits_arms_;
    return sym == Sym::NEWLINE || sym == Sym::END_OF_FILE || sym == Sym::COMMENT;
  }

  // Reads the string again as plain text, so that the brackets after it still count.
  void abandon_holes() {
    const Lexeme head = lexemes_[holes_.front().first];
    lexemes_.resize(holes_.front().first);
    holes_.clear();
    line_is_empty_ = head.first_on_line;
    offset_ = head.begin + 1;
    no_holes_before_ = end_of_line();
    add(skip_string_text(false) == '"' ? Sym::UNCLOSED_HOLE : Sym::UNCLOSED_STRING, head.begin);
  }

  std::string_view text_;
  std::vector<Token>& comments_;
  Reporter& reporter_;
  Lexemes lexemes_;
  uint32_t offset_ = 0;
  unsigned indent_ = 0;
  bool line_is_empty_ = true;
  std::vector<Symbol> open_;  // each `(`, `[` and `{` that is open
  bool awaits_arms_ = false;  // a `match` has stood in a group or a hole
  bool in_enum_ = false;
  struct OpenString {
    size_t first = 0;  // its first lexeme
    int braces = 0;    // that are open in its hole
  };
  std::vector<OpenString> holes_;
  uint32_t no_holes_before_ = 0;
  size_t next_foreign_comment_ = 0;
};

Symbol symbol_of_whole(std::string_view text) {
  const std::string terminated(text);
  const auto* bytes = reinterpret_cast<const unsigned char*>(terminated.c_str());
  const Scanned scanned = scan_token(bytes, bytes + text.size());
  return scanned.end == bytes + text.size() ? scanned.sym : Sym::FOREIGN;
}

}  // namespace

Lexemes tokenize(std::string_view text, std::vector<Token>& comments, Reporter& reporter) {
  return Tokenizer(text, comments, reporter).run();
}

static_assert(std::ranges::is_sorted(keyword_table, {}, &Keyword::group), "keywords.txt has its groups in order");
static_assert(last_keyword + 1 == Sym::INTEGER, "the keywords' tokens lie between WORD and INTEGER");

std::span<const Keyword> keywords() { return keyword_table; }

bool is_reserved_word(std::string_view word) { return is_reserved(symbol_of_whole(word)); }
bool is_keyword(std::string_view word) {
  return is_in_groups(symbol_of_whole(word), KeywordGroup::value, KeywordGroup::modifier);
}
bool is_name(std::string_view text) { return can_be_name(symbol_of_whole(text)); }

}  // namespace ruse::syntax
