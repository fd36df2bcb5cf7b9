#include "tests/fuzz/differential/shrink.h"

#include <vector>

namespace ruse::fuzz {
namespace {

// Just past the bracket that closes the one at `open`.
size_t past_bracket(const std::string& text, size_t open) {
  int depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    depth += (text[at] == '{' || text[at] == '(') - (text[at] == '}' || text[at] == ')');
    if (depth == 0) return at + 1;
  }
  return text.size();
}

// Just past the line that starts at `start`, with the blocks that it opens.
size_t past_statement(const std::string& text, size_t start) {
  size_t at = start;
  while (at < text.size() && text[at] != '\n') at = text[at] == '{' ? past_bracket(text, at) : at + 1;
  return std::min(at + 1, text.size());
}

std::string replaced(std::string text, size_t from, size_t to, const std::string& with) {
  return text.replace(from, to - from, with);
}

// The smaller programs that differ at `at`.
std::vector<std::string> without_statement(const std::string& text, size_t at) {
  if (at != 0 && text[at - 1] != '\n') return {};
  const size_t first = text.find_first_not_of(' ', at);
  if (first == std::string::npos || text[first] == '}') return {};
  const size_t end = past_statement(text, at);
  std::vector<std::string> smaller = {replaced(text, at, end, "")};
  const size_t line_end = text.find('\n', at);
  if (first != at && line_end + 1 < end) {
    const size_t last_line = text.rfind('\n', past_bracket(text, line_end - 1) - 1) + 1;
    smaller.push_back(replaced(text, at, end, text.substr(line_end + 1, last_line - line_end - 1)));
  }
  return smaller;
}

std::vector<std::string> without_detail(const std::string& text, size_t at) {
  std::vector<std::string> smaller;
  for (const std::string_view limit : {" within ", " for ", " while ", " until ", " cooldown "}) {
    if (text.compare(at, limit.size(), limit) != 0 || text[at - 1] == ' ') continue;
    const size_t end = text.find('\n', at);
    smaller.push_back(replaced(text, at, end, text[end - 1] == '{' ? " {" : ""));
  }
  if (text[at] == '(' && at != 0 && std::isalnum(text[at - 1]) == 0) {
    for (const char* value : {"1", "true", "false", "1s"}) {
      smaller.push_back(replaced(text, at, past_bracket(text, at), value));
    }
  }
  return smaller;
}

}  // namespace

std::string shrink(std::string source, const std::function<bool(const std::string&)>& still_fails) {
  for (size_t before = std::string::npos; source.size() < before;) {
    before = source.size();
    for (const auto candidates : {without_statement, without_detail}) {
      for (size_t at = 0; at < source.size();) {
        bool has_shrunk = false;
        for (std::string& smaller : candidates(source, at)) {
          has_shrunk = smaller.size() < source.size() && still_fails(smaller);
          if (!has_shrunk) continue;
          source = std::move(smaller);
          break;
        }
        if (!has_shrunk) ++at;
      }
    }
  }
  return source;
}

}  // namespace ruse::fuzz
