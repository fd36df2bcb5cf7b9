#include "tools/timeline/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/utf8.h"
#include "tools/session/values.h"
#include "tools/terminal/escape.h"
#include "tools/terminal/text.h"
#include "tools/timeline/wording.h"

namespace ruse::tools {
namespace {

const char* verb_of(ruse_outcome outcome) {
  switch (outcome) {
    case RUSE_SUCCESS: return "succeeded";
    case RUSE_FAILURE: return "failed";
    case RUSE_TIMEOUT: return "timed out";
    case RUSE_ABORTED: return "was aborted";
  }
  return "ended";
}

bool names_behaviour(const Tables& tables, uint32_t node) { return vm::is_behaviour(tables.nodes[node].kind); }

bool tells_of_starts(const Tables& tables) {
  return std::any_of(tables.traces.begin(), tables.traces.end(),
                     [](const vm::TraceInfo& trace) { return trace.kind == vm::TraceKind::started; });
}

}  // namespace

Timeline::Story& Timeline::story_of(Simulation& simulation, ruse_entity agent) {
  if (active_.empty() || active_.back() != agent) active_.push_back(agent);
  Story& story = stories_[agent];
  if (story.name.empty() && agent != RUSE_NO_ENTITY) story.name = printable(simulation.name_of(agent));
  name_width_ = std::max<size_t>(name_width_, syntax::count_characters(story.name));
  return story;
}

void Timeline::announce(Simulation& simulation, std::string_view text) {
  flush(simulation);
  write(simulation, "", {{.style = Style::bold, .text = std::string(text)}});
}

void Timeline::restart(Simulation& simulation) {
  stories_.clear();
  active_.clear();
  time_written_ = -1;
  for (const ruse_entity agent : simulation.agents()) story_of(simulation, agent);
  after_reload(simulation);
}

void Timeline::after_reload(Simulation& simulation) {
  // The nodes have other numbers now.
  for (auto& [agent, story] : stories_) {
    story.labels.clear();
    story.shown = strands_of(simulation, agent);
    for (const Strand& strand : story.shown) {
      for (size_t i = 0; i < strand.nodes.size(); ++i) story.labels[strand.nodes[i]] = strand.labels[i];
    }
  }
}

void Timeline::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  story_of(simulation, agent).entries.push_back({.style = Style::green, .text = fmt::format("says \"{}\"", text)});
}

void Timeline::on_fault(Simulation& simulation, const ruse_fault& fault) {
  story_of(simulation, fault.agent)
      .entries.push_back({.style = Style::red, .text = fmt::format("fault: {}", fault.message)});
}

void Timeline::on_ended(Simulation& simulation, ruse_entity agent, const char* behaviour, ruse_outcome outcome) {
  if (outcome == RUSE_ABORTED) return;
  story_of(simulation, agent)
      .entries.push_back({.style = Style::bold, .text = fmt::format("{} is over: it {}", behaviour, verb_of(outcome))});
}

void Timeline::on_trace(Simulation& simulation, const Trace& trace) {
  const Tables& tables = simulation.tables();
  const vm::TraceInfo& info = trace.info;
  Story& story = story_of(simulation, trace.agent);
  const std::string text = text_of(tables, info.text);
  if (const std::optional<Choice> choice = choice_of(trace)) {
    story.entries.push_back({.style = Style::yellow,
                             .text = describe_taken(simulation, trace, *choice),
                             .aside = describe_others(simulation, *choice)});
  } else if (info.kind == vm::TraceKind::started) {
    story.started.insert(info.subject);
    if (names_behaviour(tables, info.subject)) story.labels[info.subject] = label_of_start(simulation, trace);
  } else if (info.kind == vm::TraceKind::ended && names_behaviour(tables, info.subject)) {
    const auto outcome = static_cast<ruse_outcome>(trace.argument & 3);
    const std::string& label = story.labels[info.subject];
    // What lasts beyond a tick is seen on the stack.
    const bool was_instant = story.started.erase(info.subject) > 0;
    if (outcome == RUSE_SUCCESS && was_instant)
      story.entries.push_back({.style = Style::faint, .text = "did " + label});
    if (outcome == RUSE_FAILURE || outcome == RUSE_TIMEOUT) note_end(story, label, outcome);
  } else if (info.kind == vm::TraceKind::clause_ran) {
    story.entries.push_back({.style = Style::magenta, .text = text});
  } else if (info.kind == vm::TraceKind::transition) {
    story.entries.push_back(
        {.style = Style::cyan, .text = fmt::format("-> {}", text_of(tables, info.subject)), .aside = text});
  } else if (info.kind == vm::TraceKind::planning) {
    close_plan(story);
    story.entries.push_back({.kind = Entry::Kind::plan, .style = Style::blue});
  } else if (info.kind == vm::TraceKind::planned) {
    note_planned(story, text, trace.argument != 0);
  }
}

void Timeline::note_end(Story& story, const std::string& label, ruse_outcome outcome) {
  if (outcome == RUSE_FAILURE && !story.entries.empty() && story.entries.back().kind == Entry::Kind::failure) {
    std::string& aside = story.entries.back().aside;
    aside += (aside.empty() ? "and so did " : ", ") + label;
    return;
  }
  story.entries.push_back({Entry::Kind::failure, Style::red, fmt::format("{} {}", label, verb_of(outcome))});
}

void Timeline::note_planned(Story& story, std::string step, bool goes_on) {
  story.plan.push_back(std::move(step));
  story.plan_starts_something = story.plan_starts_something || !goes_on;
}

// A plan is worth a line only if it changes something.
void Timeline::close_plan(Story& story) {
  const auto open = std::find_if(story.entries.begin(), story.entries.end(),
                                 [](const Entry& entry) { return entry.kind == Entry::Kind::plan; });
  if (open == story.entries.end()) return;
  if (story.plan_starts_something || story.plan != story.plan_shown) {
    open->kind = Entry::Kind::other;
    open->text = "planned " + (story.plan.empty() ? "nothing" : joined(story.plan, ", "));
  } else {
    story.entries.erase(open);
  }
  story.plan_shown = std::exchange(story.plan, {});
  story.plan_starts_something = false;
}

void Timeline::note_stacks(Simulation& simulation, ruse_entity agent, Story& story) const {
  std::vector<Strand> strands = strands_of(simulation, agent);
  for (const Strand& strand : strands) {
    const bool is_old = std::find(story.shown.begin(), story.shown.end(), strand) != story.shown.end();
    if (is_old && !story.started.contains(strand.nodes.back())) continue;
    story.entries.push_back({.text = joined(strand.labels, " > "),
                             .aside = strand.queued.empty() ? "" : "then " + joined(strand.queued, ", ")});
  }
  story.shown = std::move(strands);
  story.started.clear();
}

void Timeline::flush(Simulation& simulation) {
  if (stories_.empty() || !tells_of_starts(simulation.tables())) {
    for (const ruse_entity agent : simulation.agents()) story_of(simulation, agent);
  }
  for (Game::News& news : simulation.game().take_news()) {
    story_of(simulation, news.subject).entries.push_back({.style = Style::bold, .text = std::move(news.text)});
  }
  std::set<ruse_entity> written;
  for (const ruse_entity agent : std::exchange(active_, {})) {
    if (!written.insert(agent).second) continue;
    Story& story = stories_[agent];
    close_plan(story);
    note_stacks(simulation, agent, story);
    write(simulation, story.name, std::exchange(story.entries, {}));
  }
}

void Timeline::write(Simulation& simulation, std::string_view name, const std::vector<Entry>& entries) {
  const ruse_time now = ruse_world_now(simulation.world());
  for (const Entry& entry : entries) {
    const bool is_new_time = std::exchange(time_written_, now) != now;
    const std::string time =
        is_new_time ? fmt::format("{}.{:03}s", now / RUSE_SECOND, now % RUSE_SECOND / RUSE_MILLISECOND) : "";
    const std::string_view who = &entry == entries.data() ? name : "";
    console_.line(fmt::format("{}  {}{}  {}{}{}", paint_(Style::faint, fmt::format("{:>8}", time)),
                              paint_(Style::bold, who), std::string(name_width_ - syntax::count_characters(who), ' '),
                              paint_(entry.style, printable(entry.text)), entry.aside.empty() ? "" : "   ",
                              paint_(Style::faint, printable(entry.aside))));
  }
}

}  // namespace ruse::tools
