#include "tools/simulation/scene_file.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <utility>

#include "compiler/driver/file_system.h"
#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/arena_game.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

void normalise_keys(arena::Json& value) {
  value.key = syntax::to_nfc(value.key);
  for (arena::Json& item : value.items) normalise_keys(item);
}

// The compiler keeps a script's names in one normal form, whichever way their accents were typed.
void normalise_names(arena::Scene& scene) {
  const auto normalise = [](std::string& name) { name = syntax::to_nfc(name); };
  for (arena::Character& character : scene.characters) {
    normalise(character.type.name);
    for (arena::Mention& behaviour : character.behaviours) normalise(behaviour.name);
    for (arena::Json& setting : character.settings) normalise_keys(setting);
  }
  for (arena::Character& kind : scene.spawns) normalise(kind.type.name);
  for (arena::Json& setting : scene.settings) normalise_keys(setting);
  for (arena::Effect& effect : scene.effects) {
    normalise(effect.event);
    normalise(effect.sense);
  }
}

[[noreturn]] void show_problems(const syntax::Sources& sources, const std::vector<arena::Problem>& problems,
                                const std::string& failure = {}) {
  syntax::Diagnostics diagnostics;
  for (const auto& [place, message, help] : problems)
    diagnostics.error({place.file, place.begin, place.end}, printable(message)).with_help(printable(help));
  diagnostics.sort();
  show_diagnostics(diagnostics, sources);
  throw Failure(failure);
}

// Reads a scene's files into its sources, each of them once.
class SceneReader {
 public:
  SceneReader(syntax::Sources& sources, const std::function<void(const std::string&)>& before_reading)
      : sources_(sources), before_reading_(before_reading) {}

  arena::Json read(const std::string& path) {
    if (before_reading_) before_reading_(path);
    const auto load = [this](const std::string& relative, arena::Place from) { return include(relative, from); };
    std::vector<arena::Problem> problems;
    std::optional<arena::Json> root = arena::parse_scene_json(file_at(path).text, load, problems);
    if (!root) show_problems(sources_, problems);
    return std::move(*root);
  }

 private:
  json::File include(const std::string& relative, arena::Place from) {
    const std::string path =
        driver::tidy_path(std::filesystem::path(sources_.path(from.file)).parent_path() / relative);
    if (before_reading_) before_reading_(path);
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
      show_problems(sources_, {{from, "there is no scene " + path, "give its path from the folder of this file"}});
    return file_at(path);
  }

  json::File file_at(const std::string& path) {
    const auto [known, is_new] = numbers_.try_emplace(driver::canonical_path(path), sources_.count());
    if (syntax::Diagnostics diagnostics; is_new && !syntax::read_source(sources_, path, diagnostics)) {
      show_diagnostics(diagnostics, sources_);
      throw Failure("");
    }
    return {known->second, sources_.contents(known->second)};
  }

  syntax::Sources& sources_;
  const std::function<void(const std::string&)>& before_reading_;
  std::map<std::string, uint32_t> numbers_;  // by canonical path
};

}  // namespace

void SceneFile::refuse(const std::vector<arena::Problem>& problems) const {
  for (const auto& [place, message, help] : problems) {
    if (place.file == command_line_file)
      throw Failure(
          fmt::format("cannot set `{}`: {}{}{}", settings[place.begin], message, help.empty() ? "" : "; ", help));
  }
  show_problems(text->sources, problems, settings.empty() ? "" : "the scene is wrong with " + joined(settings, ", "));
}

std::string path_beside(const std::string& file, const std::string& relative) {
  if (relative.empty() || relative.starts_with('/')) return relative;
  return driver::tidy_path(std::filesystem::path(file).parent_path() / relative);
}

Scene open_arena_scene(const std::string& path, const std::function<void(const std::string&)>& before_reading) {
  const auto text = std::make_shared<SceneText>();
  text->json = SceneReader(text->sources, before_reading).read(path);
  Scene scene = with_json({.arena = std::make_shared<SceneFile>(SceneFile{text})}, text->json, {});
  scene.script = path_beside(path, scene.arena->scene.script.name);
  for (uint32_t file = 0; file < text->sources.count(); ++file) {
    scene.files.push_back(text->sources.path(file));
    add_words(text->sources.contents(file), scene.words);
  }
  // These may have been written with escapes.
  for (const auto* kinds : {&scene.arena->scene.characters, &scene.arena->scene.spawns}) {
    for (const arena::Character& character : *kinds) add_words(character.type.name, scene.words);
  }
  return scene;
}

Scene with_json(Scene scene, const arena::Json& json, std::vector<std::string> settings) {
  const auto file = std::make_shared<SceneFile>(SceneFile{scene.arena->text, std::move(settings)});
  std::vector<arena::Problem> problems;
  std::optional<arena::Scene> read = arena::scene_from_json(json, problems);
  if (!read) file->refuse(problems);
  normalise_names(*read);
  file->scene = std::move(*read);
  scene.duration = file->scene.time_limit;
  scene.make_game = [file] { return std::make_unique<ArenaGame>(file); };
  scene.arena = file;
  return scene;
}

}  // namespace ruse::tools
