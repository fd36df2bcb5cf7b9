// Takes the generator's own text apart. It knows nothing of the compiler, so that it can check the compiler.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::fuzz {

// A declaration or a clause: `head { body }`, or a head alone.
struct Piece {
  std::string text, head, body;
  std::vector<std::string> words;  // of the head

  [[nodiscard]] std::string word(size_t place) const { return place < words.size() ? words[place] : ""; }
};

// Splits at each newline and `;` that is outside all brackets.
std::vector<Piece> split_pieces(std::string_view text);

std::string map_words(std::string_view text, const std::function<std::string(const std::string&)>& change);
std::set<std::string> words_in(std::string_view text);

}  // namespace ruse::fuzz
