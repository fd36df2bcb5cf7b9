#include "tools/debug/debugger.h"

#include <fmt/format.h>

namespace ruse::tools {
namespace {

bool is_entry(Twin& twin) {
  const Moment& moment = twin.moment();
  return moment.kind == Moment::Kind::tick_end || (moment.is_line() && !is_in_library(twin.tables(), moment.position));
}

}  // namespace

Debugger::Debugger(Target target, Listener listener) : target_(std::move(target)), listener_(std::move(listener)) {}

void Debugger::try_to_start() {
  if (twin_) return;
  if (!feed().tape()->can_be_played()) feed().fetch();
  if (feed().tape()->can_be_played()) return start_twin();
  if (feed().tape()->is_closed()) throw Failure(feed().ending());
}

void Debugger::start_twin() {
  const auto on_print = [this](ruse_entity agent, std::string_view text) {
    if (twin_->moment().number < furthest_ || (agent == the_test && has_told_ending_)) return;
    listener_.on_output(fmt::format("{}{}\n", agent == the_test ? "" : twin_->name_of(agent) + ": ", text), true);
  };
  twin_ = std::make_unique<Twin>(
      feed().tape(), options_,
      Twin::Listener{[this](const Moment& moment) { hear(moment); }, on_print, [this] { bind_breakpoints(); }});
  bind_breakpoints();
}

void Debugger::rewind() {
  must_rewind_ = is_at_end_ = false;
  // A search needs at least one moment to look at.
  twin_->rewind(goal_.kind == Goal::Kind::seek ? goal_.found_at : std::max<uint64_t>(goal_.limit, 1) - 1);
  goal_.start = twin_->moment().number;
  bind_breakpoints();
}

void Debugger::bind_breakpoints() {
  if (!twin_) return;
  breakpoints_.bind(*twin_, [&](const std::string& path) { return files_.name_of(path, twin_->replay().sources()); });
  // Those of a program that is only passed through on the way back are no news.
  if (goal_.kind != Goal::Kind::search && goal_.kind != Goal::Kind::seek) listener_.on_bound();
}

bool Debugger::advance() {
  if (must_rewind_) rewind();
  try_to_start();
  if (!twin_) return true;
  if (pausing_ && goal_.kind == Goal::Kind::run) {
    stop({"pause", "", *pausing_});
  } else if (twin_->play_tick() || must_rewind_) {
    return true;
  } else if (goal_.kind == Goal::Kind::search) {
    end_search();
  } else if (twin_->replay().ending() != Replay::Ending::none) {
    return reach_end();
  } else {
    // The game is let go only now, so it stays where it is for as long as the twin is behind it.
    feed().hold(false);
    feed().fetch();
  }
  return true;
}

// It stops there once, since that is where one looks back from after a crash or a failed test.
bool Debugger::reach_end() {
  if (std::exchange(is_at_end_, true) || goal_.kind == Goal::Kind::none) return false;
  const std::string& problem = twin_->replay().problem();
  if (!std::exchange(has_told_ending_, true)) {
    if (!problem.empty())
      listener_.on_output(
          fmt::format("The twin cannot follow the game: {}. Is the script the one that the game runs?\n", problem),
          false);
    if (!feed().ending().empty()) listener_.on_output(feed().ending(), false);
  }
  stop({"end", "the run ends here, at " + format_time(ruse_world_now(twin_->world())),
        twin_->has_test() ? the_test : RUSE_NO_ENTITY});
  return true;
}

void Debugger::hear(const Moment& moment) {
  const bool is_new = moment.number > furthest_;
  furthest_ = std::max(furthest_, moment.number);
  if (is_new && moment.kind == Moment::Kind::fault) {
    const ruse_position& at = moment.fault->position;
    listener_.on_output(fmt::format("{}:{}: {} faulted: {}\n", at.file, at.line,
                                    twin_->simulation().name_of(moment.agent), moment.fault->message),
                        false);
  }
  if (must_rewind_) return;
  switch (goal_.kind) {
    case Goal::Kind::search: return search(moment);
    case Goal::Kind::seek:
      breakpoints_.check(*twin_, evaluator_, false);
      if (moment.number < goal_.found_at) return;
      goal_.kind = Goal::Kind::run;
      listener_.on_bound();
      return stop(Stop(goal_.found));
    default:
      if (goal_.kind == Goal::Kind::none) return;
      if (std::optional<Stop> found = stop_here(moment)) stop(*found);
  }
}

std::optional<Stop> Debugger::stop_here(const Moment& moment) {
  if (std::optional<Stop> found = breakpoints_.check(*twin_, evaluator_, true)) return found;
  if (goal_.kind == Goal::Kind::entry && is_entry(*twin_)) return Stop{"entry", "", moment.agent};
  if (!goal_.step) return std::nullopt;
  if (goal_.step->ends_here(*twin_)) {
    const std::vector<SharedDecision>& decisions = twin_->history().news().decisions;
    const bool has_chosen = moment.kind == Moment::Kind::choice && !decisions.empty();
    return Stop{"step", has_chosen ? decisions.back()->title : "", moment.agent};
  }
  const bool is_gone = moment.kind == Moment::Kind::tick_end && !twin_->exists(goal_.step->agent());
  if (is_gone && goal_.kind == Goal::Kind::run) return Stop{"step", "the agent is gone"};
  return std::nullopt;
}

void Debugger::search(const Moment& moment) {
  if (moment.number >= goal_.limit) return end_search();
  std::optional<Stop> found = stop_here(moment);
  if (!found && goal_.start == 0 && goal_.found_at == 0 && is_entry(*twin_))
    found = Stop{"entry", "the recording begins here", moment.agent};
  if (!found) return;
  goal_.found = std::move(*found);
  goal_.found_at = moment.number;
}

void Debugger::end_search() {
  must_rewind_ = true;
  if (goal_.found_at == 0 && goal_.start != 0) {
    goal_.limit = goal_.start + 1;
    return;
  }
  if (goal_.found_at == 0) {
    goal_.found = {"entry", "the recording begins here", twin_->moment().agent};
    goal_.found_at = goal_.limit;
  }
  goal_.kind = Goal::Kind::seek;
}

void Debugger::stop(const Stop& stop) {
  // A twin that has gone astray will never need the game again.
  feed().hold(twin_->replay().ending() == Replay::Ending::none);
  pausing_.reset();
  goal_ = {.kind = Goal::Kind::none};
  listener_.on_stop(stop);
}

void Debugger::run() { goal_ = {}; }

void Debugger::step(ruse_entity agent, Step::Kind kind) {
  goal_ = {.step = Step(*twin_, agent, kind, steps_into_library)};
}

void Debugger::leave() { goal_ = {.kind = Goal::Kind::none}; }

void Debugger::run_back() { go_back(std::nullopt); }

void Debugger::step_back(ruse_entity agent) { go_back(Step(*twin_, agent, Step::Kind::over, steps_into_library)); }

// The end lies after the last moment, which may be a test's last line.
void Debugger::go_back(std::optional<Step> step) {
  goal_ = {.kind = Goal::Kind::search, .step = std::move(step), .limit = twin_->moment().number + (is_at_end_ ? 1 : 0)};
  must_rewind_ = true;
}

}  // namespace ruse::tools
