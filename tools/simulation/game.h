// What the tools need of a game, such as the arena.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ruse.h"

namespace ruse::tools {

// Its functions may throw a Failure, but the callbacks that it gives the runtime may not.
class Game {
 public:
  virtual ~Game() = default;

  // Adds its bindings and hooks, before the world is made. They must live as long as the game.
  virtual void prepare(const ruse_program* /*program*/, ruse_world_def& /*def*/) {}
  // Spawns what is there at the start.
  virtual void populate(ruse_world* /*world*/) {}
  // One tick of the game, which calls ruse_world_tick once and gives its status.
  virtual ruse_status tick(ruse_world* world, ruse_time now) { return ruse_world_tick(world, now); }
  // The world has another program, so its types, keys and events have other numbers; or it is another world.
  virtual void reloaded(ruse_world* /*world*/) {}

  // Puts fresh agents in the place of those that have nothing left to run, and gives them.
  virtual std::vector<ruse_entity> respawn_stopped(ruse_world* /*world*/) { return {}; }

  // Empty if the entity has no name of its own.
  virtual std::string name_of(ruse_entity /*entity*/) const { return {}; }
  // The reverse. RUSE_NO_ENTITY if nothing has the name.
  virtual ruse_entity find_named(std::string_view /*name*/) const { return RUSE_NO_ENTITY; }

  // For the timeline: what has happened since the last call, such as "hits Knight for 12".
  struct News {
    ruse_entity subject = RUSE_NO_ENTITY;
    std::string text;
    bool is_late = false;  // it happened within the world's tick, and is told when that is over
  };
  virtual std::vector<News> take_news() { return {}; }
  // All of the latest tick's, taken or not.
  virtual std::span<const News> peek_news() const { return {}; }

  virtual bool is_over() const { return false; }
  // How the run stands, in a sentence; may be empty.
  virtual std::string result_text() const { return {}; }

  // The game's own state, for saves and rewinding. It is loaded after the world has been.
  virtual std::string save() const { return {}; }
  virtual void load(ruse_world* /*world*/, std::string_view /*save*/) {}
};

struct SceneFile;

// What to play: a script, and a fresh game for each run.
struct Scene {
  std::vector<std::string> files;  // its own, if it has one, and then those that it includes
  std::string script;
  std::optional<ruse_time> duration;
  std::function<std::unique_ptr<Game>()> make_game;
  std::set<std::string> words;             // all that it may name in the script, and more
  std::shared_ptr<const SceneFile> arena;  // null outside the arena
};

}  // namespace ruse::tools
