#include "tools/replay/rebuild.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "tools/common/failure.h"
#include "tools/common/programs.h"
#include "tools/simulation/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// All that a recording refers to by number or by place.
std::string layout_of(const ruse_program* program) {
  const Tables& tables = vm::image_of(program).tables;
  std::string layout;
  const auto add = [&](uint32_t name, uint32_t size) { layout += fmt::format("{} {},", text_of(tables, name), size); };
  for (const vm::AgentInfo& agent : tables.agents) add(agent.name, agent.size);
  for (const vm::KeyInfo& key : tables.keys) add(key.name, tables.types[key.type].size);
  for (const vm::EventInfo& event : tables.events) add(event.name, tables.types[event.fields_type].size);
  for (const vm::ExternInfo& external : tables.externs) add(external.name, external.has_stand_in);
  return layout;
}

}  // namespace

driver::Options options_to_read(const syntax::Sources& sources) {
  driver::Options options{.reads_disk = false};
  // An import was found in one of the folders around the file.
  for (uint32_t file = 1; file < sources.count(); ++file) {
    for (std::filesystem::path folder = sources.path(file); folder.has_relative_path();) {
      folder = folder.parent_path();
      if (std::ranges::count(options.import_folders, folder.string()) == 0)
        options.import_folders.push_back(folder.string());
    }
  }
  options.overlay = [&sources](const std::string& path) -> std::optional<std::string> {
    for (uint32_t file = 0; file < sources.count(); ++file) {
      if (sources.path(file) == path) return std::string(sources.contents(file));
    }
    return std::nullopt;
  };
  return options;
}

Rebuilt rebuild(const std::string& path, driver::Options options, driver::Engine engine,
                std::span<const uint8_t> bytecode) {
  const driver::Program recorded = load_or_fail(bytecode);
  options.warnings = false;
  options.lowering.tests = !vm::image_of(recorded.get()).tables.tests.empty();
  // A shipping build leaves the stand-ins out, and nothing says so but its layout.
  for (const bool stand_ins : {true, false}) {
    options.lowering.stand_ins = stand_ins;
    driver::Compilation compilation = driver::compile(path, options);
    if (!compilation.succeeded()) {
      std::string messages = syntax::render(compilation.diagnostics, compilation.sources);
      messages.pop_back();
      throw Failure(fmt::format("{} does not compile:\n{}", path, messages));
    }
    driver::Program program = load_or_fail(compilation);
    if (layout_of(program.get()) != layout_of(recorded.get())) continue;
    if (engine != driver::Engine::vm) program = load_or_fail(compilation, engine);
    return {std::move(compilation.sources), std::move(program)};
  }
  throw Failure(fmt::format(
      "{} cannot take the recorded program's place: its agents, keys, events or externs are not the same", path));
}

}  // namespace ruse::tools
