// Line editing by libedit, with completion, and a history that is kept in a file.
#include <editline/readline.h>

#include <clocale>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "compiler/platform/files.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/repl/terminal/editor.h"
#include "tools/terminal/console.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

constexpr int history_length = 1000;

class LibeditEditor : public Editor {
 public:
  explicit LibeditEditor(const Interpreter& repl);
  ~LibeditEditor() override;
  LibeditEditor(const LibeditEditor&) = delete;
  LibeditEditor& operator=(const LibeditEditor&) = delete;

  TypedLine read(const char* prompt) override;
  void remember(std::string_view input) const override;

 private:
  static char** complete(const char* word, int begin, int end);
  static char* next_match(const char* word, int index);

  const Interpreter& repl_;
  std::vector<std::string> matches_;
  std::string history_path_;
};

// libedit keeps its state in globals, and passes none to its callbacks.
LibeditEditor* current_editor = nullptr;
char word_breaks[] = " \t\"(){}[],;.=<>+-*/?";
char path_breaks[] = " \t\"";

// Empty if there is no place for it.
std::string find_history_path() {
  const std::string folder = platform::state_folder();
  if (folder.empty()) return "";
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  return failure ? "" : folder + "/history";
}

// libedit shows what it completes without the console, so a name with a control character is not offered.
char* next_file(const char* start, int index) {
  for (;; ++index) {
    char* name = rl_filename_completion_function(start, index);
    if (name == nullptr || printable(name) == name) return name;
    std::free(name);
  }
}

LibeditEditor::LibeditEditor(const Interpreter& repl) : repl_(repl), history_path_(find_history_path()) {
  current_editor = this;
  // Source is UTF-8, and in the C locale libedit would drop all but ASCII.
  std::setlocale(LC_CTYPE, "");
  if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
  rl_readline_name = "ruse";
  rl_attempted_completion_function = complete;
  rl_completion_entry_function = next_file;
  // libedit adds the hook's characters to the basic ones, so those must change too, or a path would break at each `/`.
  rl_completion_word_break_hook = [] {
    char* breaks = Repl::takes_path(rl_line_buffer) ? path_breaks : word_breaks;
    rl_basic_word_break_characters = breaks;
    return breaks;
  };
  using_history();
  stifle_history(history_length);
  if (!history_path_.empty()) read_history(history_path_.c_str());
}

LibeditEditor::~LibeditEditor() { current_editor = nullptr; }

TypedLine LibeditEditor::read(const char* prompt) {
  const Interruption interruption;
  Interruption::clear();
  char* typed = readline(prompt);
  if (typed == nullptr) {
    Console::out.line();
    return {Interruption::requested() ? TypedLine::Kind::cancelled : TypedLine::Kind::end};
  }
  TypedLine line{TypedLine::Kind::text, typed};
  std::free(typed);
  return line;
}

void LibeditEditor::remember(std::string_view input) const {
  if (trimmed(input).empty()) return;
  add_history(std::string(trimmed(input)).c_str());
  // At once, since closing the terminal ends the program without warning.
  if (!history_path_.empty()) write_history(history_path_.c_str());
}

char** LibeditEditor::complete(const char* word, int begin, int /*end*/) {
  const std::string before(rl_line_buffer, begin);
  // With no matches, and unless it is told not to, libedit completes a file's name.
  if (Repl::takes_path(before)) return nullptr;
  rl_attempted_completion_over = 1;
  // A tab with no word before it is a blank, so that indented code can be pasted.
  const bool is_blank = *word == '\0' && !before.ends_with('.');
  current_editor->matches_ = is_blank ? std::vector<std::string>{" "} : current_editor->repl_.completions(word);
  rl_completion_append_character = is_blank ? ' ' : 0;
  return rl_completion_matches(word, next_match);
}

char* LibeditEditor::next_match(const char* /*word*/, int index) {
  const std::vector<std::string>& matches = current_editor->matches_;
  return static_cast<size_t>(index) < matches.size() ? strdup(matches[index].c_str()) : nullptr;
}

}  // namespace

std::unique_ptr<Editor> make_editor(const Interpreter& repl) { return std::make_unique<LibeditEditor>(repl); }

}  // namespace ruse::tools
