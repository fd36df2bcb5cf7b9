// Line editing.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "tools/repl/repl.h"

namespace ruse::tools {

struct TypedLine {
  enum class Kind : uint8_t { text, cancelled, end };
  Kind kind{};
  std::string text;
};

class Editor {
 public:
  virtual ~Editor() = default;

  virtual TypedLine read(const char* prompt) = 0;
  // Adds one entry to the history, however many lines it has.
  virtual void remember(std::string_view input) const = 0;
};

// The build chooses between libedit's and the terminal's own. There can be only one at a time.
std::unique_ptr<Editor> make_editor(const Interpreter& repl);

}  // namespace ruse::tools
