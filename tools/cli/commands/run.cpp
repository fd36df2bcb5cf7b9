#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "compiler/driver/files.h"
#include "compiler/driver/focus.h"
#include "tools/cli/batching.h"
#include "tools/cli/compiling.h"
#include "tools/cli/recording_file.h"
#include "tools/cli/running.h"
#include "tools/common/files.h"
#include "tools/common/text.h"
#include "tools/common/watcher.h"
#include "tools/simulation/arena_game.h"
#include "tools/simulation/changes.h"
#include "tools/simulation/problem.h"
#include "tools/simulation/sandbox.h"
#include "tools/simulation/values.h"
#include "tools/terminal/diagnostics.h"
#include "tools/terminal/interruption.h"
#include "tools/timeline/timeline.h"

namespace ruse::tools {
namespace {

using Clock = std::chrono::steady_clock;
using Stamps = std::map<std::string, FileStamp>;

constexpr ruse_time default_duration = 30 * RUSE_SECOND;
constexpr std::chrono::milliseconds watch_interval(2);

// Shows faults on standard error, after the tick's part of the timeline.
struct FaultReport : Observer {
  explicit FaultReport(const syntax::Sources& shown) : sources(shown) {}

  void on_fault(Simulation& simulation, const ruse_fault& fault) override {
    ++count;
    pending += render(problem_of(simulation, fault), sources, diagnostic_colour());
  }
  void after_tick(Simulation& /*simulation*/) override { Console::err.write(std::exchange(pending, {})); }

  const syntax::Sources& sources;
  std::string pending;
  size_t count = 0;
};

class Run : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_, "Source or bytecode; by default the scene's script, or else the project's main file");
    options.add("--agent NAME", agents_, "The agent to run, by default the file's first; may be repeated");
    options.add("--for TIME", duration_, "How long to run; 30s by default");
    add_rate_option(options, rate_);
    options.add("--seed N", seed_, "The world's seed; 1 by default");
    options.add("--set KEY=VALUE", settings_,
                "Set a key, a sense or a field of the scene, as in boss.health=200; may be repeated");
    options.add("--arena SCENE", scene_path_, "Play a scene of the arena");
    batch_.describe(options);
    options.add("--watch", watches_, "Run in real time, and reload whenever a file is saved");
    options.add("--record OUT", record_path_, "Write a recording, for `ruse replay` and `ruse view`");
    options.add("--no-sleep", no_sleep_, "Visit every agent in every tick");
    add_engine_option(options, engine_);
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    check_options();
    scene_ = scene_path_ ? open_scene(scene_stamps_) : sandbox_scene();
    compiler_.lowering.tracing = lower::Tracing::timeline;
    // The optimiser would more than double the wait after each save.
    if (watches_ && engine_ == driver::Engine::vm) compiler_.optimise = false;
    compiler_.keeps_ir = engine_ != driver::Engine::vm;
    script_ = open_script();
    const Settings settings{seed_.value_or(1), rate_, no_sleep_};
    if (batch_.first_given() == nullptr) return play(settings);
    return play_batch(batch_,
                      {script_, scene_, path_.has_value(), settings_, given_duration(), settings, compiler_, engine_});
  }

  void check_options() const {
    if (scene_path_ && !agents_.empty())
      throw UsageError("--agent does not go with --arena: the scene places the agents");
    if (seed_ && batch_.seeds) throw UsageError("give either --seed or --seeds");
    batch_.check(scene_path_.has_value());
    const char* batch_option = batch_.first_given();
    if (watches_ && batch_option != nullptr) throw UsageError(fmt::format("--watch does not go with {}", batch_option));
    if (watches_ && path_ && is_stream(*path_)) throw UsageError("--watch needs a file that can be saved, not a pipe");
    if (record_path_ && batch_option != nullptr)
      throw UsageError(
          fmt::format("--record does not go with {}: record one run, with --seed and --set", batch_option));
    if (record_path_ == "-") throw UsageError("--record needs a file, since the timeline goes to standard output");
  }

  Scene sandbox_scene() const {
    return {.duration = default_duration, .make_game = [this] { return std::make_unique<Sandbox>(agents_); }};
  }

  // A file is stamped before it is read, so that a save in between is not missed.
  Scene open_scene(Stamps& stamps) {
    return open_arena_scene(*scene_path_, [&](const std::string& file) {
      watcher_.watch(file);
      stamps.try_emplace(file, stamp_of(file));
    });
  }

  bool has_scene_changed() const {
    return std::ranges::any_of(scene_stamps_, [](const auto& file) { return stamp_of(file.first) != file.second; });
  }

  // Every word that could name something in the program.
  std::set<std::string> names_in_use() const {
    std::string text = joined(agents_, " ") + ' ' + (duration_ ? duration_->text : "");
    for (const Setting& setting : settings_) text += fmt::format(" {} {}", setting.key, setting.value);
    std::set<std::string> names = scene_.words;
    add_words(text, names);
    return names;
  }

  driver::Compilation compile_script(const std::string& path) {
    // A recording holds the sources, which must compile without the rest of the game.
    const bool is_focused = watches_ && !record_path_ && !driver::is_bytecode(driver::peek_file(path, 16));
    if (!is_focused) return compile_or_read_bytecode(path, compiler_);
    return focus_.compile(path, compiler_, names_in_use(), std::exchange(saved_files_, {}));
  }

  // Its path is found anew for each reload, since an edit of ruse.json may have named another main file.
  Script open_script() {
    const std::string path = script_path(path_, scene_);
    driver::Compilation compilation = compile_script(path);
    watcher_.watch(compilation);
    return load_script(path, std::move(compilation), engine_);
  }

  std::optional<ruse_time> given_duration() const {
    return duration_ ? std::optional(duration_->in(script_.model())) : std::nullopt;
  }

  // False if an agent faulted.
  bool play(const Settings& settings) {
    const RunPlan plan = with_settings(script_.plan_in(scene_), settings_);
    const ruse_time end = given_duration().value_or(watches_ ? RUSE_NEVER : *plan.scene.duration);
    setter_ = {plan.keys, script_.model()};
    Timeline timeline(Console::out);
    FaultReport faults(script_.compilation.sources);
    std::vector<Observer*> observers = {&timeline, &faults, &changes_, &setter_};
    std::optional<RecordingFile> recording;
    if (record_path_) {
      protect_inputs(*record_path_, script_.compilation.files_read);
      protect_inputs(*record_path_, scene_.files);
      observers.insert(observers.begin(), &recording.emplace(*record_path_, script_.compilation.sources).recorder());
    }
    Simulation simulation(script_.program, settings, observers, plan.scene.make_game());
    setter_.start(simulation);
    if (recording) recording->open();

    if (watches_) {
      play_live(simulation, timeline, end);
    } else {
      while (goes_on(simulation, end)) simulation.tick();
    }
    const std::string result = simulation.game().result_text();
    if (!result.empty()) timeline.announce(simulation, result);
    if (recording) recording->close(simulation);
    return faults.count == 0;
  }

  static bool goes_on(Simulation& simulation, ruse_time end) {
    return simulation.next_tick_time() < end && !simulation.game().is_over() && Console::out.failure() == 0;
  }

  void play_live(Simulation& simulation, Timeline& timeline, ruse_time end) {
    const Interruption interruption;
    Console::err.line(fmt::format("Watching {}: save it to reload, and press Ctrl-C to stop.", script_.path));
    Clock::time_point start = Clock::now();
    while (goes_on(simulation, end) && !Interruption::requested()) {
      if (const std::vector<std::string> saved = watcher_.poll(); !saved.empty()) {
        saved_files_.insert(saved_files_.end(), saved.begin(), saved.end());
        reload(simulation, timeline);
        // Native code takes seconds to build, which the fight should not race to make up.
        start = Clock::now() - std::chrono::nanoseconds(simulation.next_tick_time());
      }
      const Clock::time_point due = start + std::chrono::nanoseconds(simulation.next_tick_time());
      if (Clock::now() >= due) simulation.tick();
      Console::out.flush();
      std::this_thread::sleep_until(std::min(due, Clock::now() + watch_interval));
    }
  }

  void reload(Simulation& simulation, Timeline& timeline) {
    const Clock::time_point start = Clock::now();
    try {
      if (has_scene_changed()) return change_scene(simulation, timeline);
      change_script(simulation, open_script());
    } catch (const std::runtime_error& failure) {  // a Failure, or a UsageError if the project has lost its `main`
      if (*failure.what() != '\0') report_error(failure.what());
      return timeline.announce(simulation, "not reloaded: the old code goes on");
    }
    const std::chrono::duration<double, std::milli> took = Clock::now() - start;
    timeline.announce(simulation, fmt::format("reloaded in {:.1f} ms", took.count()));
    for (const std::string& line : changes_.take_lines()) timeline.announce(simulation, "  " + line);
    respawn_stopped(simulation, timeline);
  }

  // A scene says how the fight starts, so an edit starts it again. The script may have been edited with it.
  void change_scene(Simulation& simulation, Timeline& timeline) {
    Stamps stamps;
    Scene old_scene = std::exchange(scene_, open_scene(stamps));
    try {
      Script script = open_script();
      const RunPlan plan = with_settings(script.plan_in(scene_), settings_);
      // In a world of its own first, so that a mistake leaves the fight as it is.
      Simulation trial(script.program, simulation.settings(), {}, plan.scene.make_game());
      KeySetter(plan.keys, script.model()).start(trial);
      change_script(simulation, std::move(script));
      dynamic_cast<ArenaGame&>(simulation.game())
          .change_scene(simulation.world(), dynamic_cast<ArenaGame&>(trial.game()));
      setter_ = {plan.keys, script_.model()};
    } catch (...) {
      scene_ = std::move(old_scene);
      throw;
    }
    scene_stamps_ = std::move(stamps);
    setter_.start(simulation);
    changes_.take_lines();
    timeline.announce(simulation, "the scene has changed, and starts again");
  }

  // The observers read the running program's sources from `script_`, during the reload too.
  void change_script(Simulation& simulation, Script script) {
    std::swap(script_, script);
    try {
      simulation.reload(script_.program);
    } catch (const Failure&) {
      std::swap(script_, script);
      throw;
    }
    setter_ = {setter_.settings(), script_.model()};
  }

  // Or the edit that mends a fault would show nothing.
  void respawn_stopped(Simulation& simulation, Timeline& timeline) const {
    const std::vector<ruse_entity> fresh = simulation.game().respawn_stopped(simulation.world());
    for (const ruse_entity agent : fresh)
      timeline.announce(simulation, fmt::format("  {} had stopped, and starts afresh", simulation.name_of(agent)));
    if (fresh.empty()) return;
    for (const KeySetting& setting : setter_.settings()) {
      try {
        setter_.set(simulation, setting, fresh);
      } catch (const Failure& failure) {
        timeline.announce(simulation, fmt::format("  {}", failure.what()));
      }
    }
  }

  std::optional<std::string> path_;
  std::vector<std::string> agents_;
  std::optional<NamedDuration> duration_;
  uint32_t rate_ = default_rate;
  std::optional<uint64_t> seed_;
  std::vector<Setting> settings_;
  std::optional<std::string> scene_path_;
  BatchOptions batch_;
  std::optional<std::string> record_path_;
  bool watches_ = false;
  bool no_sleep_ = false;
  driver::Engine engine_ = driver::Engine::vm;
  driver::Options compiler_;

  Scene scene_;
  Stamps scene_stamps_;
  Script script_;
  KeySetter setter_{{}, nullptr};
  Watcher watcher_;
  std::vector<std::string> saved_files_;  // since the last compilation
  driver::Focus focus_;
  ChangeReport changes_;
};

const Registration<Run> run_command("run", "Run an agent, and print a timeline of what it does");

}  // namespace
}  // namespace ruse::tools
