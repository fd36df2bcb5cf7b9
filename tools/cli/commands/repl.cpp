#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/running.h"
#include "tools/debug/attach.h"
#include "tools/debug/attached_prompt.h"
#include "tools/repl/terminal/prompt.h"

namespace ruse::tools {
namespace {

class ReplCommand : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_,
                "A source file to load, by default the project's; with --arena, it replaces the scene's script");
    options.add("--arena SCENE", scene_, "Start in a scene of the arena");
    options.add("--attach", attaches_, "Ask about a running game; FILE is its script, if it does not name that");
    options.add("--game NAME", game_, "With --attach: the game's name or process, if several are running");
    add_rate_option(options, options_.settings.rate);
    options.add("--seed N", options_.settings.seed, "The world's seed; 1 by default");
    options.add({"--engine NAME", "vm (the default) or jit", [this](const std::string& text) {
                   options_.engine =
                       one_of<driver::Engine>(text, {{"vm", driver::Engine::vm}, {"jit", driver::Engine::jit}});
                 }});
    add_compiler_options(options, options_.compiler);
  }

  bool run() override {
    if (game_ && !attaches_) throw UsageError("--game goes with --attach");
    if (scene_ && attaches_) throw UsageError("--arena does not go with --attach");
    if (attaches_)
      return run_prompt(*make_attached_prompt(attach_to_game(game_.value_or(""), path_, options_.compiler)));
    if (!scene_) path_ = path_ ? file_or_project(path_) : project_main();
    Repl repl(options_);
    if (scene_) repl.open_scene(*scene_, path_);
    if (!scene_ && path_ && !repl.enter(":load \"" + *path_ + '"')) return false;
    return run_prompt(repl);
  }

  std::optional<std::string> path_;
  std::optional<std::string> scene_;
  bool attaches_ = false;
  std::optional<std::string> game_;
  ReplOptions options_;
};

const Registration<ReplCommand> repl_command("repl", "Try expressions, declarations and the statements of a test");

}  // namespace
}  // namespace ruse::tools
