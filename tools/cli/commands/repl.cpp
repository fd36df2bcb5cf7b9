#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/running.h"
#include "tools/repl/terminal/prompt.h"

namespace ruse::tools {
namespace {

class ReplCommand : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_,
                "A source file to load, by default the project's; with --arena, it replaces the scene's script");
    options.add("--arena SCENE", scene_, "Start in a scene of the arena");
    add_rate_option(options, options_.settings.rate);
    options.add("--seed N", options_.settings.seed, "The world's seed; 1 by default");
    options.add({"--engine NAME", "vm (the default) or jit", [this](const std::string& text) {
                   options_.engine =
                       one_of<driver::Engine>(text, {{"vm", driver::Engine::vm}, {"jit", driver::Engine::jit}});
                 }});
    add_compiler_options(options, options_.compiler);
  }

  bool run() override {
    if (!scene_) path_ = path_ ? file_or_project(path_) : project_main();
    Repl repl(options_);
    if (scene_) repl.open_scene(*scene_, path_);
    if (!scene_ && path_ && !repl.enter(":load \"" + *path_ + '"')) return false;
    return run_prompt(repl);
  }

  std::optional<std::string> path_;
  std::optional<std::string> scene_;
  ReplOptions options_;
};

const Registration<ReplCommand> repl_command("repl", "Try expressions, declarations and the statements of a test");

}  // namespace
}  // namespace ruse::tools
