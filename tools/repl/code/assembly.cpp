#include "tools/repl/code/assembly.h"

#include <algorithm>

namespace ruse::tools {

void Assembly::copy(const syntax::Sources& sources, syntax::Span span) {
  pieces_.push_back({static_cast<uint32_t>(text_.size()), span});
  text_ += sources.text(span);
}

std::optional<syntax::Span> Assembly::origin_of(syntax::Span span) const {
  const auto after = std::upper_bound(pieces_.begin(), pieces_.end(), span.begin,
                                      [](uint32_t offset, const Piece& piece) { return offset < piece.begin; });
  if (after == pieces_.begin()) return std::nullopt;
  const Piece& piece = *std::prev(after);
  const auto place = [&](uint32_t offset) {
    return std::min(piece.origin.begin + (offset - piece.begin), piece.origin.end);
  };
  return syntax::Span{piece.origin.file, place(span.begin), place(span.end)};
}

}  // namespace ruse::tools
