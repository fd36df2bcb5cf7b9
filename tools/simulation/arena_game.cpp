#include "tools/simulation/arena_game.h"

#include <fmt/format.h>

#include <utility>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/simulation/keys.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

ArenaGame::ArenaGame(std::shared_ptr<const SceneFile> file)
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
  if (std::vector<arena::Problem> problems; !arena_.populate(world, problems)) file_->refuse(problems);
  if (after_move) after_move(0);
}

ruse_status ArenaGame::tick(ruse_world* world, ruse_time now) {
  news_ = {};
  arena_.step(now);
  if (after_move) after_move(ruse_world_tick_count(world) + 1);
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
  } else if (file_->text->warned_of.insert(happening.what).second) {
    Console::err.line(warning_of(happening));
  }
}

std::string ArenaGame::warning_of(const arena::Happening& unknown) const {
  return printable(
      fmt::format("{}: warning: {} {}", file_->text->sources.path(0), unknown.who->name, arena::describe(unknown)));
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
