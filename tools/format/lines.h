// The formatter's output, in which the comments at the ends of neighbouring lines line up.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::format {

class Lines {
 public:
  void start_line(size_t indent);
  void append(std::string_view text, size_t width);
  void append_block_comment(std::string_view comment);
  void end_with_comment(std::string_view comment);

  size_t indent() const { return lines_.back().indent; }
  size_t column() const { return lines_.back().width; }
  bool empty() const { return lines_.empty(); }

  std::string text() const;

 private:
  struct Line {
    size_t indent = 0;
    size_t width = 0;  // without the comment
    std::string code;
    std::string_view comment;

    bool has_both() const { return !code.empty() && !comment.empty(); }
  };

  size_t end_of_aligned_run(size_t first, size_t& column) const;

  std::vector<Line> lines_;
};

}  // namespace ruse::format
