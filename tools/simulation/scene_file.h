// A scene of the arena, read from its files. These throw a Failure.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compiler/syntax/source.h"
#include "ruse/arena/scene.h"
#include "tools/simulation/game.h"

namespace ruse::tools {

// What the files say. All the scenes that `--set` makes of them share it.
struct SceneText {
  syntax::Sources sources;
  arena::Json json;                 // with its includes merged in
  std::set<std::string> warned_of;  // so that each thing is said once
};

// The `file` of a place in a value from the command line. Its `begin` is an index into the scene's `settings`.
inline constexpr uint32_t command_line_file = UINT32_MAX;

// A scene, with the text that its problems point into.
struct SceneFile {
  std::shared_ptr<SceneText> text;
  std::vector<std::string> settings;  // what the command line has changed, such as "boss.health=200"
  arena::Scene scene;

  [[noreturn]] void refuse(const std::vector<arena::Problem>& problems) const;
};

// A path that a file gives from its own folder.
std::string path_beside(const std::string& file, const std::string& relative);

// `before_reading` hears of each file, even of one that turns out to be missing or wrong.
Scene open_arena_scene(const std::string& path, const std::function<void(const std::string&)>& before_reading = {});

// The same scene, read from `json`, which is its own as these settings have changed it.
Scene with_json(Scene scene, const arena::Json& json, std::vector<std::string> settings);

}  // namespace ruse::tools
