#include "bench/engines/programs.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>
#include <vector>

#include "c_boss.ruse.h"
#include "c_functions.ruse.h"
#include "c_machine.ruse.h"
#include "c_planner.ruse.h"
#include "compiler/driver/files.h"

#if RUSE_BENCH_NATIVE
#include "asleep.ruse.h"
#include "boss.ruse.h"
#include "functions.ruse.h"
#include "machine.ruse.h"
#include "planner.ruse.h"
#endif

namespace ruse::bench {
namespace {

const ruse_native_program* find_object([[maybe_unused]] std::string_view script) {
#if RUSE_BENCH_NATIVE
  if (script == "boss") return &boss_program;
  if (script == "machine") return &machine_program;
  if (script == "planner") return &planner_program;
  if (script == "asleep") return &asleep_program;
  if (script == "functions") return &functions_program;
#endif
  return nullptr;
}

const ruse_native_program* find_c(std::string_view script) {
  if (script == "boss") return &c_boss_program;
  if (script == "machine") return &c_machine_program;
  if (script == "planner") return &c_planner_program;
  if (script == "functions") return &c_functions_program;
  return nullptr;
}

driver::Program load_native(const ruse_native_program* code) {
  ruse_program* program = nullptr;
  ruse_error error;
  if (ruse_program_load_native(code, nullptr, &program, &error) != RUSE_OK) throw std::runtime_error(error.message);
  return {program, ruse_program_destroy};
}

}  // namespace

std::string workload_text(std::string_view file) {
  std::string error;
  auto text = driver::read_file(fmt::format("{}/workloads/{}", RUSE_BENCH_SOURCE_DIR, file), error);
  if (!text) throw std::runtime_error(error);
  return std::move(*text);
}

driver::Compilation compile_project(const Project& project, driver::Options options) {
  options.reads_disk = false;
  options.overlay = [&](const std::string& path) -> std::optional<std::string> {
    const auto file = project.files.find(path);
    if (file == project.files.end()) return std::nullopt;
    return file->second;
  };
  driver::Compilation compilation = driver::compile(Project::main_file, options);
  if (!compilation.succeeded()) throw std::runtime_error(syntax::render(compilation.diagnostics, compilation.sources));
  return compilation;
}

driver::Program load_bytecode(const driver::Compilation& compilation) {
  std::string error;
  driver::Program program = driver::load_bytecode(compilation.image, error);
  if (!program) throw std::runtime_error(error);
  return program;
}

driver::Program bytecode_program(std::string_view script) {
  return load_bytecode(compile_project({{{Project::main_file, workload_text(fmt::format("{}.ruse", script))}}}));
}

driver::Program native_program(std::string_view script) { return load_native(find_object(script)); }
driver::Program c_program(std::string_view script) { return load_native(find_c(script)); }

}  // namespace ruse::bench
