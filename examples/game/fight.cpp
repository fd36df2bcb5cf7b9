#include "fight.h"

#include <stdexcept>
#include <utility>

namespace duel {
namespace {

constexpr size_t log_length = 16;

}  // namespace

arena::Scene read_scene(const std::string& path) {
  std::vector<arena::Problem> problems;
  std::vector<std::string> files;
  auto scene = arena::load_scene(path, problems, files);
  if (!scene) {
    const arena::Problem& first = problems.front();
    throw std::runtime_error(files[first.place.file] + ": " + first.message + " (`ruse run --arena` shows where)");
  }
  if (scene->characters.size() < 2) throw std::runtime_error(path + ": the game needs two agents, a boss and a player");

  arena::Character& player = scene->characters[1];
  player.name = "player";
  player.type.name = "Player";
  player.settings = {{.kind = arena::Json::Kind::text, .text = scene->characters[0].name, .key = "target"}};
  return std::move(*scene);
}

Fight::Fight(Program program, arena::Scene scene, uint64_t seed) : arena_(std::move(scene)) {
  ruse::WorldDef def;
  def.settings.seed = seed;
  for (const ruse_binding& binding : arena_.bindings()) def.bind(binding);
  def.hooks.on_fault = [this](const ruse_fault& fault) {
    note({.text = "line " + std::to_string(fault.position.line) + ": " + fault.message});
  };
  def.hooks.on_change = [this](const ruse_change& change) {
    if (change.subject == RUSE_SUBJECT_FRAME) ++(change.kind == RUSE_CHANGE_KEPT ? frames_kept_ : frames_restarted_);
  };
  world_ = value_of(ruse::World::create(std::move(program), def));

  std::vector<arena::Problem> problems;
  if (!arena_.populate(world(), problems)) throw std::runtime_error(problems.front().message);
  arena_.listen([this](const arena::Happening& happening) { hear(happening); });
}

// A game with many agents would look each name up once, and again after a reload.
void Fight::hold(arena::Point stick, bool guarding) {
  const ruse::Agent agent = world_.agent(player().entity);
  agent.set("stick", ruse_vec3{stick.x, stick.y, 0});
  agent.set("guarding", guarding);
}

void Fight::press(const char* event) { world_.agent(player().entity).post(event); }

void Fight::tick() {
  const ruse_time now = static_cast<ruse_time>(ruse_world_tick_count(world())) * RUSE_SECOND / ticks_per_second;
  arena_.step(now);
  world_.tick(now);
}

std::string Fight::reload(Program program) {
  frames_kept_ = frames_restarted_ = 0;
  if (const ruse::Status status = world_.reload(std::move(program)); !status)
    throw std::runtime_error(status.message());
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
