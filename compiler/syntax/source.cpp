#include "compiler/syntax/source.h"

#include <algorithm>
#include <utility>

#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

constexpr uint32_t stride = 256;

std::vector<uint32_t> find_line_starts(const std::string& text) {
  std::vector<uint32_t> starts{0};
  // Only text that has not been through decode.h has a CR.
  const bool has_cr = text.find('\r') != std::string::npos;
  const auto find_end = [&](size_t from) { return has_cr ? text.find_first_of("\r\n", from) : text.find('\n', from); };
  for (size_t end = find_end(0); end != std::string::npos; end = find_end(end + 1)) {
    if (text[end] == '\n' || text[end + 1] != '\n') starts.push_back(static_cast<uint32_t>(end + 1));
  }
  return starts;
}

}  // namespace

uint32_t Sources::add(std::string path, std::string text) {
  File& file = files_.emplace_back(File{std::move(path), std::move(text)});
  file.line_starts = find_line_starts(file.text);
  uint32_t characters = 0;
  for (size_t offset = 0; offset <= file.text.size(); offset += stride) {
    file.characters_before_stride.push_back(characters);
    characters += count_characters(std::string_view(file.text).substr(offset, stride));
  }
  return count() - 1;
}

uint32_t Sources::File::characters_before(uint32_t offset) const {
  const uint32_t rest = offset % stride;
  return characters_before_stride[offset / stride] +
         count_characters(std::string_view(text).substr(offset - rest, rest));
}

Position Sources::position(uint32_t file, uint32_t offset) const {
  const File& source = files_[file];
  offset = std::min<uint32_t>(offset, source.text.size());
  const auto next_line = std::upper_bound(source.line_starts.begin(), source.line_starts.end(), offset);
  const uint32_t start = next_line[-1];
  const uint32_t characters = offset - start < stride
                                  ? count_characters(std::string_view(source.text).substr(start, offset - start))
                                  : source.characters_before(offset) - source.characters_before(start);
  return {static_cast<uint32_t>(next_line - source.line_starts.begin()), characters + 1};
}

std::string_view Sources::line_text(uint32_t file, uint32_t line) const {
  if (line == 0 || line > line_count(file)) return {};
  const uint32_t end = line < line_count(file) ? line_start(file, line + 1) : contents(file).size();
  std::string_view row = text({file, line_start(file, line), end});
  while (row.ends_with('\n') || row.ends_with('\r')) row.remove_suffix(1);
  return row;
}

}  // namespace ruse::syntax
