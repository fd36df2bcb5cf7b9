#include "tools/testing/runner.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/simulation/arena_game.h"
#include "tools/testing/tester.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// What each run of one test starts from.
struct Setup {
  Settings settings;
  std::function<std::unique_ptr<Game>()> make_game = [] { return std::make_unique<Game>(); };
};

const vm::SceneInfo* scene_of(const Tables& tables, uint32_t test) {
  const auto* found = std::ranges::find(tables.scenes, test, &vm::SceneInfo::test);
  return found != tables.scenes.end() ? found : nullptr;
}

// All that can be seen of a run.
struct Transcript : Observer {
  std::function<void(std::string_view)> print;
  bool is_kept = false;  // only for a run that another is compared with
  std::vector<uint64_t> hashes;
  std::vector<std::string> lines;

  void on_print(Simulation& /*simulation*/, ruse_entity /*agent*/, std::string_view text) override {
    if (print) print(text);
    if (is_kept) lines.emplace_back(text);
  }

  void after_tick(Simulation& simulation) override {
    if (is_kept) hashes.push_back(ruse_world_hash(simulation.world()));
  }

  void add(const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) {
      lines.push_back(fmt::format("line {}: {}", problem.position.line, problem.message));
    }
  }
};

class Shaker : public Observer {
 public:
  Shaker(const TestRun& run, const std::vector<uint64_t>& unbroken) : run_(run), unbroken_(unbroken) {}

  // The first way in which the world left the unbroken run's path.
  const std::string& difference() const { return difference_; }

 private:
  void after_tick(Simulation& simulation) override {
    compare(simulation, "after");
    simulation.move_to(ticks_ % 2 == 0 ? run_.shake_with : run_.program);
    compare(simulation, "once it was saved and loaded after");
    ++ticks_;
  }

  void compare(Simulation& simulation, std::string_view moment) {
    if (ticks_ < unbroken_.size() && unbroken_[ticks_] == ruse_world_hash(simulation.world())) return;
    difference_ = fmt::format("the world differs {} tick {}", moment, ticks_);
    throw Failure(difference_);
  }

  const TestRun& run_;
  const std::vector<uint64_t>& unbroken_;
  size_t ticks_ = 0;
  std::string difference_;
};

std::string first_difference(const std::vector<std::string>& wanted, const std::vector<std::string>& got) {
  const auto [left, right] = std::mismatch(wanted.begin(), wanted.end(), got.begin(), got.end());
  if (left == wanted.end() && right == got.end()) return "";
  return fmt::format("it gave {} in place of {}", right == got.end() ? "nothing" : '`' + *right + '`',
                     left == wanted.end() ? "nothing" : '`' + *left + '`');
}

std::optional<Problem> shake(const TestRun& run, const Setup& setup, uint32_t test, const Transcript& unbroken) {
  Tester tester;
  Transcript transcript;
  transcript.is_kept = true;
  Shaker shaker(run, unbroken.hashes);
  Simulation simulation(run.program, setup.settings, {&tester, &transcript, &shaker}, setup.make_game());
  transcript.add(tester.run(simulation, test));

  std::string difference = shaker.difference();
  if (difference.empty()) difference = first_difference(unbroken.lines, transcript.lines);
  if (difference.empty() && transcript.hashes != unbroken.hashes) difference = "it ended early";
  if (difference.empty()) return std::nullopt;
  return problem_at(simulation, simulation.tables().tests[test].position, "when the test is shaken, " + difference);
}

// The two programs' bytecode differs, so each frame is carried over field by field. Bytes that are not in use are not,
// and so the hashes cannot be compared.
std::optional<Problem> reload_often(const TestRun& run, const Setup& setup, uint32_t test, const Transcript& unbroken) {
  struct Reloader : Observer {
    const TestRun* run = nullptr;
    void after_tick(Simulation& simulation) override {
      simulation.reload(simulation.shared_program() == run->program ? run->reload_with : run->program);
    }
  } reloader;
  reloader.run = &run;
  Tester tester;
  Transcript transcript;
  transcript.is_kept = true;
  Simulation simulation(run.program, setup.settings, {&tester, &transcript, &reloader}, setup.make_game());
  vm::keep_faults(simulation.world(), true);
  transcript.add(tester.run(simulation, test));

  const std::string difference = first_difference(unbroken.lines, transcript.lines);
  if (difference.empty()) return std::nullopt;
  return problem_at(simulation, simulation.tables().tests[test].position,
                    "when the test is reloaded at every tick, " + difference);
}

std::vector<Problem> run_from(const TestRun& run, const Setup& setup, uint32_t test) {
  Tester tester;
  Transcript transcript;
  transcript.print = run.print;
  transcript.is_kept = run.shake_with != nullptr;
  std::vector<Observer*> observers = run.observers;
  observers.insert(observers.end(), {&tester, &transcript});

  Simulation simulation(run.program, setup.settings, observers, setup.make_game());
  std::vector<Problem> problems = tester.run(simulation, test);
  if (!run.shake_with) return problems;
  transcript.add(problems);
  std::optional<Problem> problem = shake(run, setup, test, transcript);
  if (!problem && run.reload_with) problem = reload_often(run, setup, test, transcript);
  if (problem) problems.push_back(std::move(*problem));
  return problems;
}

}  // namespace

std::vector<Problem> run_test(const TestRun& run, uint32_t test) {
  const Tables& tables = vm::image_of(run.program.get()).tables;
  Setup setup{run.settings};
  setup.settings.rate = tables.tests[test].rate;
  const vm::SceneInfo* scene = scene_of(tables, test);
  if (scene == nullptr) return run_from(run, setup, test);

  const vm::Position& place = tables.positions[tables.tests[test].position];
  const std::string file = text_of(tables, place.file);
  const std::string path = path_beside(run.path.empty() ? file : run.path, text_of(tables, scene->path));
  try {
    setup.make_game = open_arena_scene(path).make_game;
    return run_from(run, setup, test);
  } catch (const Failure& failure) {
    // A scene's own mistakes have been shown, with their lines.
    const std::string why = *failure.what() != '\0' ? failure.what() : "the scene " + path + " cannot be played";
    return {{file, {place.line, place.column}, why}};
  }
}

}  // namespace ruse::tools
