#include "tools/repl/terminal/prompt.h"

#include <unistd.h>

#include <cstdio>

#include "compiler/syntax/decode.h"
#include "compiler/syntax/parse.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/repl/terminal/editor.h"

namespace ruse::tools {
namespace {

TypedLine read_piped_line() {
  TypedLine line{TypedLine::Kind::text};
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.text.empty() ? TypedLine{TypedLine::Kind::end} : line;
    if (line.text.size() > syntax::max_source_bytes) throw Failure("a line of the input is longer than 16 MiB");
    line.text += static_cast<char>(byte);
  }
  return line;
}

bool wants_more(const std::string& input) { return !trimmed(input).starts_with(':') && syntax::is_incomplete(input); }

}  // namespace

bool run_prompt(Interpreter& repl) {
  std::optional<Editor> editor;
  if (isatty(STDIN_FILENO) != 0 && Console::out.is_terminal()) {
    Console::out.line("Ruse. Type :help for help, and Ctrl-D to leave.");
    editor.emplace(repl);
  }

  bool is_sound = true;
  std::string input;
  while (!repl.has_quit() && Console::out.failure() == 0) {
    Console::out.flush();
    const TypedLine line = editor ? editor->read(input.empty() ? "ruse> " : "  ... ") : read_piped_line();
    if (line.kind == TypedLine::Kind::cancelled) {
      if (editor) editor->remember(input);
      input.clear();
      continue;
    }
    if (line.kind == TypedLine::Kind::text) input += line.text + '\n';
    if (line.kind == TypedLine::Kind::text && wants_more(input)) continue;
    if (editor) editor->remember(input);
    is_sound = repl.enter(input) && is_sound;
    input.clear();
    if (line.kind == TypedLine::Kind::end) break;
  }
  return is_sound || editor;
}

}  // namespace ruse::tools
