#include "tools/replay/recorder.h"

#include <utility>

#include "tools/replay/notes.h"
#include "tools/simulation/arena_game.h"

namespace ruse::tools {
namespace {

Stage stage_of(const arena::Arena& arena) {
  const arena::Scene& scene = arena.scene();
  Stage stage{scene.width, scene.height, scene.walls, scene.teams};
  for (const arena::Body& body : arena.state().bodies) {
    stage.figures.push_back({.name = body.name,
                             .kind = body.is_character() ? "" : scene.things[body.thing].kind,
                             .entity = body.entity,
                             .team = body.team,
                             .present = body.present && !body.is_bodiless,
                             .hidden = body.inside != arena::nothing,
                             .radius = body.radius,
                             .full_health = body.full_health,
                             .position = body.position,
                             .facing = body.facing,
                             .health = body.health});
  }
  return stage;
}

void add_note(Simulation& simulation, const Note& note) {
  simulation.require(
      ruse_recording_add_note(simulation.world(), note.tag.c_str(), note.bytes.data(), note.bytes.size()));
}

}  // namespace

void Recorder::on_start(Simulation& simulation) {
  const auto write = [](void* user, const void* bytes, size_t size) {
    return static_cast<Recorder*>(user)->sink_({static_cast<const char*>(bytes), size});
  };
  ruse_recording_def def = ruse_recording_def_default();
  def.write = write;
  def.user = this;
  simulation.require(ruse_recording_start(simulation.world(), &def));
  after_reload(simulation);
  stage_.reset();
  note_stage(simulation);
}

void Recorder::after_tick(Simulation& simulation) {
  note_stage(simulation);
  for (const Game::News& news : simulation.game().peek_news()) add_note(simulation, note_of(news));
}

void Recorder::after_reload(Simulation& simulation) {
  for (uint32_t file = 0; file < sources_.count(); ++file) {
    // A file goes by its name in the image, which says nothing of the machine that it lies on.
    const std::string_view text = sources_.contents(file);
    simulation.require(
        ruse_recording_add_source(simulation.world(), sources_.name(file).c_str(), text.data(), text.size()));
  }
}

bool Recorder::finish(Simulation& simulation) {
  if (std::string result = simulation.game().result_text(); !result.empty())
    add_note(simulation, note_of_result(std::move(result)));
  return ruse_recording_stop(simulation.world()) == RUSE_OK;
}

void Recorder::note_stage(Simulation& simulation) {
  const auto* game = dynamic_cast<const ArenaGame*>(&simulation.game());
  if (game == nullptr) return;
  if (std::exchange(scene_changes_, game->scene_changes()) != game->scene_changes()) stage_.reset();
  Stage stage = stage_of(game->arena());
  for (size_t index = 0; index < stage.figures.size(); ++index) {
    const Figure& figure = stage.figures[index];
    if (stage_ && index < stage_->figures.size() && stage_->figures[index].entity == figure.entity) continue;
    simulation.require(ruse_recording_add_name(simulation.world(), figure.entity, figure.name.c_str()));
  }
  for (const Note& note : notes_of(stage_ ? &*stage_ : nullptr, stage)) add_note(simulation, note);
  stage_ = std::move(stage);
}

}  // namespace ruse::tools
