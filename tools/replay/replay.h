// Plays a recording without its game.
//
//   Replay replay(bytes, {&observer}, {.tracing = lower::Tracing::explain});
//   while (replay.step()) { ... replay.simulation(), replay.sources(), replay.stage() ... }
//   replay.ending()
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/program.h"
#include "tools/replay/stage.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct Rebuilt;
class Tape;

struct ReplayOptions {
  // With this, each program is compiled again from its recorded source, with these trace hooks. One that was recorded
  // without its source runs as it was recorded: see `is_recompiled`.
  std::optional<lower::Tracing> tracing;
  driver::Engine engine = driver::Engine::vm;  // native code needs the source
  // A file to compile, with these options, in the place of the first program. It may differ in all but its layout.
  std::optional<std::string> source;
  driver::Options compiler;
  // Likewise, but for each program that was recorded without its source.
  std::optional<std::string> missing_source;
  // Keeps what is compiled, by program, for the next replay of the same recording with the same options.
  std::shared_ptr<std::deque<Rebuilt>> programs;
  // Hears each of the game's notes in its place among what the game did. It must not throw.
  std::function<void(std::string_view tag, std::string_view bytes)> on_note;
};

class Replay {
 public:
  enum class Ending : uint8_t { none, complete, cut_short, differs, damaged };

  // Throws a Failure if the bytes are no recording. The observers must outlive it. They hear all that they would in a
  // live run, with `after_reload` for each reload and `after_load` where the game loaded a save or rolled back.
  Replay(std::string bytes, std::vector<Observer*> observers, const ReplayOptions& options = {});
  // Of a tape that can be played. While it is not closed, `step` may give false and leave the ending `none`.
  Replay(std::shared_ptr<const Tape> tape, std::vector<Observer*> observers, const ReplayOptions& options);
  ~Replay();
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // Plays the next tick, and all that the game did before it. False if there is none, or if it differs.
  bool step();
  uint64_t steps_played() const;
  uint64_t step_count() const;  // of the whole recording
  bool may_grow() const;        // its game is still running
  Ending ending() const;
  // For `differs` and `damaged`: a sentence that names the tick.
  const std::string& problem() const;

  // A place to come back to: the start, or where `step` has just given true. The programs must be shared and
  // recompiled.
  struct Place;
  std::shared_ptr<const Place> place() const;
  // It may be of another replay of the same tape with the same `programs`. The observers hear nothing of it.
  void go_to(const Place& place);

  // For inspection, the tables, `name_of` and the game's news. Only `step` may change its world.
  Simulation& simulation();

  // The next three are about the program that is running. Programs count from 0, and each reload brings another.
  uint32_t program_number() const;
  const syntax::Sources& sources() const;  // the main file is number 0; there may be none
  bool is_recompiled() const;

  // As of the latest tick, or of the one that is being played. Null if the game was not the arena.
  const Stage* stage() const;

 private:
  class Player;
  std::unique_ptr<Player> player_;
};

}  // namespace ruse::tools
