// Records a simulation, with its sources, its names and the arena's stage.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "compiler/syntax/source.h"
#include "tools/replay/stage.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

// It starts with the simulation, among whose observers it must come first, and which it must outlive.
class Recorder : public Observer {
 public:
  // Takes the next bytes of the recording, and must not throw. False means that they could not be written.
  using Sink = std::function<bool(std::string_view bytes)>;

  // `sources` must be those of the simulation's program at the start, and after each reload.
  Recorder(Sink sink, const syntax::Sources& sources) : sink_(std::move(sink)), sources_(sources) {}

  // To join a simulation that is under way, call this, and then add the recorder to its observers.
  void on_start(Simulation& simulation) override;
  void after_tick(Simulation& simulation) override;
  void after_reload(Simulation& simulation) override;
  // Marks the recording as complete. False if any of it could not be written.
  bool finish(Simulation& simulation);

 private:
  void note_stage(Simulation& simulation);

  Sink sink_;
  const syntax::Sources& sources_;
  std::optional<Stage> stage_;  // as last noted
  uint32_t scene_changes_ = 0;
};

}  // namespace ruse::tools
