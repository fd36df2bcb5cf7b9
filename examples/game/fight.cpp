#include "fight.h"

#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace duel {
namespace {

constexpr size_t log_length = 16;

}  // namespace

arena::Scene read_scene(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::vector<arena::Problem> problems;
  auto scene = arena::parse_scene(std::string(std::istreambuf_iterator<char>(file), {}), problems);
  if (!scene) throw std::runtime_error(path + ": " + problems.front().message + " (`ruse run --arena` shows where)");
  if (scene->characters.size() < 2) throw std::runtime_error(path + ": the game needs two agents, a boss and a player");

  arena::Character& player = scene->characters[1];
  player.name = "player";
  player.type.name = "Player";
  player.settings = {{.kind = arena::Json::Kind::text, .text = scene->characters[0].name, .key = "target"}};
  return std::move(*scene);
}

Fight::Fight(const ruse_program* program, arena::Scene scene, uint64_t seed) : arena_(std::move(scene)) {
  const std::vector<ruse_binding> bindings = arena_.bindings();
  ruse_world_def def = ruse_world_def_default();
  def.seed = seed;
  def.bindings = bindings.data();
  def.binding_count = bindings.size();
  def.hooks.user = this;
  def.hooks.on_fault = [](void* user, const ruse_fault* fault) {
    static_cast<Fight*>(user)->note({.text = "line " + std::to_string(fault->position.line) + ": " + fault->message});
  };
  def.hooks.on_change = [](void* user, const ruse_change* change) {
    Fight& fight = *static_cast<Fight*>(user);
    if (change->subject == RUSE_CHANGE_FRAME)
      ++(change->kind == RUSE_KEPT ? fight.frames_kept_ : fight.frames_restarted_);
  };

  ruse_world* world = nullptr;
  ruse_error error;
  if (ruse_world_create(program, &def, &world, &error) != RUSE_OK) throw std::runtime_error(error.message);
  world_.reset(world);
  std::vector<arena::Problem> problems;
  if (!arena_.populate(world, problems)) throw std::runtime_error(problems.front().message);
  arena_.listen([this](const arena::Happening& happening) { hear(happening); });
}

// A game with many agents would look each name up once, and again after a reload.
void Fight::hold(arena::Point stick, bool guarding) {
  const ruse_program* program = ruse_world_program(world());
  ruse_key_set_vec3(world(), player().entity, ruse_key_find(program, "stick"), {stick.x, stick.y, 0});
  ruse_key_set_bool(world(), player().entity, ruse_key_find(program, "guarding"), guarding);
}

void Fight::press(const char* event) {
  ruse_event_post(world(), player().entity, ruse_event_find(ruse_world_program(world()), event), nullptr, 0);
}

void Fight::tick() {
  const ruse_time now = static_cast<ruse_time>(ruse_world_ticks(world())) * RUSE_SECOND / ticks_per_second;
  arena_.step(now);
  ruse_world_tick(world(), now);
}

std::string Fight::reload(const ruse_program* program) {
  frames_kept_ = frames_restarted_ = 0;
  if (ruse_world_reload(world(), program) != RUSE_OK) throw std::runtime_error(ruse_world_error(world()));
  arena_.attach(world());
  return "Reloaded: " + std::to_string(frames_kept_) + " frames kept, " + std::to_string(frames_restarted_) +
         " restarted";
}

void Fight::hear(const arena::Happening& happening) {
  const bool heals = happening.kind == arena::Happening::Kind::healed;
  note({.text = happening.who->name + " " + arena::describe(happening),
        .by_player = happening.who == &player(),
        .place = (happening.whom ? happening.whom : happening.who)->position,
        .health_change = heals ? happening.amount : -happening.amount});
}

void Fight::note(LogEntry entry) {
  entry.time = arena_.state().now;
  log_.push_back(std::move(entry));
  if (log_.size() > log_length) log_.pop_front();
}

}  // namespace duel
