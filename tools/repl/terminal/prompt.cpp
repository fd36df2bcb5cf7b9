#include "tools/repl/terminal/prompt.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/platform/streams.h"
#include "compiler/syntax/decode.h"
#include "compiler/syntax/parse.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/repl/terminal/editor.h"

namespace ruse::tools {
namespace {

class PipedLines {
 public:
  TypedLine read() {
    TypedLine line{TypedLine::Kind::text};
    while (true) {
      const size_t end = std::min(bytes_.find('\n', used_), bytes_.size());
      line.text.append(bytes_, used_, end - used_);
      if (line.text.size() > syntax::max_source_bytes) throw Failure("a line of the input is longer than 16 MiB");
      used_ = std::min(end + 1, bytes_.size());
      if (end < bytes_.size()) return line;
      // A terminal would be read again after its end.
      bytes_ = has_ended_ ? "" : platform::read_input();
      used_ = 0;
      has_ended_ = bytes_.empty();
      if (has_ended_) return line.text.empty() ? TypedLine{TypedLine::Kind::end} : line;
    }
  }

 private:
  std::string bytes_;
  size_t used_ = 0;
  bool has_ended_ = false;
};

bool wants_more(const std::string& input) { return !trimmed(input).starts_with(':') && syntax::is_incomplete(input); }

}  // namespace

bool run_prompt(Interpreter& repl) {
  std::unique_ptr<Editor> editor;
  PipedLines piped;
  if (platform::is_terminal(platform::Stream::input) && Console::out.is_terminal()) {
    Console::out.line(fmt::format("Ruse. Type :help for help, and {} to leave.", platform::end_of_input_keys()));
    editor = make_editor(repl);
  }

  bool is_sound = true;
  std::string input;
  while (!repl.has_quit() && Console::out.failure() == 0) {
    Console::out.flush();
    const TypedLine line = editor ? editor->read(input.empty() ? "ruse> " : "  ... ") : piped.read();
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
