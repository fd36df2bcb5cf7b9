#include "tools/cli/batching.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "tools/batch/balance.h"
#include "tools/batch/chart.h"
#include "tools/batch/comparison.h"
#include "tools/batch/earlier_results.h"
#include "tools/cli/compiling.h"
#include "tools/cli/old_version.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/text.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

class BatchCommand {
 public:
  BatchCommand(const BatchOptions& options, const BatchInputs& inputs) : options_(options), inputs_(inputs) {}

  bool run() {
    const RunPlan start = inputs_.script.plan_in(inputs_.scene);
    batch_ = {.grid = grid_for(start),
              .settings = inputs_.world,
              .seeds = options_.seeds.value_or(Seeds{inputs_.world.seed, inputs_.world.seed}),
              .threads = options_.jobs.value_or(0),
              .json = options_.json};
    batch_.plans = plans_from(start, {});
    if (options_.old_path) require_fight("--against");
    if (options_.svg_path) require_fight("--svg");
    if (options_.old_path) batch_.baseline = baseline_from(*options_.old_path);
    if (options_.svg_path && options_.svg_path != "-") check_chart_path(*options_.svg_path);
    return report(run_batch(batch_));
  }

 private:
  Grid grid_for(const RunPlan& start) const {
    std::vector<Sweep> sweeps = options_.sweeps;
    for (Sweep& sweep : sweeps) {
      if (sweep.values.empty()) sweep.values = every_value_of(start, sweep.name);
      if (sweep.values.empty())
        throw UsageError(fmt::format(
            "give the values to sweep, as in `--sweep {}=1,2,3`; only a key that is an enum or a bool needs none",
            sweep.name));
    }
    return Grid(std::move(sweeps));
  }

  std::vector<RunPlan> plans_from(const RunPlan& start, const std::set<std::string>& left_out) const {
    std::vector<RunPlan> plans;
    for (size_t cell = 0; cell < batch_.grid.size(); ++cell) {
      std::vector<Setting> settings = settings_of(cell);
      std::erase_if(settings, [&](const Setting& setting) { return left_out.contains(setting.key); });
      Scene& scene = plans.emplace_back(with_settings(start, settings)).scene;
      if (inputs_.duration) scene.duration = inputs_.duration;
    }
    return plans;
  }

  std::vector<Setting> settings_of(size_t cell) const {
    std::vector<Setting> settings = inputs_.settings;
    for (Setting& swept : batch_.grid.settings_of(cell)) settings.push_back(std::move(swept));
    return settings;
  }

  void require_fight(const char* option) const {
    if (std::ranges::any_of(batch_.plans, [](const RunPlan& plan) { return teams_in(plan).empty(); }))
      throw Failure(
          fmt::format("{} is about who wins, but {} has fewer than two teams", option, inputs_.scene.files.front()));
  }

  const Script& old_script() const { return old_.script ? *old_.script : inputs_.script; }

  Baseline baseline_from(const std::string& path) {
    old_ = open_old_version(path, inputs_.has_file, inputs_.scene, inputs_.compiler, inputs_.engine);
    if (old_.results) return {.name = path, .winners = read_winners(path, *std::exchange(old_.results, {}), batch_)};
    const RunPlan start = old_script().plan_in(old_.scene);
    try {
      Baseline baseline{path, plans_from(start, names_lacking_in(start))};
      for (size_t cell = 0; cell < baseline.plans.size(); ++cell)
        require_same_teams(baseline.plans[cell], batch_.plans[cell]);
      return baseline;
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}: {}", path, *failure.what() != '\0' ? failure.what() : "it cannot be played"));
    }
  }

  // The edit may have added the very key that is swept.
  std::set<std::string> names_lacking_in(const RunPlan& old) const {
    std::set<std::string> names;
    for (const Setting& setting : settings_of(0)) {
      if (can_set(old, setting.key) || !names.insert(setting.key).second) continue;
      Console::err.line(
          printable(fmt::format("note: {} has no `{}`, and plays without it", *options_.old_path, setting.key)));
    }
    return names;
  }

  static void require_same_teams(const RunPlan& old, const RunPlan& plan) {
    const std::vector<std::string> before = teams_in(old);
    const std::vector<std::string> now = teams_in(plan);
    if (!std::ranges::is_permutation(before, now))
      throw Failure(fmt::format("its teams must be the same as the new scene's, which are {}", joined(now, ", ")));
  }

  // Before the runs, which may take long.
  void check_chart_path(const std::string& path) const {
    for (const auto* files : {&inputs_.script.compilation.files_read, &inputs_.scene.files,
                              &old_script().compilation.files_read, &old_.scene.files})
      protect_inputs(path, *files);
    if (options_.old_path) protect_inputs(path, {*options_.old_path});
    std::error_code ignored;
    if (!std::filesystem::is_directory(std::filesystem::path(path).parent_path() / ".", ignored))
      throw Failure(fmt::format("cannot write {}: its folder does not exist", path));
    if (std::filesystem::is_directory(path, ignored))
      throw Failure(fmt::format("cannot write {}: it is a folder", path));
  }

  bool report(const BatchResult& result) const {
    const std::vector<Summary>& cells = result.cells;
    const bool is_output_taken = options_.json || options_.svg_path == "-";
    if (!is_output_taken) {
      const Painter paint = Console::out.painter();
      Console::out.write(options_.sweeps.empty() ? render(cells.front(), paint)
                                                 : sweep_summary(batch_.grid, cells, paint));
    }
    if (batch_.baseline && Console::out.failure() == 0) {
      const Console& console = is_output_taken ? Console::err : Console::out;
      console.write(comparison_text(batch_.baseline->name, batch_.grid, result, console.painter()));
    }
    Console::out.flush();
    if (options_.svg_path && !result.stopped_at) write_output(*options_.svg_path, win_chart(batch_, result));
    if (result.stopped_at && Interruption::requested())
      report_error(fmt::format("stopped before the end of seed {}", *result.stopped_at));
    if (result.faulted_runs > 0) report_error("an agent faulted in " + counted(result.faulted_runs, "run"));
    return !result.stopped_at && result.faulted_runs == 0;
  }

  const BatchOptions& options_;
  const BatchInputs& inputs_;
  OldVersion old_;  // the baseline's plans point into it
  Batch batch_;
};

}  // namespace

void BatchOptions::describe(Options& options) {
  options.add("--seeds A..B", seeds, "Run once for each seed from A to B, and print a summary");
  options.add("--sweep KEY=A,B,C", sweeps,
              "Play each value, or with no values all of an enum's; may be repeated, for a grid");
  options.add("--against OLD", old_path,
              "Say whether the odds of winning differ from an old script's, scene's or --json's");
  options.add("--svg OUT", svg_path, "Also draw the win rates");
  options.add("--json", json, "Print only each run's result, as a line of JSON");
  options.add("--jobs N", jobs, "Play at most N runs at once; by default one on each core");
}

const char* BatchOptions::first_given() const {
  if (seeds) return "--seeds";
  if (json) return "--json";
  if (!sweeps.empty()) return "--sweep";
  if (old_path) return "--against";
  return svg_path ? "--svg" : nullptr;
}

void BatchOptions::check(bool has_arena) const {
  if (jobs == 0U) throw UsageError("--jobs must be at least 1");
  if (json && svg_path == "-") throw UsageError("--json and `--svg -` cannot share the standard output");
  if (!has_arena && (old_path || svg_path))
    throw UsageError(fmt::format("{} is about who wins, so it needs --arena", old_path ? "--against" : "--svg"));
}

bool play_batch(const BatchOptions& options, const BatchInputs& inputs) { return BatchCommand(options, inputs).run(); }

}  // namespace ruse::tools
