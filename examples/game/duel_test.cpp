// Plays the game through SDL's keyboard events, with no display.
//
//   duel_test FOLDER [ZOOM]
//
// It edits a copy of the scripts in FOLDER, leaves a picture of the fight there, and prints the world's final hash.
#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iterator>
#include <stdexcept>

#include "app.h"
#include "panel.h"
#include "player.ruse.h"

namespace duel {
namespace {

namespace fs = std::filesystem;

void expect(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("expected that " + what);
}

void set_key(SDL_Scancode key, bool down) {
  SDL_Event event{};
  event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.keysym.scancode = key;
  SDL_PushEvent(&event);
}

void tap(SDL_Scancode key) {
  set_key(key, true);
  set_key(key, false);
}

class Tester {
 public:
  Tester(const fs::path& folder, int zoom)
      : folder_(folder), app_(value_of(Program::load(player_load)), folder.string(), 1, zoom) {}

  void keys_move_and_use_items() {
    const Point start = fight().player().position;
    set_key(SDL_SCANCODE_D, true);
    play_until("the player walks right", [&] { return fight().player().position.x > start.x + 3; });
    set_key(SDL_SCANCODE_D, false);
    tap(SDL_SCANCODE_E);
    play_until("the firebomb makes the boss dodge", [&] { return boss_is("Dodge"); });
  }

  void both_sides_land_blows() {
    play_until("the boss hits and is hit in a combo, with steps queued", [&] {
      attack();
      return fight().boss().hits > 1 && fight().player().hits > 2 && is_winding_up() && shows(StackLine::Kind::queued);
    });
    app_.draw();
    app_.canvas().save_bitmap((folder_ / "fight.bmp").string());
  }

  void pausing_stops_time() {
    const ruse_time before = ruse_world_now(fight().world());
    tap(SDL_SCANCODE_P);
    frame();
    expect(ruse_world_now(fight().world()) == before, "no time passes in a pause");
    tap(SDL_SCANCODE_P);
  }

  void the_fight_ends() {
    play_until("someone wins", [&] {
      attack();
      return fight().arena().is_decided();
    });
    app_.draw();
    std::printf("%016" PRIx64 "\n", ruse_world_hash(fight().world()));
    stand_still();
    tap(SDL_SCANCODE_R);
    frame();
    expect(fight().boss().health == fight().boss().full_health && fight().player().present, "R starts anew");
  }

  void a_combo_goes_on_with_new_code() {
    play_until("the boss opens a combo", [&] {
      walk(length(way_to_boss()) > 5 ? way_to_boss() : Point{});
      set_key(SDL_SCANCODE_K, length(way_to_boss()) <= 5);
      return boss_is("LightCombo") && is_winding_up();
    });
    const ruse_time swing = fight().boss().activity.started;
    const std::string whole = read_boss();
    write_boss("");
    frame();
    expect(app_.notice().empty(), "a file that an editor has only emptied is not loaded: " + app_.notice());
    write_boss(whole);

    edit_boss("blackboard {", "blackboard { oops");
    frame();
    app_.draw();
    expect(app_.notice().find("boss.ruse:") != std::string::npos, "a broken script is reported: " + app_.notice());

    edit_boss("blackboard { oops", "blackboard {");
    edit_boss("const overhead = 3002", "const overhead = 3004");
    edit_boss("const backhand = 3001", "const backhand = 3006");
    edit_boss("const slam = 3003", "const slam = 3006");
    frame();
    expect(app_.notice().ends_with(" 0 restarted"), "every frame is kept: " + app_.notice());
    expect(boss_is("LightCombo") && fight().boss().activity.started == swing, "the same swing goes on");
    play_until("the boss uses the new animation", [&] { return fight().boss().activity.subject == 3006; });
  }

  void escape_quits() {
    set_key(SDL_SCANCODE_ESCAPE, true);
    expect(!app_.read_input(), "Escape quits");
  }

 private:
  const Fight& fight() const { return app_.fight(); }
  bool boss_is(const char* behaviour) const { return ruse_agent_is(fight().world(), fight().boss().entity, behaviour); }

  Point way_to_boss() const { return fight().boss().position - fight().player().position; }

  bool is_winding_up() const {
    const arena::Activity& activity = fight().boss().activity;
    const ruse_time hit = fight().arena().scene().animation(activity.subject).hit_from;
    return activity.kind == arena::Activity::Kind::animation && activity.played > hit * 2 / 3 && activity.played < hit;
  }

  bool shows(StackLine::Kind kind) const {
    const auto lines = stack_of_boss(fight());
    return std::any_of(lines.begin(), lines.end(), [&](const StackLine& line) { return line.kind == kind; });
  }

  void frame() {
    expect(app_.read_input(), "the game goes on");
    app_.update();
  }

  void play_until(const std::string& what, const std::function<bool()>& holds) {
    for (int ticks = 0; !holds(); ++ticks) {
      expect(ticks < 120 * ticks_per_second, what);
      frame();
    }
  }

  void walk(Point way) {
    set_key(SDL_SCANCODE_A, way.x < -0.5f);
    set_key(SDL_SCANCODE_D, way.x > 0.5f);
    set_key(SDL_SCANCODE_W, way.y < -0.5f);
    set_key(SDL_SCANCODE_S, way.y > 0.5f);
  }

  void stand_still() { walk({}); }

  void attack() {
    const Point way = way_to_boss();
    if (length(way) > 2.2f) return walk(way);
    stand_still();
    tap(SDL_SCANCODE_J);
  }

  std::string read_boss() const {
    std::ifstream file(folder_ / "boss.ruse");
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void write_boss(const std::string& text) const {
    const fs::path path = folder_ / "boss.ruse";
    const auto saved = fs::last_write_time(path);
    std::ofstream(path) << text;
    fs::last_write_time(path, saved + std::chrono::seconds(1));  // later, however coarse the file system's clock
  }

  void edit_boss(const std::string& from, const std::string& to) const {
    std::string text = read_boss();
    expect(text.find(from) != std::string::npos, "boss.ruse has `" + from + "`");
    write_boss(text.replace(text.find(from), from.size(), to));
  }

  fs::path folder_;
  App app_;
};

void test(const fs::path& folder, int zoom) {
  fs::create_directories(folder / "scenes");
  for (const char* file : {"boss.ruse", "player.ruse", "scenes/boss.json"})
    fs::copy_file(fs::path(DUEL_EXAMPLES) / file, folder / file, fs::copy_options::overwrite_existing);
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  Tester tester(folder, zoom);
  tester.keys_move_and_use_items();
  tester.both_sides_land_blows();
  tester.pausing_stops_time();
  tester.the_fight_ends();
  tester.a_combo_goes_on_with_new_code();
  tester.escape_quits();
}

}  // namespace
}  // namespace duel

int main(int count, char** arguments) {
  try {
    if (count < 2) throw std::runtime_error("usage: duel_test FOLDER [ZOOM]");
    duel::test(arguments[1], count > 2 ? std::stoi(arguments[2]) : 1);
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "duel_test: %s\n", failure.what());
    return 1;
  }
}
