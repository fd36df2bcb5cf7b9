#include "tools/simulation/arena_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/syntax/decode.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/keys.h"
#include "tools/terminal/console.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

[[noreturn]] void refuse_scene(const SceneFile& file, const std::vector<arena::Problem>& problems) {
  syntax::Diagnostics diagnostics;
  for (const auto& [place, message, help] : problems)
    diagnostics.error({0, place.begin, place.end}, printable(message)).with_help(printable(help));
  diagnostics.sort();
  show_diagnostics(diagnostics, file.sources);
  throw Failure("");
}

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

}  // namespace

std::string path_beside(const std::string& file, const std::string& relative) {
  if (relative.empty() || relative.starts_with('/')) return relative;
  return (std::filesystem::path(file).parent_path() / relative).lexically_normal().string();
}

Scene open_arena_scene(const std::string& path) {
  const auto file = std::make_shared<SceneFile>();
  if (syntax::Diagnostics diagnostics; !syntax::read_source(file->sources, path, diagnostics)) {
    show_diagnostics(diagnostics, file->sources);
    throw Failure("");
  }
  std::vector<arena::Problem> problems;
  auto scene = arena::parse_scene(file->sources.contents(0), problems);
  if (!scene) refuse_scene(*file, problems);
  normalise_names(*scene);
  file->scene = std::move(*scene);
  std::set<std::string> words;
  add_words(file->sources.contents(0), words);
  // These may have been written with escapes.
  for (const auto* kinds : {&file->scene.characters, &file->scene.spawns}) {
    for (const arena::Character& character : *kinds) add_words(character.type.name, words);
  }
  return {.path = path,
          .script = path_beside(path, file->scene.script.name),
          .duration = file->scene.time_limit,
          .make_game = [file] { return std::make_unique<ArenaGame>(file); },
          .words = std::move(words)};
}

ArenaGame::ArenaGame(std::shared_ptr<SceneFile> file)
    : file_(std::move(file)), arena_(file_->scene), bindings_(arena_.bindings()) {
  arena_.listen([this](const arena::Happening& happening) { hear(happening); });
}

void ArenaGame::prepare(const ruse_program* /*program*/, ruse_world_def& def) {
  def.bindings = bindings_.data();
  def.binding_count = bindings_.size();
  def.hooks = arena_.hooks();
}

void ArenaGame::change_scene(ruse_world* world, const ArenaGame& other) {
  file_ = other.file_;
  arena_.change_scene(file_->scene);
  reset_world_senses(world);
  ++scene_changes_;
  populate(world);
}

void ArenaGame::populate(ruse_world* world) {
  if (std::vector<arena::Problem> problems; !arena_.populate(world, problems)) refuse_scene(*file_, problems);
}

ruse_status ArenaGame::tick(ruse_world* world, ruse_time now) {
  news_ = {};
  arena_.step(now);
  news_.is_ticking = true;
  const ruse_status status = ruse_world_tick(world, now);
  news_.is_ticking = false;
  return status;
}

void ArenaGame::load(ruse_world* world, std::string_view save) {
  arena_.attach(world);
  if (std::string error; !arena_.load(save, error)) throw Failure(error);
}

void ArenaGame::hear(const arena::Happening& happening) {
  if (happening.kind != arena::Happening::Kind::unknown) {
    news_.items.push_back({happening.who->entity, arena::describe(happening), news_.is_ticking});
  } else if (file_->warned_of.insert(happening.what).second) {
    Console::err.line(printable(
        fmt::format("{}: warning: {} {}", file_->sources.path(0), happening.who->name, arena::describe(happening))));
  }
}

std::string ArenaGame::name_of(ruse_entity entity) const {
  const arena::Body* body = arena_.body_of(entity);
  return body == nullptr ? "" : body->name;
}

ruse_entity ArenaGame::find_named(std::string_view name) const {
  for (const arena::Body& body : arena_.state().bodies) {
    if (syntax::to_nfc(body.name) == syntax::to_nfc(name)) return body.entity;
  }
  return RUSE_NO_ENTITY;
}

std::string ArenaGame::winner() const {
  return arena_.winner() == arena::no_team ? "" : arena_.scene().teams[arena_.winner()];
}

std::string ArenaGame::result_text() const {
  std::string text = arena_.scene().teams.size() < 2 ? ""
                     : winner().empty()              ? "No team wins. "
                                                     : "Team " + winner() + " wins. ";
  text += "Health:";
  const char* separator = " ";
  for (const arena::Body& body : arena_.state().bodies) {
    if (!body.can_fight()) continue;
    text +=
        fmt::format("{}{} {:.0f} of {:.0f}", std::exchange(separator, ", "), body.name, body.health, body.full_health);
  }
  return text + ".";
}

}  // namespace ruse::tools
