#include "tools/debug/target.h"

#include "tools/replay/rebuild.h"

namespace ruse::tools {

ReplayOptions replay_options_for(const Target& target, lower::Tracing tracing) {
  ReplayOptions options{.tracing = tracing,
                        .compiler = target.compiler,
                        .missing_source = target.script,
                        .programs = std::make_shared<std::deque<Rebuilt>>()};
  // The optimiser would leave out stores that only a debugger reads.
  options.compiler.optimise = tracing != lower::Tracing::debug;
  return options;
}

void require_source(const Replay& replay) {
  if (replay.is_recompiled()) return;
  throw Failure(
      "the game has not recorded its source, and its main file is not known: name that as `program` in the editor, "
      "with `--source` at the command line, or as `script` in the game's ruse_link_def");
}

driver::Compilation compile_script(const Target& target) {
  driver::Options options = target.compiler;
  options.keeps_ir = options.keeps_program = false;
  return driver::compile(*target.script, options);
}

void require_compiled(const driver::Compilation& compilation) {
  if (compilation.succeeded()) return;
  std::string messages = syntax::render(compilation.diagnostics, compilation.sources);
  messages.pop_back();
  throw Failure(messages);
}

}  // namespace ruse::tools
