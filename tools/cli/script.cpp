#include "tools/cli/script.h"

#include <fmt/format.h>

#include <utility>

#include "tools/cli/compiling.h"
#include "tools/cli/project.h"

namespace ruse::tools {

std::string script_path(const std::optional<std::string>& file, const Scene& scene) {
  if (file || scene.files.empty()) return file_or_project(file);
  if (!scene.script.empty()) return scene.script;
  if (std::optional<std::string> main = project_main(scene.files.front())) return std::move(*main);
  throw Failure(fmt::format("{} has no `script`: add one, or name a FILE to run", scene.files.front()));
}

Script load_script(const std::string& path, driver::Compilation compilation, driver::Engine engine) {
  require_success(compilation);
  if (!compilation.program && engine != driver::Engine::vm)
    throw Failure(fmt::format("{} is bytecode, which runs on the VM; native code is made from source", path));
  std::string error;
  driver::Program program = driver::load_program(compilation, engine, error);
  if (!program) throw Failure(fmt::format("{}: {}", path, error));
  return {path, std::move(compilation), std::move(program)};
}

}  // namespace ruse::tools
