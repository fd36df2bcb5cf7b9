// The game: keys in, ticks, hot reload, and pictures out.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "canvas.h"
#include "fight.h"
#include "reloader.h"
#include "ruse/link.h"

namespace duel {

// Its functions throw std::runtime_error.
class App {
 public:
  // `program` is the one that was built in. `examples` is the folder with its source and its scene.
  App(Program program, const std::string& examples, uint64_t seed, int zoom = 1);

  // Lets Ruse's tools attach. `record_source` adds the source of the program that was built in to a recording.
  void allow_debugger(std::function<void(ruse_world*)> record_source);
  bool has_debugger() const { return ruse_link_is_attached(link_.get()); }

  // False once the player has quit.
  bool read_input();
  // Reloads the scripts if one was saved, and ticks unless the game is paused.
  void update();
  void draw();

  Canvas& canvas() { return canvas_; }
  const Fight& fight() const { return *fight_; }
  // The result of the latest reload.
  const std::string& notice() const { return notice_; }

 private:
  void press(SDL_Scancode key);
  bool holds(SDL_Scancode key, SDL_Scancode other) const { return held_.contains(key) || held_.contains(other); }
  void restart();
  void reload();
  bool take_code(const std::function<Program()>& make_program);
  void start_link();
  void draw_notice();

  Canvas canvas_;
  arena::Scene scene_;
  Reloader reloader_;
  uint64_t seed_;
  std::unique_ptr<Fight> fight_;
  std::string script_;
  std::function<void(ruse_world*)> record_source_;  // of the program that is running
  std::unique_ptr<ruse_link, void (*)(ruse_link*)> link_{nullptr, ruse_link_stop};
  bool at_breakpoint_ = false;
  std::set<SDL_Scancode> held_;
  bool paused_ = false;
  std::string notice_;
  bool reload_failed_ = false;
  int notice_ticks_ = 0;
};

}  // namespace duel
