// Line editing by the terminal itself. The console of Windows also keeps a history, but completes nothing.
#include "compiler/platform/streams.h"
#include "tools/repl/terminal/editor.h"
#include "tools/terminal/console.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

class PlainEditor : public Editor {
  TypedLine read(const char* prompt) override {
    const Interruption interruption;
    Interruption::clear();
    Console::out.write(prompt);
    Console::out.flush();
    std::string line = platform::read_input();
    // A console that does not stop reading at Ctrl-C, such as Wine's, gives the line that is to be dropped.
    if (line.empty() || Interruption::requested()) {
      Console::out.line();
      return {Interruption::requested() ? TypedLine::Kind::cancelled : TypedLine::Kind::end};
    }
    line.erase(line.find_last_not_of("\r\n") + 1);
    return {TypedLine::Kind::text, std::move(line)};
  }

  void remember(std::string_view /*input*/) const override {}
};

}  // namespace

std::unique_ptr<Editor> make_editor(const Interpreter& /*repl*/) { return std::make_unique<PlainEditor>(); }

}  // namespace ruse::tools
