// A game that can play any program: it learns the keys, events and externs by reflection, and uses them at random.
// All that it does follows from its seed, the tick and names, so that two builds of one script meet the same game.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ruse.h"
#include "tests/fuzz/game/dice.h"
#include "tests/fuzz/game/laws.h"

namespace ruse::fuzz {

// All but the seed, `scales_time` and `shows_source` must leave the trace as it is.
struct Setup {
  uint64_t seed = 1;
  bool no_sleep = false;
  uint32_t jobs = 1;
  ruse_time first_tick = 0;
  ruse_allocator allocator{};
  bool scales_time = false;  // and restarts agents that have stopped
  bool shows_source = true;  // the trace has lines and stacks, which depend on how the script is written
};

class Game {
 public:
  Game(const ruse_program* program, const Setup& setup);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  // Null if the world was refused, and then nothing else may be called.
  [[nodiscard]] ruse_world* world() const { return world_.get(); }

  void populate();
  // Acts on the world, and then ticks it.
  void play_tick();
  void reload(const ruse_program* program);
  // Destroys every entity.
  void finish();

  // Does one of the things that no agent may notice: a save and a load, a rollback, or a reload of the same program.
  void shake();
  // Reloads a program that means the same, and then the one that it had.
  void reload_and_back(const ruse_program* other, const ruse_program* own);
  bool load(std::span<const uint8_t> save);
  bool load_agent(std::span<const uint8_t> save);

  // Has the frames' trace points checked against inspection. The program must have them.
  void follow_frames();

  // All that the game has seen, tick by tick and agent by agent.
  [[nodiscard]] const std::string& trace() const { return state_.trace; }
  [[nodiscard]] Laws& laws() { return state_.laws; }
  [[nodiscard]] uint64_t frames_started() const { return frames_started_; }

 private:
  friend struct Callbacks;
  static constexpr uint32_t most_entities = 8;

  struct Extern {
    Game* game;
    std::string name;
  };

  // What a rollback takes back.
  struct State {
    uint64_t tick = 0;
    ruse_time elapsed = 0;
    std::vector<ruse_entity> entities;
    std::map<ruse_entity, std::string> heard;
    std::string trace;
    Laws laws;
    std::map<Laws::Action, std::vector<uint8_t>> results;  // that running actions have yet to give
    std::map<std::pair<std::string, std::string>, std::vector<uint8_t>> senses;  // by agent type and sense
  };

  [[nodiscard]] const ruse_program* program() const { return ruse_world_program(world()); }
  [[nodiscard]] Dice dice() const { return Dice(setup_.seed).of(state_.tick); }
  void note(ruse_entity agent, std::string_view what, std::string_view detail = {});
  void expect_ok(ruse_status status, std::string_view call);

  void bind_externs(const ruse_program* program);
  void create_world(const ruse_program* program);
  void bind_senses();

  void spawn(Dice dice);
  void manage(ruse_entity agent, Dice dice);
  void write_keys(ruse_entity agent, Dice dice);
  void write_world_senses(Dice dice);
  void finish_actions(Dice dice);
  void post_events(ruse_entity agent, Dice dice);
  void advance_clock();
  void observe();
  void observe(ruse_entity agent, bool closely);

  Setup setup_;
  State state_;
  std::deque<Extern> externs_;
  std::vector<ruse_binding> bindings_;
  std::set<Laws::Action> picked_up_;
  bool follows_frames_ = false;
  uint64_t frames_started_ = 0;
  std::unique_ptr<ruse_world, decltype(&ruse_world_destroy)> world_{nullptr, ruse_world_destroy};
};

}  // namespace ruse::fuzz
