// One pass from left to right. It breaks a line only by what has been printed and what is still on that line, and
// never joins two items, which is why a second run changes nothing.
#include "tools/format/format.h"

#include "compiler/syntax/parse.h"
#include "tools/format/lines.h"
#include "tools/format/pieces.h"

namespace ruse::format {
namespace {

constexpr size_t block_indent = 2;
constexpr size_t continuation_indent = 4;

bool has_comma_separated_items(std::string_view declaration) {
  return declaration == "enum" || declaration == "struct" || declaration == "blackboard" || declaration == "shared" ||
         declaration == "sense" || declaration == "world" || declaration == "agent";
}

class Printer {
 public:
  explicit Printer(const syntax::Tree& tree) : pieces_(tree) {}

  std::string run() {
    for (size_t i = 0; i < pieces_.size(); ++i) {
      if (!pieces_[i].dropped) print(i);
    }
    return lines_.text();
  }

 private:
  // The file, or a pair of brackets.
  struct Scope {
    size_t indent = 0;        // of its items
    size_t outer_indent = 0;  // of its closing bracket

    bool has_commas = false;       // whether a comma ends an item
    bool is_spread = true;         // whether its items start on a line of their own
    bool in_spread_chain = false;  // for the arms of a `match`: whether the `if` around them was
  };

  void print(size_t index) {
    const Piece& piece = pieces_[index];
    if (starts_line(index)) {
      start_line(index);
    } else if (piece.spaced && !piece.is_line_comment()) {
      lines_.append(" ", 1);
    }
    if (piece.is_line_comment()) return lines_.end_with_comment(piece.text);
    if (piece.is_comment) return lines_.append_block_comment(piece.text);

    lines_.append(piece.text, piece.width);
    if (scopes_.size() == 1 && (piece.starts_item || declaration_ == "private")) declaration_ = piece.text;
    if (piece.starts_item) in_spread_chain_ = false;
    if (piece.is('{')) piece.opens_arms ? open_arms(index) : open_block(index);
    if (piece.is('(') || piece.is('[')) open_group(index);
    if (piece.is('}')) in_spread_chain_ = piece.before != Break::none || scopes_.back().in_spread_chain;
    if (piece.closes()) scopes_.pop_back();
    if (is_wrap_point(index) && !fits_up_to_wrap_point(index)) pieces_.break_after(index);
    last_code_ = &piece;
  }

  bool starts_line(size_t index) const {
    const Piece& piece = pieces_[index];
    if (piece.text == "else" && in_spread_chain_ && pieces_[index - 1].is('}')) return false;
    return piece.before != Break::none || lines_.empty();
  }

  void start_line(size_t index) {
    const Piece& piece = pieces_[index];
    if (piece.before == Break::blank_line && !lines_.empty() && !piece.closes() && !pieces_[index - 1].opens()) {
      lines_.start_line(0);
    }
    // A run of comments is indented as the code that follows it.
    if (next_code_ <= index) next_code_ = pieces_.next_code(index);
    lines_.start_line(piece.closes() ? scopes_.back().outer_indent : indent_of(next_code_));
  }

  size_t indent_of(size_t index) const {
    const Scope& scope = scopes_.back();
    if (index == pieces_.size() || !scope.is_spread) return scope.indent;
    const Piece& piece = pieces_[index];
    if (piece.starts_item || piece.closes() || piece.is('{') || last_code_->opens()) return scope.indent;
    if (last_code_->is('}') || (scope.has_commas && last_code_->is(',') && !last_code_->in_type)) return scope.indent;
    return scope.indent + continuation_indent;
  }

  void open_block(size_t index) {
    const bool is_empty = pieces_[index].partner == index + 1;
    const bool too_long = !fits_while(index, [](size_t) { return true; });
    if (!is_empty && !pieces_.is_spread(index) && (too_long || in_spread_chain_)) pieces_.spread(index, ';');
    const size_t outer = scopes_.back().indent;
    const bool has_commas = scopes_.size() == 1 && has_comma_separated_items(declaration_);
    scopes_.push_back({outer + block_indent, outer, has_commas});
    in_spread_chain_ = false;
  }

  // A value's arms are indented from their own line, which may be inside brackets or go on from the line above.
  void open_arms(size_t index) {
    if (!pieces_.is_spread(index) && !fits_up_to_wrap_point(index, pieces_[index].partner)) pieces_.spread(index, ';');
    scopes_.push_back({lines_.indent() + block_indent, lines_.indent(), false, true, in_spread_chain_});
  }

  void open_group(size_t index) {
    const size_t closer = pieces_[index].partner;
    if (!fits_while(index, [&](size_t at) { return at <= closer; }) && is_list_on_one_line(index)) {
      // Arguments get a line each, while the items of a list fill their lines.
      pieces_.spread(index, pieces_[index].is('(') ? ',' : '\0');
    }
    const bool is_spread = pieces_[index + 1].before != Break::none || pieces_[index + 1].is_line_comment();
    const size_t outer = lines_.indent();
    const Scope& around = scopes_.back();
    const size_t hanging = around.is_spread ? around.indent + continuation_indent : around.indent;
    scopes_.push_back({is_spread ? outer + block_indent : hanging, outer, true, is_spread});
  }

  bool is_list_on_one_line(size_t opener) const {
    bool has_comma = false;
    for (size_t i = opener + 1; i <= pieces_[opener].partner; ++i) {
      if (pieces_[i].before != Break::none || pieces_[i].is_comment) return false;
      has_comma = has_comma || pieces_[i].is(',');
    }
    return has_comma;
  }

  bool is_wrap_point(size_t index) const {
    const Piece& piece = pieces_[index];
    if (piece.is(',')) return scopes_.back().has_commas && !piece.in_type;
    // After a dot or in an enum, and as a label, these words are names.
    const bool is_name = index + 1 == pieces_.size() || !piece.spaced || pieces_[index + 1].is(':') ||
                         (declaration_ == "enum" && scopes_.size() == 2);
    return (piece.text == "and" || piece.text == "or") && !is_name;
  }

  // No point up to `group_end` counts.
  bool fits_up_to_wrap_point(size_t index, size_t group_end = 0) const {
    bool reached = false;
    return fits_while(index, [&](size_t at) {
      if (reached) return false;
      const Piece& piece = pieces_[at];
      reached = at > group_end && (piece.is('{') || piece.closes() || is_wrap_point(at));
      if (piece.opens()) group_end = std::max<size_t>(group_end, piece.partner);
      return true;
    });
  }

  // Whether the pieces after `index` fit on the line, as far as it goes and they are `included`.
  template <class Included>
  bool fits_while(size_t index, Included included) const {
    size_t column = lines_.column();
    for (size_t i = index + 1; i < pieces_.size() && column <= line_width; ++i) {
      const Piece& piece = pieces_[i];
      if (piece.before != Break::none || piece.is_line_comment() || !included(i)) break;
      if (!piece.dropped && !piece.is_comment) column += piece.width + (piece.spaced ? 1 : 0);
    }
    return column <= line_width;
  }

  Pieces pieces_;
  Lines lines_;
  std::vector<Scope> scopes_{Scope{}};
  const Piece* last_code_ = nullptr;
  size_t next_code_ = 0;
  std::string_view declaration_;  // the first word of the current one, after any `private`
  bool in_spread_chain_ = false;  // an earlier block of this `if` ended on a line of its own
};

}  // namespace

std::string format(const syntax::Tree& tree) { return Printer(tree).run(); }

std::optional<std::string> format_text(std::string_view text) {
  syntax::Sources sources;
  syntax::Diagnostics diagnostics;
  const auto tree = syntax::parse(sources, sources.add("", std::string(text)), diagnostics);
  if (tree->has_errors) return std::nullopt;
  return format(*tree);
}

}  // namespace ruse::format
