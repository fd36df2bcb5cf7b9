// One source file made from pieces of others, which remembers where each byte came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.h"

namespace ruse::tools {

class Assembly {
 public:
  void copy(const syntax::Sources& sources, syntax::Span span);
  // Text that nobody typed. It counts as lying at the end of what was last copied.
  void add(std::string_view text) { text_ += text; }

  const std::string& text() const { return text_; }
  // Where a span of the text lies in the sources that it was copied from.
  std::optional<syntax::Span> origin_of(syntax::Span span) const;

 private:
  struct Piece {
    uint32_t begin = 0;
    syntax::Span origin;
  };

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace ruse::tools
