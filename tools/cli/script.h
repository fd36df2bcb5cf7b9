// The script that `ruse run` plays. These throw a Failure.
#pragma once

#include <optional>
#include <string>

#include "compiler/driver/program.h"
#include "tools/simulation/run_plan.h"

namespace ruse::tools {

struct Script {
  std::string path;
  driver::Compilation compilation;
  driver::Program program;

  // Null for bytecode.
  const model::Program* model() const { return compilation.program ? &*compilation.program : nullptr; }
  // With no settings yet. It points into this script.
  RunPlan plan_in(const Scene& scene) const { return {program, model(), scene}; }
};

// The FILE that was given, or else the scene's script, or else the project's main file.
std::string script_path(const std::optional<std::string>& file, const Scene& scene);

// Shows the compilation's diagnostics first.
Script load_script(const std::string& path, driver::Compilation compilation, driver::Engine engine);

}  // namespace ruse::tools
