// The game's rules: a Ruse world in the arena. It knows nothing of SDL.
#pragma once

#include <deque>
#include <memory>
#include <string>

#include "ruse.h"
#include "ruse/arena.h"

namespace duel {

namespace arena = ruse::arena;

struct Release {
  void operator()(ruse_program* program) const { ruse_program_destroy(program); }
  void operator()(ruse_world* world) const { ruse_world_destroy(world); }
};
using Program = std::unique_ptr<ruse_program, Release>;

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
  Fight(const ruse_program* program, arena::Scene scene, uint64_t seed);

  void hold(arena::Point stick, bool guarding);
  void press(const char* event);
  void tick();
  // Puts new code under the running agents, and says what became of their frames. Throws if it is refused.
  std::string reload(const ruse_program* program);

  ruse_world* world() const { return world_.get(); }
  const arena::Arena& arena() const { return arena_; }
  const arena::Body& boss() const { return arena_.state().bodies[0]; }
  const arena::Body& player() const { return arena_.state().bodies[1]; }
  // The latest entries, oldest first.
  const std::deque<LogEntry>& log() const { return log_; }

 private:
  void hear(const arena::Happening& happening);
  void note(LogEntry entry);

  arena::Arena arena_;
  std::unique_ptr<ruse_world, Release> world_;
  std::deque<LogEntry> log_;
  int frames_kept_ = 0;
  int frames_restarted_ = 0;
};

}  // namespace duel
