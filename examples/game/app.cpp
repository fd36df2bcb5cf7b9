#include "app.h"

#include <sstream>
#include <stdexcept>
#include <utility>

#include "field.h"
#include "panel.h"

namespace duel {

App::App(Program program, const std::string& examples, uint64_t seed, int zoom)
    : canvas_(zoom),
      scene_(read_scene(examples + "/scenes/boss.json")),
      reloader_(examples + "/player.ruse"),
      seed_(seed),
      fight_(std::make_unique<Fight>(std::move(program), scene_, seed)),
      script_(examples + "/player.ruse") {}

void App::allow_debugger(std::function<void(ruse_world*)> record_source) {
  record_source_ = std::move(record_source);
  start_link();
}

void App::start_link() {
  ruse_link_def def = ruse_link_def_default();
  def.name = "duel";
  def.script = script_.c_str();
  def.user = this;
  def.on_attach = [](void* user, ruse_world* world) {
    const App& app = *static_cast<App*>(user);
    app.record_source_(world);
    for (const arena::Body& body : app.fight().arena().state().bodies)
      ruse_recording_add_name(world, body.entity, body.name.c_str());
  };
  def.on_reload = [](void* user, const void* bytecode, size_t size) -> const char* {
    App& app = *static_cast<App*>(user);
    if (!app.take_code([&] { return value_of(Program::load(bytecode, size)); })) return app.notice_.c_str();
    app.record_source_ = [](ruse_world*) {};  // the link has the source of this code
    return nullptr;
  };
  ruse_link* link = nullptr;
  if (ruse_error error; ruse_link_start(fight_->world(), &def, &link, &error) != RUSE_OK)
    throw std::runtime_error(error.message);
  link_.reset(link);
}

bool App::read_input() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_KEYUP) held_.erase(event.key.keysym.scancode);
    if (event.type == SDL_KEYDOWN && held_.insert(event.key.keysym.scancode).second) press(event.key.keysym.scancode);
  }
  return !held_.contains(SDL_SCANCODE_ESCAPE);
}

void App::press(SDL_Scancode key) {
  switch (key) {
    case SDL_SCANCODE_J: return fight_->press("PressedCut");
    case SDL_SCANCODE_SPACE: return fight_->press("PressedRoll");
    case SDL_SCANCODE_Q: return fight_->press("PressedDrink");
    case SDL_SCANCODE_E: return fight_->press("PressedThrow");
    case SDL_SCANCODE_R: return restart();
    case SDL_SCANCODE_P: paused_ = !paused_; return;
    default: return;
  }
}

void App::update() {
  if (reloader_.has_changed()) reload();
  if (notice_ticks_ > 0 && !reload_failed_) --notice_ticks_;
  at_breakpoint_ = !ruse_link_update(link_.get());
  if (paused_ || at_breakpoint_) return;
  const auto axis = [](bool less, bool more) { return static_cast<float>(more) - static_cast<float>(less); };
  const Point stick{axis(holds(SDL_SCANCODE_A, SDL_SCANCODE_LEFT), holds(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT)),
                    axis(holds(SDL_SCANCODE_W, SDL_SCANCODE_UP), holds(SDL_SCANCODE_S, SDL_SCANCODE_DOWN))};
  fight_->hold(stick, holds(SDL_SCANCODE_K, SDL_SCANCODE_LSHIFT));
  fight_->tick();
}

// After a reload the scene may no longer fit the program, and then the old fight goes on.
void App::restart() {
  try {
    auto fresh = std::make_unique<Fight>(fight_->program(), scene_, ++seed_);
    // A link belongs to one world, and must go first.
    const bool had_link = std::exchange(link_, {nullptr, ruse_link_stop}) != nullptr;
    fight_ = std::move(fresh);
    if (had_link) start_link();
  } catch (const std::runtime_error& error) {
    notice_ = error.what();
    notice_ticks_ = 3 * ticks_per_second;
  }
}

void App::reload() {
  if (!take_code([&] { return reloader_.compile(); })) return;
  record_source_ = [source = reloader_.latest()](ruse_world* world) {
    ruse_compilation_record_source(source.get(), world);
  };
  record_source_(fight_->world());
}

// A script that does not compile changes nothing.
bool App::take_code(const std::function<Program()>& make_program) {
  notice_ticks_ = 3 * ticks_per_second;
  try {
    notice_ = fight_->reload(make_program());
    reload_failed_ = false;
  } catch (const std::runtime_error& error) {
    notice_ = error.what();
    reload_failed_ = true;
  }
  return !reload_failed_;
}

void App::draw() {
  canvas_.clear();
  draw_field(canvas_, *fight_);
  draw_panel(canvas_, *fight_);
  canvas_.text({24, 680}, "WASD move   J cut   K guard   Space roll   Q flask   E firebomb   P pause   R restart",
               palette::faint, 14);
  const char* hint = paused_ ? "Paused" : "Save boss.ruse, and it fights on with the new code";
  canvas_.text({840, 680}, at_breakpoint_ ? "At a breakpoint" : hint, palette::mind, 13);
  if (notice_ticks_ > 0) draw_notice();
}

void App::draw_notice() {
  constexpr int most_lines = 8;
  std::istringstream lines(notice_);
  std::string line;
  for (int row = 0; row < most_lines && std::getline(lines, line); ++row) {
    const float y = 84 + 22.0f * row;
    canvas_.box({24, y, reload_failed_ ? 1232.0f : 792.0f, 22}, faded(palette::night, 0.92f));
    canvas_.text({32, y + 3}, line, reload_failed_ ? palette::fire : palette::life, 13);
  }
}

}  // namespace duel
