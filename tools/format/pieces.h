// A file as the formatter sees it: its tokens and comments, and where lines break between them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/syntax/ast.h"

namespace ruse::format {

enum class Break : uint8_t { none, line, blank_line };

struct Piece {
  std::string_view text;
  uint32_t width = 0;
  uint32_t partner = 0;  // for a bracket, the index of the other one
  Break before = Break::none;
  bool is_comment = false;
  bool spaced = false;
  bool starts_item = false;  // a statement, clause or declaration, and not the continuation of one
  bool dropped = false;      // a `;` that a line break has replaced
  bool in_type = false;      // between the `<` and `>` of a type
  bool opens_arms = false;   // the `{` of a `match` that gives a value
  bool is_tied = false;      // no line may start here, since a `// ruse: allow` comment covers this one

  bool is(char sign) const { return text.size() == 1 && text[0] == sign; }
  bool opens() const { return is('{') || is('(') || is('['); }
  bool closes() const { return is('}') || is(')') || is(']'); }
  bool is_line_comment() const { return is_comment && text[1] == '/'; }
};

class Pieces {
 public:
  // Keeps the author's line breaks, but gives each item a line of its own unless its whole block is on one line.
  explicit Pieces(const syntax::Tree& tree);

  size_t size() const { return pieces_.size(); }
  Piece& operator[](size_t index) { return pieces_[index]; }
  const Piece& operator[](size_t index) const { return pieces_[index]; }

  // The first piece from `index` on that is not a comment and is not dropped, or `size()`.
  size_t next_code(size_t index) const;
  // Makes the next code after the piece start a line, leaving comments beside what they follow, unless it is tied.
  void break_after(size_t index);
  // Puts what the brackets hold on lines of its own, with a line for each item that `separator` ends.
  void spread(size_t opener, char separator);
  bool is_spread(size_t opener) const { return pieces_[pieces_[opener].partner].before != Break::none; }

 private:
  void collect(const syntax::Tree& tree);
  void tie_allowed_lines();
  void drop(size_t semicolon);
  void drop_idle_semicolons();
  void split_items(size_t begin, size_t end, char separator);
  void settle_brackets();

  std::vector<Piece> pieces_;
};

}  // namespace ruse::format
