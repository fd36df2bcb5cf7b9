#include <fmt/format.h>

#include "tools/cli/compiling.h"
#include "tools/cli/explaining.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/view/film.h"

namespace ruse::tools {
namespace {

class View : public Command {
  void describe(Options& options) override {
    reader_.describe(options);
    options.add("-o,--output PAGE.html", output_, "Where to write the page; by default, beside the recording");
  }

  bool run() override {
    const std::string& path = reader_.path();
    const std::string output = output_.value_or(path + ".html");
    protect_inputs(output, reader_.inputs());
    if (output.ends_with(".ruse")) throw Failure("the page is not source; give it a name that does not end in .ruse");
    Film film;
    const std::string warning = reader_.replay({&film}, [&](Replay& replay) { film.shoot(replay); });
    write_output(output, film.page(file_name_of(path), warning));
    if (output != "-") Console::out.line(fmt::format("wrote {}; open it in a browser", printable(output)));
    return reader_.is_sound();
  }

  RecordingReader reader_;
  std::optional<std::string> output_;
};

const Registration<View> view_command("view", "Turn a recording into a page to scrub through and ask why");

}  // namespace
}  // namespace ruse::tools
