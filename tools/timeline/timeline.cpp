#include "tools/timeline/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"
#include "tools/timeline/labels.h"
#include "tools/timeline/wording.h"

namespace ruse::tools {
namespace {

bool names_behaviour(const Tables& tables, uint32_t node) { return vm::is_behaviour(tables.nodes[node].kind); }

bool tells_of_starts(const Tables& tables) {
  return std::any_of(tables.traces.begin(), tables.traces.end(),
                     [](const vm::TraceInfo& trace) { return trace.kind == vm::TraceKind::started; });
}

// The imaginary player of std.sparring, which bows out at once when there is a real one.
bool is_sparring_partner(const Tables& tables, std::string_view behaviour) {
  return behaviour.substr(behaviour.rfind('.') + 1) == "Sparring" &&
         std::any_of(tables.nodes.begin(), tables.nodes.end(), [&](const vm::NodeInfo& node) {
           return shown_name(tables, node) == behaviour && is_in_library(tables, node.position);
         });
}

// The start of a long path is left out where it has not changed.
std::string path_text(const Strand& strand, const std::vector<Strand>& shown) {
  constexpr ptrdiff_t always_shown = 3;
  const auto first = strand.labels.begin();
  ptrdiff_t same = 0;
  for (const Strand& old : shown) {
    same =
        std::max(same, std::mismatch(first, strand.labels.end(), old.labels.begin(), old.labels.end()).first - first);
  }
  const ptrdiff_t skipped = std::min(same - 1, std::ssize(strand.labels) - always_shown);
  if (skipped < 2) return joined(strand.labels, " > ");
  return "... " + joined(std::vector(first + skipped, strand.labels.end()), " > ");
}

}  // namespace

Timeline::Story& Timeline::story_of(Simulation& simulation, ruse_entity agent) {
  if (active_.empty() || active_.back() != agent) active_.push_back(agent);
  Story& story = stories_[agent];
  if (story.name.empty() && agent != RUSE_NO_ENTITY) story.name = printable(simulation.name_of(agent));
  name_width_ = std::max<size_t>(name_width_, syntax::display_width(story.name));
  return story;
}

void Timeline::announce(Simulation& simulation, std::string_view text) {
  flush(simulation);
  write(simulation, "", {{.style = Style::bold, .text = std::string(text)}});
}

void Timeline::restart(Simulation& simulation) {
  stories_.clear();
  active_.clear();
  deeds_.clear();
  time_written_ = -1;
  for (const ruse_entity agent : simulation.agents()) story_of(simulation, agent);
  Timeline::after_reload(simulation);
}

void Timeline::after_reload(Simulation& simulation) {
  // The nodes have other numbers now.
  for (auto& [agent, story] : stories_) {
    story.labels.clear();
    story.offers.clear();
    story.shown = strands_of(simulation, agent);
    for (Strand& strand : story.shown) {
      for (size_t i = 0; i < strand.nodes.size(); ++i) {
        const auto spelling = story.spellings.find(strand.labels[i]);
        if (spelling != story.spellings.end()) strand.labels[i] = spelling->second;
        story.labels[strand.nodes[i]] = strand.labels[i];
      }
    }
  }
}

void Timeline::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  if (agent == RUSE_NO_ENTITY) return;
  story_of(simulation, agent)
      .entries.push_back({.kind = Entry::Kind::print, .style = Style::green, .text = fmt::format("says \"{}\"", text)});
}

void Timeline::on_fault(Simulation& simulation, const ruse_fault& fault) {
  if (fault.agent == RUSE_NO_ENTITY) return;
  story_of(simulation, fault.agent)
      .entries.push_back({.style = Style::red, .text = fmt::format("fault: {}", fault.message)});
}

void Timeline::on_ended(Simulation& simulation, ruse_entity agent, const char* behaviour, ruse_outcome outcome) {
  if (outcome == RUSE_OUTCOME_ABORTED) return;
  if (ruse_world_tick_count(simulation.world()) <= 1 && is_sparring_partner(simulation.tables(), behaviour)) return;
  story_of(simulation, agent)
      .entries.push_back({.style = Style::bold, .text = fmt::format("{} is over: it {}", behaviour, verb_of(outcome))});
}

void Timeline::on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) {
  story_of(simulation, spawn.spawner);
  deeds_.push_back({spawn.spawner, spawn.agent});
}

void Timeline::on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) {
  story_of(simulation, destroyer);
  deeds_.push_back({.doer = destroyer, .text = describe_destruction(simulation, entity, destroyer)});
}

void Timeline::on_trace(Simulation& simulation, const Trace& trace) {
  const Tables& tables = simulation.tables();
  const vm::TraceInfo& info = trace.info;
  // These are only for `why`, and are by far the most common.
  if (info.kind >= vm::TraceKind::entered && info.kind <= vm::TraceKind::decided_by) return;
  take_news(simulation);  // first, since the agent may be reacting to it
  Story& story = story_of(simulation, trace.agent);
  const std::string text = text_of(tables, info.text);
  if (const std::optional<Choice> choice = choice_of(trace)) {
    const std::vector<std::string> names = option_names(simulation, *choice, story.offers);
    story.entries.push_back({.style = Style::yellow,
                             .text = describe_taken(simulation, trace, *choice, names),
                             .aside = describe_others(*choice, names)});
  } else if (info.kind == vm::TraceKind::offered) {
    story.offers[info.subject + static_cast<uint32_t>(trace.argument)] = label_of_offer(simulation, info, trace.values);
  } else if (info.kind == vm::TraceKind::ending && trace.argument == 2) {
    story.entries.push_back({.style = Style::red, .text = text});
  } else if (info.kind == vm::TraceKind::calling) {
    story.call = info;
    story.is_called_by_action = trace.argument != 0;
  } else if (info.kind == vm::TraceKind::started) {
    note_start(simulation, story, trace);
  } else if (info.kind == vm::TraceKind::ended && names_behaviour(tables, info.subject)) {
    const auto outcome = static_cast<ruse_outcome>(trace.argument & 3);
    const std::string& label = story.labels[info.subject];
    // What lasts beyond a tick is seen on the stack.
    const bool was_instant = story.started.erase(info.subject) > 0;
    if (label.empty()) return;
    // A step of the library that is over at once, such as an `Approach` from close by, had nothing to do.
    if (outcome == RUSE_OUTCOME_SUCCESS && was_instant && !is_in_library(tables, tables.nodes[info.subject].position))
      story.entries.push_back({.style = Style::faint, .text = "did " + label});
    if (outcome == RUSE_OUTCOME_FAILURE || outcome == RUSE_OUTCOME_TIMEOUT) note_end(story, label, outcome);
  } else if (info.kind == vm::TraceKind::clause_ran) {
    story.entries.push_back({.style = Style::magenta, .text = text});
  } else if (info.kind == vm::TraceKind::transition) {
    story.entries.push_back({.style = Style::cyan,
                             .text = fmt::format("-> {}", text_of(tables, info.subject)),
                             .aside = text.substr(0, text.find(" ->"))});
  } else if (info.kind == vm::TraceKind::planning) {
    close_plan(story);
    story.entries.push_back({.kind = Entry::Kind::plan, .style = Style::blue});
  } else if (info.kind == vm::TraceKind::planned) {
    note_planned(story, text, trace.argument != 0);
  }
}

void Timeline::note_start(Simulation& simulation, Story& story, const Trace& trace) {
  const uint32_t node = trace.info.subject;
  story.started.insert(node);
  if (!names_behaviour(simulation.tables(), node)) return;
  std::string label = label_of_start(simulation, trace);
  if (const std::optional<vm::TraceInfo> call = std::exchange(story.call, {})) {
    label = story.spellings[label] = label_as_written(simulation, trace, *call);
    if (story.is_called_by_action && is_library_detail(simulation.tables(), call->position, node)) label.clear();
  }
  story.latest_steps[without_arguments(label)] = label;
  story.labels[node] = std::move(label);
}

void Timeline::note_end(Story& story, const std::string& label, ruse_outcome outcome) {
  if (outcome == RUSE_OUTCOME_FAILURE && !story.entries.empty() && story.entries.back().kind == Entry::Kind::failure) {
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
    std::vector<std::string> steps = story.plan;
    for (std::string& step : steps) {
      if (const auto started = story.latest_steps.find(without_arguments(step)); started != story.latest_steps.end())
        step = started->second;
    }
    open->text = "planned " + (steps.empty() ? "nothing" : joined(steps, ", "));
  } else {
    story.entries.erase(open);
  }
  story.plan_shown = std::exchange(story.plan, {});
  story.plan_starts_something = false;
}

void Timeline::note_stacks(Simulation& simulation, ruse_entity agent, Story& story) const {
  std::vector<Strand> strands = strands_of(simulation, agent);
  std::map<std::string, std::string> spellings;
  for (Strand& strand : strands) {
    for (std::string& label : strand.labels) {
      const auto spelling = story.spellings.find(label);
      if (spelling != story.spellings.end()) label = spellings[spelling->first] = spelling->second;
    }
    const bool is_old = std::find(story.shown.begin(), story.shown.end(), strand) != story.shown.end();
    if (is_old && !story.started.contains(strand.nodes.back())) continue;
    story.entries.push_back({.text = path_text(strand, story.shown),
                             .aside = strand.queued.empty() ? "" : "then " + joined(strand.queued, ", ")});
  }
  story.shown = std::move(strands);
  story.spellings = std::move(spellings);
  story.started.clear();
}

// An agent that spins, as a goal whose every activation fails at once does, would fill the page.
void Timeline::fold_repeats(Story& story, uint64_t tick) {
  if (story.entries.empty()) return;
  const bool prints = std::any_of(story.entries.begin(), story.entries.end(),
                                  [](const Entry& entry) { return entry.kind == Entry::Kind::print; });
  const bool repeats =
      std::exchange(story.last_tick, tick) + 1 == tick && story.entries == story.last_entries && !prints;
  story.repeats = repeats ? story.repeats + 1 : 0;
  story.last_entries = story.entries;
  if (repeats) story.entries.clear();
  if (story.repeats == 1)
    story.entries.push_back({.style = Style::faint, .text = "the same again, in each tick until further notice"});
}

void Timeline::take_news(Simulation& simulation) {
  for (Game::News& news : simulation.game().take_news()) {
    story_of(simulation, news.subject).entries.push_back({.style = Style::bold, .text = std::move(news.text)});
  }
}

void Timeline::tell_deeds(Simulation& simulation) {
  std::set<std::pair<ruse_entity, std::string_view>> told;
  for (const Game::News& news : simulation.game().peek_news()) told.emplace(news.subject, news.text);
  for (Deed& deed : std::exchange(deeds_, {})) {
    if (deed.spawned != RUSE_NO_ENTITY) deed.text = describe_spawn(simulation, deed.spawned);
    if (!told.contains({deed.doer, deed.text}))
      story_of(simulation, deed.doer).entries.push_back({.style = Style::bold, .text = std::move(deed.text)});
  }
}

void Timeline::flush(Simulation& simulation) {
  if (stories_.empty() || !tells_of_starts(simulation.tables())) {
    for (const ruse_entity agent : simulation.agents()) story_of(simulation, agent);
  }
  take_news(simulation);
  tell_deeds(simulation);
  std::set<ruse_entity> written;
  for (const ruse_entity agent : std::exchange(active_, {})) {
    if (!written.insert(agent).second) continue;
    Story& story = stories_[agent];
    close_plan(story);
    note_stacks(simulation, agent, story);
    fold_repeats(story, ruse_world_tick_count(simulation.world()));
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
                              paint_(Style::bold, who), std::string(name_width_ - syntax::display_width(who), ' '),
                              paint_(entry.style, printable(entry.text)), entry.aside.empty() ? "" : "   ",
                              paint_(Style::faint, printable(entry.aside))));
  }
}

}  // namespace ruse::tools
