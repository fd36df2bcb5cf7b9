// The text of a program's files, and places in it.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ruse::syntax {

// Byte offsets into a file's decoded UTF-8 text; `end` is excluded.
struct Span {
  uint32_t file = 0;
  uint32_t begin = 0;
  uint32_t end = 0;

  friend bool operator==(const Span&, const Span&) = default;
};

// From the start of `first` to the end of `last`.
inline bool is_within(Span part, Span whole) {
  return part.file == whole.file && part.begin >= whole.begin && part.end <= whole.end;
}

inline Span join(Span first, Span last) { return {first.file, first.begin, last.end}; }

// Both count from 1, and the column counts characters.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

// Owns the files. Views of their text stay valid for as long as it lives, also when it is moved.
class Sources {
 public:
  // Takes UTF-8 text as it is; LF, CRLF and CR each end a line. For bytes from a disk, see decode.h.
  uint32_t add(std::string path, std::string text);

  uint32_t count() const { return static_cast<uint32_t>(files_.size()); }
  const std::string& path(uint32_t file) const { return files_[file].path; }
  // What images call it, which does not depend on where the files lie. It is the path until it is set.
  const std::string& name(uint32_t file) const { return files_[file].name.empty() ? path(file) : files_[file].name; }
  void set_name(uint32_t file, std::string name) { files_[file].name = std::move(name); }
  // The whole file. A NUL follows it in memory.
  std::string_view contents(uint32_t file) const { return files_[file].text; }
  std::string_view text(Span span) const { return contents(span.file).substr(span.begin, span.end - span.begin); }

  Position position(uint32_t file, uint32_t offset) const;
  Position position(Span span) const { return position(span.file, span.begin); }

  uint32_t line_count(uint32_t file) const { return static_cast<uint32_t>(files_[file].line_starts.size()); }
  uint32_t line_start(uint32_t file, uint32_t line) const { return files_[file].line_starts[line - 1]; }
  // Without its line ending; empty if there is no such line.
  std::string_view line_text(uint32_t file, uint32_t line) const;

 private:
  struct File {
    std::string path;
    std::string text;
    std::vector<uint32_t> line_starts;
    // How many characters precede each stride of bytes, so that a column in a huge line is found quickly.
    std::vector<uint32_t> characters_before_stride;
    std::string name;

    uint32_t characters_before(uint32_t offset) const;
  };

  std::deque<File> files_;
};

}  // namespace ruse::syntax
