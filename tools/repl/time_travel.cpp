// The directives that save, restore and rewind.
#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/files.h"
#include "tools/common/text.h"
#include "tools/repl/repl.h"

namespace ruse::tools {
namespace {

// The arena's own state lies beside a save, which stays one that any game can load.
std::string arena_path_for(const std::string& save_path) { return save_path + ".arena"; }

std::set<std::string> words_in_type_names(const Simulation& simulation) {
  std::set<std::string> words;
  for (const ruse_entity agent : simulation.agents()) {
    ruse_agent_info about;
    if (ruse_agent_describe(simulation.world(), agent, &about))
      add_words(text_of(simulation.tables(), simulation.tables().agents[about.type].name), words);
  }
  return words;
}

}  // namespace

Repl::Saved Repl::current_state() { return {simulation_->save(), simulation_->game().save()}; }

void Repl::save(const std::string& path) {
  if (path.ends_with(".ruse"))
    throw Failure("a save holds the world, not source; give it a name that does not end in .ruse");
  if (scene_) protect_inputs(path, scene_->files);
  Saved state = current_state();
  if (path.empty()) {
    saved_ = std::move(state);
  } else {
    write_or_fail(path, state.world);
    if (scene_) write_or_fail(arena_path_for(path), state.game);
  }
  Console::out.line("saved at " + format_time(ruse_world_now(simulation_->world())));
}

void Repl::restore(const std::string& path) {
  if (path.empty() && !saved_) throw Failure("nothing has been saved here; use `:save` first, or name a file");
  const Saved state =
      path.empty() ? *saved_ : Saved{read_or_fail(path), scene_ ? read_or_fail(arena_path_for(path)) : ""};
  // A file may hold agents of any type.
  if (!path.empty() && !draft_.is_whole) adopt(workspace_.with_modules_for(std::nullopt));
  const Saved before = current_state();
  simulation_->load(state.world);
  try {
    simulation_->game().load(simulation_->world(), state.game);
  } catch (const Failure&) {
    simulation_->load(before.world);
    simulation_->game().load(simulation_->world(), before.game);
    throw;
  }
  workspace_.keep_modules_for(words_in_type_names(*simulation_));
  past_.forget();
  after_time_travel();
}

void Repl::rewind(const std::string& time) {
  if (time.empty()) {
    past_.undo_advance(*simulation_);
  } else if (const std::optional<ruse_time> length = parse_time(time); length && *length >= 0) {
    past_.rewind(*simulation_, simulation_->ticks_in(*length));
  } else {
    throw Failure("write a length of time, as in `:rewind 2s`");
  }
  after_time_travel();
}

void Repl::after_time_travel() {
  // The handle of an entity that has not been spawned yet would come to mean the next one that is.
  std::erase_if(variables_, [&](const auto& entry) {
    return !std::ranges::all_of(entry.second.value.entities(),
                                [&](ruse_entity entity) { return ruse_entity_alive(simulation_->world(), entity); });
  });
  timeline_.restart(*simulation_);
  history_.after_load(*simulation_);
  Console::out.line("back at " + format_time(ruse_world_now(simulation_->world())));
  changes_.forget(RUSE_CHANGE_KEPT);
  report_changes();
  name_agents();
}

}  // namespace ruse::tools
