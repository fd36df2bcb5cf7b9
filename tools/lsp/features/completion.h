#pragma once

#include <string>
#include <vector>

#include "tools/lsp/features/cursor.h"

namespace ruse::lsp {

struct Completion {
  enum class Kind : uint8_t { name, argument, keyword, module };

  Kind kind{};
  std::string label;
  Meaning meaning;
};

// The nearest names come first. The editor does the filtering by what has been typed.
std::vector<Completion> complete(const Cursor& cursor, const std::vector<std::string>& import_folders);

}  // namespace ruse::lsp
