#include <fmt/format.h>

#include "tools/cli/compiling.h"
#include "tools/cli/explaining.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/debug/attach.h"
#include "tools/live/live_view.h"
#include "tools/view/film.h"

namespace ruse::tools {
namespace {

class View : public Command {
  void describe(Options& options) override {
    reader_.describe(options).required = false;
    options.add("-o,--output PAGE.html", output_, "Where to write the page; by default, beside the recording");
    options.add("--live", is_live_, "Show a running game, in place of a recording");
    options.add("--game NAME", game_, "With --live: the game's name or process, if several are running");
  }

  bool run() override {
    const std::string& path = reader_.path();
    if (is_live_) return show_live();
    if (game_) throw UsageError("--game goes with --live");
    if (path.empty()) throw UsageError("RECORDING is required");
    const std::string output = output_.value_or(path + ".html");
    protect_inputs(output, reader_.inputs());
    if (output.ends_with(".ruse")) throw Failure("the page is not source; give it a name that does not end in .ruse");
    Film film;
    const std::string warning = reader_.replay({&film}, [&](Replay& replay) { film.shoot(replay); });
    write_output(output, film.page(file_name_of(path), warning));
    if (output != "-") Console::out.line(fmt::format("wrote {}; open it in a browser", printable(output)));
    return reader_.is_sound();
  }

  bool show_live() const {
    if (!reader_.path().empty() || output_) throw UsageError("--live takes neither a RECORDING nor --output");
    serve_live_view(attach_to_game(game_.value_or(""), reader_.options().source, reader_.options().compiler));
    return true;
  }

  RecordingReader reader_;
  bool is_live_ = false;
  std::optional<std::string> game_;
  std::optional<std::string> output_;
};

const Registration<View> view_command("view", "Turn a recording into a page to scrub through and ask why");

}  // namespace
}  // namespace ruse::tools
