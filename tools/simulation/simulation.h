// A world with a clock, a game to play in, and an audience. It uses the runtime as a game would.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/program.h"
#include "tools/simulation/game.h"
#include "vm/format/image.h"

namespace ruse::tools {

class Simulation;

// Hears what happens. Only the first four may throw, since the others are called from within the runtime.
class Observer {
 public:
  virtual ~Observer() = default;

  // The world has been made, and is still empty.
  virtual void on_start(Simulation& /*simulation*/) {}
  virtual void after_tick(Simulation& /*simulation*/) {}
  virtual void after_reload(Simulation& /*simulation*/) {}
  // In a replay: the game has loaded a save or rolled back, so the time and the stacks have jumped.
  virtual void after_load(Simulation& /*simulation*/) {}

  virtual void on_print(Simulation& /*simulation*/, ruse_entity /*agent*/, std::string_view /*text*/) {}
  virtual void on_fault(Simulation& /*simulation*/, const ruse_fault& /*fault*/) {}
  virtual void on_ended(Simulation& /*simulation*/, ruse_entity /*agent*/, const char* /*behaviour*/,
                        ruse_outcome /*outcome*/) {}
  virtual void on_change(Simulation& /*simulation*/, const ruse_change& /*change*/) {}

  // A script's `spawn` that the game has accepted, and its `destroy`, while the entity is still there.
  virtual void on_script_spawn(Simulation& /*simulation*/, const ruse_script_spawn& /*spawn*/) {}
  virtual void on_script_destroy(Simulation& /*simulation*/, ruse_entity /*entity*/, ruse_entity /*destroyer*/) {}
  // Just before the event is delivered.
  virtual void on_event(Simulation& /*simulation*/, ruse_entity /*agent*/, ruse_event /*event*/,
                        const uint8_t* /*fields*/) {}

  struct Trace {
    ruse_entity agent;
    uint32_t index;
    const vm::TraceInfo& info;
    int64_t argument;
    const uint8_t* values;
  };
  virtual void on_trace(Simulation& /*simulation*/, const Trace& /*trace*/) {}
};

// Whether any of its `run` lines is running, or is about to start.
bool has_stacks(ruse_world* world, ruse_entity agent);

inline constexpr uint32_t default_rate = 60;
inline constexpr uint32_t max_rate = 1'000'000;
// Beyond this, a script's `spawn` is refused: agents that spawn their own kind would soon take all the memory there is.
inline constexpr uint32_t max_spawned_entities = 20'000;

struct Settings {
  uint64_t seed = 1;
  uint32_t rate = default_rate;  // ticks a second
  bool no_sleep = false;
  uint32_t budget = ruse_world_def_default().budget;
};

// Its functions throw a Failure with the runtime's message.
class Simulation {
 public:
  // Without a game, stand-ins do all the work. The observers must outlive it.
  Simulation(driver::Program program, const Settings& settings, std::vector<Observer*> observers,
             std::unique_ptr<Game> game = nullptr);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // `move_to` changes it.
  ruse_world*& world() { return world_; }
  const ruse_world* world() const { return world_; }
  const ruse_program* program() const { return program_.get(); }
  const vm::Tables<vm::View>& tables() const;
  const driver::Program& shared_program() const { return program_; }
  Game& game() { return *game_; }
  const Settings& settings() const { return settings_; }

  // Tick k happens at k / rate seconds.
  ruse_time next_tick_time() const;
  uint64_t ticks_in(ruse_time duration) const;
  void tick();

  void reload(driver::Program program);
  std::string save();
  void load(std::string_view save);
  // Saves the world, and goes on in a fresh one. Observers hear nothing of it.
  void move_to(driver::Program program);

  void add_observer(Observer& observer) { observers_.push_back(&observer); }
  void remove_observer(Observer& observer) { std::erase(observers_, &observer); }
  // While it is muted, observers hear nothing but reloads.
  void set_muted(bool muted) { is_muted_ = muted; }

  ruse_entity spawn(ruse_agent_type type, int32_t team);
  // Empty if the entity is no agent.
  std::string type_name_of(ruse_entity entity) const;
  // "Boss", or "Wolf 2" where there are several.
  std::string name_of(ruse_entity entity) const;
  std::vector<ruse_entity> agents() const;
  // Turns a refusal by the runtime into a Failure.
  void require(ruse_status status) const;

 private:
  friend struct Hooks;
  friend class Replay;

  // A replay makes its own world, with `hooks()`, and calls `follow` whenever that may have another program.
  Simulation(std::vector<Observer*> observers, std::unique_ptr<Game> game);
  ruse_hooks hooks();
  void follow(ruse_world* world);

  std::span<Observer* const> audience() const { return {observers_.data(), is_muted_ ? 0 : observers_.size()}; }
  ruse_world* make_world(const ruse_program* program);

  driver::Program program_;
  Settings settings_;
  std::vector<Observer*> observers_;
  std::unique_ptr<Game> game_;
  ruse_hooks game_hooks_{};
  ruse_world* world_ = nullptr;
  bool owns_world_ = true;
  bool is_loading_ = false;
  bool is_muted_ = false;
};

}  // namespace ruse::tools
