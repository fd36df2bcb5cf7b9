// Line editing, with history and completion.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/repl/repl.h"

namespace ruse::tools {

struct TypedLine {
  enum class Kind : uint8_t { text, cancelled, end };
  Kind kind{};
  std::string text;
};

// There can be only one at a time, as libedit keeps its state in globals.
class Editor {
 public:
  explicit Editor(const Interpreter& repl);
  ~Editor();
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  TypedLine read(const char* prompt);
  // Adds one entry to the history, however many lines it has.
  void remember(std::string_view input) const;

 private:
  static char** complete(const char* word, int begin, int end);
  static char* next_match(const char* word, int index);

  const Interpreter& repl_;
  std::vector<std::string> matches_;
  std::string history_path_;
};

}  // namespace ruse::tools
