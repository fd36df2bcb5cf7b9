// An arena with a script in it, for tests.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/program.h"
#include "ruse/arena.h"

namespace ruse::arena {

// "TEXT: MESSAGE" for each problem, where TEXT is what it points at.
inline std::vector<std::string> located(const std::string& json, const std::vector<Problem>& problems) {
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const auto& [place, message, help] : problems)
    lines.push_back(json.substr(place.begin, place.end - place.begin) + ": " + message);
  return lines;
}

// The script may use the whole library, and has an `agent A { run Main }`.
inline driver::Program compile_script(const std::string& script) {
  const auto overlay = [&](const std::string& path) -> std::optional<std::string> {
    if (path != "main.ruse") return std::nullopt;
    return "import std.world\nimport std.movement\nimport std.combat\nagent A { run Main }\n" + script;
  };
  const auto compilation = driver::compile("main.ruse", {.overlay = overlay, .warnings = false});
  if (!compilation.succeeded()) throw std::runtime_error(render(compilation.diagnostics, compilation.sources));
  std::string error;
  driver::Program program = driver::load_program(compilation, driver::Engine::vm, error);
  if (!program) throw std::runtime_error(error);
  return program;
}

inline Scene scene_from(const std::string& json) {
  std::vector<Problem> problems;
  auto scene = parse_scene(json, problems);
  if (!scene) throw std::runtime_error(located(json, problems).front());
  return *scene;
}

struct Stage {
  Stage(const std::string& script, const std::string& json) : Stage(compile_script(script), json) {}
  Stage(driver::Program compiled, const std::string& json, ruse_unbound unbound = RUSE_UNBOUND_REFUSED)
      : program(std::move(compiled)), arena(scene_from(json)) {
    const auto bindings = arena.bindings();
    ruse_world_def def = ruse_world_def_default();
    def.bindings = bindings.data();
    def.binding_count = bindings.size();
    def.unbound = unbound;
    def.hooks.user = this;
    def.hooks.on_print = [](void* user, ruse_entity, const char* text, size_t size) {
      static_cast<Stage*>(user)->log.emplace_back(text, size);
    };
    def.hooks.on_fault = [](void* user, const ruse_fault* fault) {
      static_cast<Stage*>(user)->log.emplace_back(fault->message);
    };
    def.hooks.on_script_spawn = [](void* user, const ruse_script_spawn* spawn) {
      return static_cast<Stage*>(user)->arena.on_script_spawn(*spawn);
    };
    def.hooks.on_script_destroy = [](void* user, ruse_entity entity, ruse_entity destroyer) {
      static_cast<Stage*>(user)->arena.on_script_destroy(entity, destroyer);
    };
    ruse_error error;
    if (ruse_world_create(program.get(), &def, &world, &error) != RUSE_OK) throw std::runtime_error(error.message);
    arena.listen(
        [this](const Happening& happening) { log.push_back(happening.who->name + " " + describe(happening)); });
    std::vector<Problem> found;
    arena.populate(world, found);
    problems = located(json, found);
  }
  ~Stage() { ruse_world_destroy(world); }

  Stage& tick(int rate = 60) {
    const ruse_time now = static_cast<ruse_time>(ruse_world_tick_count(world)) * RUSE_SECOND / rate;
    arena.step(now);
    ruse_world_tick(world, now);
    return *this;
  }

  Stage& play(double seconds, int rate = 60) {
    for (int i = 0; i < seconds * rate; ++i) tick(rate);
    return *this;
  }

  const Body& body(size_t index) const { return arena.state().bodies.at(index); }

  driver::Program program;
  Arena arena;
  ruse_world* world = nullptr;
  std::vector<std::string> problems;
  std::vector<std::string> log;  // what happened, and what the script printed
};

}  // namespace ruse::arena
