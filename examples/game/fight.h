// The game's rules: a Ruse world in the arena. It knows nothing of SDL.
#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <utility>

#include "ruse.hpp"
#include "ruse/arena.h"

namespace duel {

namespace arena = ruse::arena;

using ruse::Program;

// This game has no better answer to an error than to show it.
template <class T>
T value_of(ruse::Result<T> result) {
  if (!result) throw std::runtime_error(result.message());
  return *std::move(result);
}

inline constexpr int ticks_per_second = 60;

// The scene's second agent is the player. Throws std::runtime_error.
arena::Scene read_scene(const std::string& path);

struct LogEntry {
  ruse_time time = 0;
  std::string text;
  bool by_player = false;
  arena::Point place;       // where health changed
  float health_change = 0;  // may be 0
};

class Fight {
 public:
  // Throws std::runtime_error if the scene does not fit the program.
  Fight(Program program, arena::Scene scene, uint64_t seed);

  void hold(arena::Point stick, bool guarding);
  void press(const char* event);
  void tick();
  // Puts new code under the running agents, and says what became of their frames. Throws if it is refused.
  std::string reload(Program program);

  ruse_world* world() const { return world_.handle(); }
  const Program& program() const { return world_.program(); }
  const arena::Arena& arena() const { return arena_; }
  const arena::Body& boss() const { return arena_.state().bodies[0]; }
  const arena::Body& player() const { return arena_.state().bodies[1]; }
  // The latest entries, oldest first.
  const std::deque<LogEntry>& log() const { return log_; }

 private:
  void hear(const arena::Happening& happening);
  void note(LogEntry entry);

  arena::Arena arena_;
  ruse::World world_;
  std::deque<LogEntry> log_;
  int frames_kept_ = 0;
  int frames_restarted_ = 0;
};

}  // namespace duel
