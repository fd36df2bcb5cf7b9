// A small deterministic 2D game that implements the externs of the standard library, on the public API alone.
//
//   Arena arena(*parse_scene(text, problems));
//   const auto bindings = arena.bindings();   // for ruse_world_def, as is arena.hooks()
//   arena.populate(world, problems);
//
//   each frame:
//     arena.step(now);
//     ruse_world_tick(world, now);
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ruse.h"
#include "ruse/arena/scene.h"
#include "ruse/arena/state.h"

namespace ruse::arena {

// Something that a spectator would notice. The pointers are valid only while the listener runs.
struct Happening {
  enum class Kind {
    hit,
    blocked,
    missed,
    healed,
    affected,
    used,
    hid,
    said,
    fell,
    unknown,
    spawned,
    destroyed,
    deflected,
    evaded,
    staggered
  };

  Kind kind{};
  const Body* who = nullptr;
  const Body* whom = nullptr;  // may be null
  std::string what;            // the move, item, effect or line; for `unknown`, what the scene does not describe
  float amount = 0;            // of health
};

// What `who` did, without its name: "hits knight with slash for 18, leaving 82".
std::string describe(const Happening& happening);

struct Game;

class Arena {
 public:
  explicit Arena(Scene scene);
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Every extern of the standard library. They point to this arena, which must outlive the world.
  std::vector<ruse_binding> bindings();

  // For a script's `spawn` and `destroy`. A game that has hooks of its own calls the next two from those instead.
  ruse_hooks hooks();
  // Gives the agent a body. False if the arena is full.
  bool on_script_spawn(const ruse_script_spawn& spawn);
  void on_script_destroy(ruse_entity entity, ruse_entity destroyer);

  // Starts the scene in a world that has the bindings. If the scene does not fit the world's program, it adds to
  // `problems`, leaves nothing spawned, and returns false.
  bool populate(ruse_world* world, std::vector<Problem>& problems);
  // Destroys all that is in the world, and has the next `populate` start another scene. The bindings stay valid.
  void change_scene(Scene scene);
  // Call this after a reload, and after moving the entities to another world by a save.
  void attach(ruse_world* world);

  // Moves the bodies on to `now`, lands blows, writes senses and posts events. Call it before each tick. An entity
  // that someone else spawned gets a body near the middle, and one that they destroyed loses its body.
  void step(ruse_time now);

  // Whether at most one team is left standing, of two or more. An agent without a body keeps its team standing for as
  // long as it runs something, since it may yet spawn.
  bool is_decided() const;
  // That team, as an index into the scene's teams, or `no_team`.
  int winner() const;

  // The listener may be called from within a tick, so it must not throw.
  void listen(std::function<void(const Happening&)> listener);

  const Scene& scene() const;
  const State& state() const;
  const Body* body_of(ruse_entity entity) const;

  // Goes back to a copy of `state()`. Restore the world to the same moment.
  void restore(State state);
  // The state as versioned, checksummed bytes, to keep beside a save of the world.
  std::string save() const;
  // Bytes that are damaged or from another scene change nothing, and set `error`.
  bool load(std::string_view bytes, std::string& error);

 private:
  std::unique_ptr<Game> game_;
};

}  // namespace ruse::arena
