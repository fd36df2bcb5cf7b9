// Source, scenes and Relink files.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "ruse/arena.h"
#include "tests/fuzz/generator/generator.h"
#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/format/format.h"
#include "tools/relink/import.h"

namespace ruse::fuzz {
namespace {

const ruse_program* example(const std::string& script) {
  static const auto programs = [] {
    std::map<std::string, driver::Program> loaded;
    for (const std::string name : {"boss", "companion", "cow", "goat", "guard", "squad"}) {
      std::string error;
      const std::string path = RUSE_SOURCE_DIR "/examples/" + name + ".ruse";
      loaded["../" + name + ".ruse"] = driver::load_bytecode(driver::compile(path, {.warnings = false}).image, error);
      require(error.empty(), error);
    }
    return loaded;
  }();
  return programs.contains(script) ? programs.at(script).get() : nullptr;
}

// The importer looks for other files near its input, so the input gets a folder to itself.
struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directories(path / "em"); }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() / ("ruse-fuzz-" + std::to_string(getpid()));
};

}  // namespace

Seeds source_seeds() {
  Seeds seeds;
  for (uint64_t seed = 1; seed <= 600; ++seed) seeds.push_back(generate_program(seed, 2, false));
  // The shorter an input, the more of them there is time for.
  std::ranges::sort(seeds, {}, &std::string::size);
  seeds.resize(120);
  return seeds;
}

void fuzz_source(std::string_view input) {
  const auto tracing = static_cast<lower::Tracing>(input.size() % 3);
  const driver::Compilation compilation = compile_text(input, {.lowering = {.tracing = tracing, .tests = true}});
  const std::string messages = render(compilation.diagnostics, compilation.sources);
  for (const auto& each : compilation.diagnostics.all()) require(!each.message.starts_with("internal error"), messages);
  if (!compilation.succeeded()) return;

  const std::optional<std::string> formatted = format::format_text(compilation.sources.contents(0));
  require(formatted && format::format_text(*formatted) == formatted, "formatting twice is not formatting once");
  std::string error;
  const driver::Program program = driver::load_bytecode(compilation.image, error);
  require(program != nullptr, error);
  Game game(program.get(), {.seed = input.size(), .allocator = capped_allocator()});
  if (game.world() == nullptr) return;
  game.populate();
  play_briefly(game);
}

void fuzz_scene(std::string_view input) {
  std::vector<arena::Problem> problems;
  std::optional<arena::Scene> scene = arena::parse_scene(input, problems);
  require(scene.has_value() == problems.empty(), "a scene is refused if, and only if, it has a problem");
  const ruse_program* program = scene ? example(scene->script.name) : nullptr;
  if (program == nullptr) return;

  arena::Arena arena(std::move(*scene));
  const std::vector<ruse_binding> bindings = arena.bindings();
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings.data();
  def.binding_count = bindings.size();
  def.hooks = arena.hooks();
  ruse_world* world = nullptr;
  require(ruse_world_create(program, &def, &world, nullptr) == RUSE_OK, "an example's world is refused");
  if (arena.populate(world, problems)) {
    for (ruse_time now = 0; now < 6 * RUSE_SECOND; now += 200 * RUSE_MILLISECOND) {
      arena.step(now);
      ruse_world_tick(world, now);
    }
    std::string error;
    require(arena.load(arena.save(), error), error);
  }
  ruse_world_destroy(world);
}

void fuzz_relink(std::string_view input) {
  static const ScratchFolder folder;
  const std::string path = (folder.path / "em" / "em_ai_fsm_ingame.msg").string();
  std::ofstream(path, std::ios::binary) << input;
  const relink::Import imported = relink::import_file(path, {});
  require(imported.text.has_value() != imported.diagnostics.has_errors(),
          render(imported.diagnostics, imported.sources));
}

}  // namespace ruse::fuzz
