#include "tests/fuzz/generator/text.h"

#include <algorithm>
#include <cctype>

namespace ruse::fuzz {
namespace {

Piece read_piece(std::string_view text) {
  const size_t open = text.find('{');
  Piece piece{.text = std::string(text), .head = std::string(text.substr(0, open))};
  if (open != std::string_view::npos) piece.body = text.substr(open + 1, text.rfind('}') - open - 1);
  map_words(piece.head, [&](const std::string& word) { return piece.words.emplace_back(word); });
  return piece;
}

}  // namespace

std::vector<Piece> split_pieces(std::string_view text) {
  std::vector<Piece> pieces;
  for (size_t start = 0; (start = text.find_first_not_of(" ;\n", start)) != std::string_view::npos;) {
    const bool is_comment = text.substr(start).starts_with("//");
    size_t end = is_comment ? std::min(text.find('\n', start), text.size()) : start;
    for (int depth = 0; end < text.size() && (depth > 0 || (text[end] != '\n' && text[end] != ';')); ++end) {
      depth += (text[end] == '{' || text[end] == '(') - (text[end] == '}' || text[end] == ')');
    }
    if (!is_comment) pieces.push_back(read_piece(text.substr(start, end - start)));
    start = end;
  }
  return pieces;
}

std::string map_words(std::string_view text, const std::function<std::string(const std::string&)>& change) {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    size_t end = at;
    while (end < text.size() && (std::isalnum(text[end]) != 0 || text[end] == '_')) ++end;
    if (end == at) {
      result += text[at++];
    } else {
      result += change(std::string(text.substr(at, end - at)));
      at = end;
    }
  }
  return result;
}

std::set<std::string> words_in(std::string_view text) {
  std::set<std::string> words;
  map_words(text, [&](const std::string& word) { return *words.insert(word).first; });
  return words;
}

}  // namespace ruse::fuzz
