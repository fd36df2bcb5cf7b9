#include "tools/format/pieces.h"

#include <algorithm>
#include <set>

#include "compiler/syntax/allowance.h"
#include "compiler/syntax/utf8.h"

namespace ruse::format {
namespace {

Break break_in(std::string_view gap) {
  const auto newlines = std::max(std::ranges::count(gap, '\n'), std::ranges::count(gap, '\r'));
  return newlines == 0 ? Break::none : newlines == 1 ? Break::line : Break::blank_line;
}

}  // namespace

Pieces::Pieces(const syntax::Tree& tree) {
  collect(tree);
  tie_allowed_lines();
  drop_idle_semicolons();
  settle_brackets();
  split_items(0, size(), ';');
}

void Pieces::collect(const syntax::Tree& tree) {
  std::vector<syntax::Token> tokens(tree.tokens.size() + tree.comments.size());
  std::ranges::merge(tree.tokens, tree.comments, tokens.begin(), {}, &syntax::Token::begin, &syntax::Token::begin);
  pieces_.reserve(tokens.size());
  uint32_t previous_end = 0;
  int open_types = 0;
  for (const syntax::Token& token : tokens) {
    Piece piece{.text = tree.text_of(token),
                .before = break_in(tree.text.substr(previous_end, token.begin - previous_end)),
                .is_comment = token.kind == syntax::TokenKind::comment,
                .spaced = token.spaced,
                .starts_item = token.after_newline,
                .in_type = open_types > 0,
                .opens_arms = token.opens_arms};
    piece.width = syntax::display_width(piece.text);
    if (!token.spaced) open_types += piece.is('<') ? 1 : piece.is('>') ? -1 : 0;
    if (piece.is_comment) piece.spaced = pieces_.empty() || !(pieces_.back().is('(') || pieces_.back().is('['));
    if (!pieces_.empty() && pieces_.back().is_comment)
      piece.spaced = !piece.is(',') && !piece.is(')') && !piece.is(']');
    if (piece.is_line_comment()) piece.spaced = true;
    pieces_.push_back(piece);
    previous_end = token.end;
  }
}

// If such a line were split, the warning might move to a line that the comment does not cover.
void Pieces::tie_allowed_lines() {
  // A run of blank lines counts as one, which is enough to tell neighbours.
  std::vector<size_t> lines;
  std::set<size_t> covered;
  size_t line = 0;
  for (const Piece& piece : pieces_) {
    const bool stands_alone = lines.empty() || piece.before != Break::none;
    lines.push_back(line += static_cast<size_t>(piece.before));
    if (!piece.is_comment) continue;
    line += static_cast<size_t>(break_in(piece.text));
    if (syntax::allowed_warnings(piece.text).empty()) continue;
    covered.insert(lines.back());
    if (stands_alone) covered.insert(line + 1);
  }
  for (size_t i = 0; i < size(); ++i)
    pieces_[i].is_tied = pieces_[i].before == Break::none && covered.contains(lines[i]);
}

size_t Pieces::next_code(size_t index) const {
  while (index < size() && (pieces_[index].is_comment || pieces_[index].dropped)) ++index;
  return index;
}

void Pieces::drop(size_t semicolon) {
  Piece& piece = pieces_[semicolon];
  piece.dropped = true;
  if (semicolon + 1 < size()) pieces_[semicolon + 1].before = std::max(pieces_[semicolon + 1].before, piece.before);
  piece.before = Break::none;
  if (const size_t next = next_code(semicolon); next < size()) pieces_[next].starts_item = true;
}

// Leaves only those that stand between two items on one line.
void Pieces::drop_idle_semicolons() {
  bool item_is_open = false;
  for (size_t i = next_code(0); i < size(); i = next_code(i + 1)) {
    const Piece& piece = pieces_[i];
    const size_t next = next_code(i + 1);
    const bool ends_list =
        next == size() || pieces_[next].is('}') || pieces_[next].is(';') || pieces_[next].starts_item;
    if (piece.is(';') && (!item_is_open || piece.starts_item || ends_list)) {
      const bool separates = next < size() && (pieces_[next].starts_item || piece.starts_item);
      drop(i);
      if (next < size() && pieces_[next].is(';')) pieces_[next].starts_item = separates;
    } else {
      item_is_open = !piece.is('{') && !piece.is(';');
    }
  }
  std::erase_if(pieces_, [](const Piece& piece) { return piece.dropped; });
}

void Pieces::settle_brackets() {
  std::vector<uint32_t> open;
  size_t last_break = 0;
  for (uint32_t i = 0; i < size(); ++i) {
    Piece& piece = pieces_[i];
    const bool after_code = i > 0 && !pieces_[i - 1].is_comment;
    const bool is_empty_pair = piece.closes() && pieces_[i - 1].opens();
    if (after_code && (piece.is('{') || is_empty_pair)) piece.before = Break::none;
    if (is_empty_pair) piece.spaced = false;
    if (piece.before != Break::none || (piece.is_comment && break_in(piece.text) != Break::none)) last_break = i;
    if (piece.opens()) open.push_back(i);
    if (!piece.closes()) continue;
    piece.partner = open.back();
    open.pop_back();
    pieces_[piece.partner].partner = i;
    if (piece.is('}') && last_break > piece.partner) spread(piece.partner, ';');
  }
}

void Pieces::break_after(size_t index) {
  const size_t next = next_code(index + 1);
  if (next == size() || pieces_[next].is_tied) return;
  for (size_t i = index + 1; i <= next; ++i) {
    if (pieces_[i].before != Break::none) return;
  }
  pieces_[next].before = Break::line;
}

void Pieces::split_items(size_t begin, size_t end, char separator) {
  for (size_t i = begin; i < end; ++i) {
    if (pieces_[i].opens()) {
      i = pieces_[i].partner;
    } else if (pieces_[i].is(separator) && !pieces_[i].in_type && !pieces_[i].dropped) {
      if (const size_t next = next_code(i + 1); next < size() && pieces_[next].is_tied) continue;
      if (separator == ';') drop(i);
      break_after(i);
    }
  }
}

void Pieces::spread(size_t opener, char separator) {
  const size_t closer = pieces_[opener].partner;
  break_after(opener);
  pieces_[next_code(opener + 1)].starts_item = true;
  if (!pieces_[closer].is_tied) pieces_[closer].before = Break::line;
  split_items(opener + 1, closer, separator);
}

}  // namespace ruse::format
