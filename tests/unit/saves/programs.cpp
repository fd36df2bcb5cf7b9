#include "tests/unit/saves/programs.h"

#include <map>
#include <stdexcept>

#include "compiler/driver/files.h"
#include "compiler/native/native.h"

namespace ruse::tests {

const Edits patch = {{"  wait pause\n", "  wait pause\n  yield\n"},
                     {"state Glare {", "state Sulk { when done -> end }\n      state Glare {"},
                     {"  rage = 0\n", "  motto = \"hm\"\n  rage = 0\n"},
                     {"rounds += 1", "rounds += 1; motto = \"ha\""}};

std::string read_test_file(const std::string& name) {
  std::string error;
  std::optional<std::string> bytes = driver::read_file(RUSE_SOURCE_DIR "/tests/unit/saves/" + name, error);
  if (!bytes) throw std::runtime_error(error);
  return *bytes;
}

driver::Program compile_skirmish(const Edits& edits, driver::Engine engine, lower::Tracing tracing) {
  std::string text = read_test_file("skirmish.ruse");
  for (const auto& [before, after] : edits) {
    size_t at = text.find(before);
    if (at == std::string::npos) throw std::runtime_error("the script has no " + before);
    for (; at != std::string::npos; at = text.find(before, at + after.size())) text.replace(at, before.size(), after);
  }
  driver::Options options{.reads_disk = false, .warnings = false, .lowering = {.tracing = tracing}};
  options.overlay = [&](const std::string&) { return text; };
  const driver::Compilation compilation = driver::compile("skirmish.ruse", options);
  if (!compilation.succeeded()) throw std::runtime_error(syntax::render(compilation.diagnostics, compilation.sources));
  std::string error;
  driver::Program program =
      driver::load_program(compilation, native::is_built_in() ? engine : driver::Engine::vm, error);
  if (!program) throw std::runtime_error(error);
  return program;
}

const driver::Program& skirmish(driver::Engine engine) {
  static std::map<driver::Engine, driver::Program> programs;
  if (!programs.contains(engine)) programs[engine] = compile_skirmish({}, engine);
  return programs[engine];
}

}  // namespace ruse::tests
