#include "tools/batch/batch.h"

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <utility>

#include "tools/batch/result.h"
#include "tools/batch/summary.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/simulation/arena_game.h"
#include "tools/terminal/columns.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

// One line on standard error, if that is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(Seeds seeds) : total_(static_cast<double>(seeds.last - seeds.first) + 1) {}
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(uint64_t done) {
    constexpr int columns = 30;
    const Clock::time_point now = Clock::now();
    if (!Console::err.is_terminal() || (visible_ && now - drawn_at_ < std::chrono::milliseconds(100))) return;
    const double share = static_cast<double>(done) / total_;
    const double elapsed = std::chrono::duration<double>(now - started_).count();
    const std::string left = elapsed < 1 || done == 0 ? "" : fmt::format(", {:.0f}s left", elapsed / share - elapsed);
    Console::err.show_status(
        fmt::format("▕{:<{}}▏ {} of {:.0f} runs{}", bar(share, columns), columns, done, total_, left));
    visible_ = true;
    drawn_at_ = now;
  }

  void clear() {
    if (std::exchange(visible_, false)) Console::err.show_status("");
  }

 private:
  using Clock = std::chrono::steady_clock;

  double total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_at_;
  bool visible_ = false;
};

class BatchRunner {
 public:
  explicit BatchRunner(const Batch& batch) : batch_(batch), progress_(batch.seeds) {}

  bool run() {
    const Interruption interruption;
    uint64_t seed = batch_.seeds.first;
    bool finished = false;
    while (!finished && Console::out.failure() == 0 && play(seed)) finished = seed++ == batch_.seeds.last;
    progress_.clear();
    if (!batch_.json) {
      if (summary_.runs > 0) summary_.all_choices = choices_of(batch_.program.get(), types_);
      Console::out.write(render(summary_, Console::out.painter()));
    }
    Console::out.flush();
    if (Interruption::requested()) report_error(fmt::format("stopped before the end of seed {}", seed));
    if (faulted_runs_ > 0) report_error("an agent faulted in " + counted(faulted_runs_, "run"));
    return finished && faulted_runs_ == 0;
  }

 private:
  // False if it was interrupted.
  bool play(uint64_t seed) {
    Settings settings = batch_.settings;
    settings.seed = seed;
    Scorer scorer;
    Simulation simulation(batch_.program, settings, {&scorer}, batch_.make_game());
    batch_.set_up(simulation);
    note_types(simulation);
    progress_.show(summary_.runs);
    for (uint64_t left = simulation.ticks_in(batch_.duration); left > 0 && !simulation.game().is_over(); --left) {
      if (Interruption::requested()) return false;
      simulation.tick();
    }
    report_faults(seed, scorer.faults);
    if (batch_.json) print_line(result_line(simulation, scorer));
    count(simulation, scorer);
    return true;
  }

  void note_types(const Simulation& simulation) {
    for (const ruse_entity agent : simulation.agents()) {
      if (ruse_agent_info info; ruse_agent_describe(simulation.world(), agent, &info)) types_.insert(info.type);
    }
  }

  // Each line is flushed whole, so that a batch that is killed leaves lines that can be used.
  void print_line(const std::string& line) {
    if (Console::out.is_terminal()) progress_.clear();
    Console::out.line(line);
    Console::out.flush();
  }

  // Each fault is shown once, with the first seed that gives it.
  void report_faults(uint64_t seed, const std::vector<std::string>& faults) {
    faulted_runs_ += faults.empty() ? 0 : 1;
    for (const std::string& fault : faults) {
      if (!known_faults_.insert(fault).second) continue;
      progress_.clear();
      Console::err.line(fmt::format("{}, first with --seed {}", printable(fault), seed));
    }
  }

  void count(Simulation& simulation, const Scorer& scorer) {
    ++summary_.runs;
    add_to(summary_.tally, scorer.tally);
    types_.insert(scorer.spawned_types.begin(), scorer.spawned_types.end());
    const auto* game = dynamic_cast<const ArenaGame*>(&simulation.game());
    if (game == nullptr || game->arena().scene().teams.size() < 2) return;
    for (const std::string& team : game->arena().scene().teams) summary_.wins[team] += team == game->winner() ? 1 : 0;
    if (game->is_over()) ++summary_.lengths[ruse_world_now(simulation.world())];
  }

  const Batch& batch_;
  ProgressBar progress_;
  Summary summary_;
  std::set<ruse_agent_type> types_;  // of the agents that took part
  std::set<std::string> known_faults_;
  uint64_t faulted_runs_ = 0;
};

}  // namespace

bool run_batch(const Batch& batch) { return BatchRunner(batch).run(); }

}  // namespace ruse::tools
