#include "tools/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "tools/batch/progress_bar.h"
#include "tools/batch/result.h"
#include "tools/batch/workers.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/simulation/scene_file.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

struct Job {
  size_t cell = 0;
  uint64_t seed = 0;
};

struct Played {
  Job job;
  std::optional<RunResult> run;  // nothing after Ctrl-C
  RunResult old;                 // of an earlier result, it has only the winner
  std::string line;
};

void try_start(const RunPlan& plan) {
  Simulation trial(plan.program, {}, {}, plan.scene.make_game());
  KeySetter(plan.keys, plan.script).start(trial);
}

class BatchRunner {
 public:
  explicit BatchRunner(const Batch& batch)
      : batch_(batch),
        progress_((static_cast<double>(batch.seeds.last - batch.seeds.first) + 1) *
                  static_cast<double>(batch.grid.size())),
        next_(Job{0, batch.seeds.first}),
        result_{std::vector<Summary>(batch.grid.size())} {}

  BatchResult run() {
    try_plans();
    const Interruption interruption;
    const uint32_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    progress_.show(0);
    work_in_order(
        batch_.threads == 0 ? cores : std::min(batch_.threads, cores), [this] { return take_job(); },
        [this](Job job) { return play(job); }, [this](const Played& played) { return record(played); });
    progress_.clear();
    if (Summary& only = result_.cells.front(); batch_.grid.size() == 1 && !batch_.json && only.runs > 0)
      only.all_choices = choices_of(batch_.plans.front().program.get(), types_);
    return std::move(result_);
  }

 private:
  // A bad value in the last cell should not come to light only after all the others have been played.
  void try_plans() const {
    for (const RunPlan& plan : batch_.plans) try_start(plan);
    if (!batch_.baseline) return;
    try {
      for (const RunPlan& plan : batch_.baseline->plans) try_start(plan);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}: {}", batch_.baseline->name,
                                *failure.what() != '\0' ? failure.what() : "the scene and the script do not fit"));
    }
  }

  // Lines come cell by cell. A summary goes seed by seed, so that after Ctrl-C it has as much of each cell.
  std::optional<Job> take_job() {
    if (!next_) return std::nullopt;
    const Job job = *next_;
    const bool is_last_cell = job.cell + 1 == batch_.grid.size();
    const bool is_last_seed = job.seed == batch_.seeds.last;
    if (is_last_cell && is_last_seed) {
      next_.reset();
    } else if (batch_.json) {
      next_ = is_last_seed ? Job{job.cell + 1, batch_.seeds.first} : Job{job.cell, job.seed + 1};
    } else {
      next_ = is_last_cell ? Job{0, job.seed + 1} : Job{job.cell + 1, job.seed};
    }
    return job;
  }

  Played play(Job job) const {
    Settings settings = batch_.settings;
    settings.seed = job.seed;
    Played played{job};
    const std::optional<Baseline>& baseline = batch_.baseline;
    if (baseline && baseline->plans.empty()) {
      played.old.winner = baseline->winners[job.cell].at(job.seed);
    } else if (baseline) {
      std::optional<RunResult> old = play_run(baseline->plans[job.cell], settings);
      if (!old) return played;
      played.old = std::move(*old);
    }
    played.run = play_run(batch_.plans[job.cell], settings);
    if (!played.run || !batch_.json) return played;
    Json line = result_json(*played.run, batch_.plans[job.cell], batch_.grid.json_of(job.cell));
    if (baseline) line["against"]["winner"] = played.old.winner.empty() ? Json() : Json(played.old.winner);
    played.line = json_line(line);
    return played;
  }

  bool record(const Played& played) {
    if (!played.run || Interruption::requested() || Console::out.failure() != 0) {
      result_.stopped_at = played.job.seed;
      return false;
    }
    report_trouble(played.job, *played.run, "");
    if (batch_.baseline) report_trouble(played.job, played.old, "with " + printable(batch_.baseline->name) + ": ");
    if (batch_.json) print_line(played.line);
    count(played);
    progress_.show(++runs_);
    return true;
  }

  // Each line is flushed whole, so that a batch that is killed leaves lines that can be used.
  void print_line(const std::string& line) {
    if (Console::out.is_terminal()) progress_.clear();
    Console::out.line(line);
    Console::out.flush();
  }

  // Each warning and each fault is shown once, and a fault with the options that give it first.
  void report_trouble(Job job, const RunResult& run, const std::string& version) {
    const auto say_once = [&](const std::string& subject, const std::string& line) {
      if (!said_.insert(subject).second) return;
      progress_.clear();
      Console::err.line(version + line);
    };
    for (const auto& [subject, warning] : run.warnings) say_once(subject, warning);
    for (const std::string& fault : run.faults) {
      std::string options = fmt::format("--seed {}", job.seed);
      for (const Setting& setting : batch_.grid.settings_of(job.cell))
        options += fmt::format(" --set {}={}", setting.key, setting.value);
      say_once(version + fault, printable(fmt::format("{}, first with {}", fault, options)));
    }
  }

  void count(const Played& played) {
    const RunResult& run = *played.run;
    Summary& summary = result_.cells[played.job.cell];
    ++summary.runs;
    result_.faulted_runs += run.faults.empty() ? 0 : 1;
    add_to(summary.tally, run.tally);
    add_to(summary.blows, run.blows);
    types_.insert(run.types.begin(), run.types.end());
    for (const std::string& team : teams_in(batch_.plans[played.job.cell])) {
      Wins& wins = summary.wins[team];
      const bool wins_now = team == run.winner;
      const bool won_before = team == played.old.winner;
      wins.count += wins_now ? 1 : 0;
      wins.gained += wins_now && !won_before ? 1 : 0;
      wins.lost += won_before && !wins_now ? 1 : 0;
      if (batch_.baseline && wins_now != won_before) net_wins_[played.job.seed][team] += wins_now ? 1 : -1;
    }
    if (played.job.cell + 1 == batch_.grid.size()) close_seed(played.job.seed);
    if (run.is_decided) ++summary.lengths[run.length];
  }

  void close_seed(uint64_t seed) {
    const auto closed = net_wins_.extract(seed);
    if (!closed) return;
    for (const auto& [team, net] : closed.mapped()) {
      result_.by_seed[team].gained += net > 0 ? 1 : 0;
      result_.by_seed[team].lost += net < 0 ? 1 : 0;
    }
  }

  const Batch& batch_;
  ProgressBar progress_;
  std::optional<Job> next_;
  BatchResult result_;
  uint64_t runs_ = 0;
  std::set<ruse_agent_type> types_;  // of the agents that took part
  std::set<std::string> said_;
  std::map<uint64_t, std::map<std::string, int>> net_wins_;  // by team, in the seeds that have cells still to come
};

}  // namespace

BatchResult run_batch(const Batch& batch) { return BatchRunner(batch).run(); }

std::vector<std::string> teams_in(const RunPlan& plan) {
  if (plan.scene.arena == nullptr || plan.scene.arena->scene.teams.size() < 2) return {};
  return plan.scene.arena->scene.teams;
}

}  // namespace ruse::tools
