#include "tools/replay/rebuild.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// Without its path, which depends on which file is the main one, and on the version that compiled it.
std::string own_name(const Tables& tables, uint32_t name) {
  const std::string head = without_arguments(text_of(tables, name));
  return head.substr(head.rfind('.') + 1);
}

// A recording refers to rows by number, and to their bytes by place.
bool has_layout_of(const ruse_program* program, const ruse_program* recorded) {
  const Tables& now = vm::image_of(program).tables;
  const Tables& then = vm::image_of(recorded).tables;
  const auto are_alike = [&](auto rows, auto recorded_rows, auto size_of) {
    return std::equal(
        rows.begin(), rows.end(), recorded_rows.begin(), recorded_rows.end(), [&](const auto& row, const auto& old) {
          return own_name(now, row.name) == own_name(then, old.name) && size_of(now, row) == size_of(then, old);
        });
  };
  return are_alike(now.agents, then.agents, [](const Tables&, const vm::AgentInfo& agent) { return agent.size; }) &&
         are_alike(now.keys, then.keys,
                   [](const Tables& tables, const vm::KeyInfo& key) { return tables.types[key.type].size; }) &&
         are_alike(
             now.events, then.events,
             [](const Tables& tables, const vm::EventInfo& event) { return tables.types[event.fields_type].size; }) &&
         are_alike(now.externs, then.externs,
                   [](const Tables&, const vm::ExternInfo& external) { return external.has_stand_in; });
}

}  // namespace

Rebuilt rebuild(const std::string& path, driver::Options options, driver::Engine engine,
                std::span<const uint8_t> bytecode) {
  const driver::Program recorded = load_or_fail(bytecode);
  options.warnings = false;
  options.keeps_ir = options.keeps_program = engine != driver::Engine::vm;
  options.lowering.tests = !vm::image_of(recorded.get()).tables.tests.empty();
  options.lowering.as_version_1 = vm::image_of(recorded.get()).version == 1;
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
    if (!has_layout_of(program.get(), recorded.get())) continue;
    if (engine != driver::Engine::vm) program = load_or_fail(compilation, engine);
    return {std::move(compilation.sources), std::move(program)};
  }
  throw Failure(fmt::format(
      "{} cannot take the recorded program's place: its agents, keys, events or externs are not the same", path));
}

}  // namespace ruse::tools
