#include "tools/debug/breakpoints.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

// A breakpoint on a head or a comment moves down to a statement, but not so far that it would be another's.
constexpr uint32_t furthest_move = 3;

bool is_place_to_stop(const vm::TraceInfo& trace) {
  return trace.kind == vm::TraceKind::statement || trace.kind == vm::TraceKind::transition;
}

// Throws a Failure if the condition cannot be worked out.
bool condition_holds(Twin& twin, Evaluator& evaluator, ruse_entity agent, std::string_view condition) {
  condition = trimmed(condition);
  if (constexpr std::string_view word = "agent "; condition.starts_with(word)) {
    const size_t end = std::min(condition.find(" if "), condition.size());
    const std::string_view who = trimmed(condition.substr(word.size(), end - std::min(end, word.size())));
    if (who != twin.simulation().name_of(agent)) return false;
    condition.remove_prefix(std::min(end + 4, condition.size()));
  }
  if (condition.empty()) return true;
  const Display value = evaluator.evaluate(twin, agent, top_of(twin, agent), std::string(condition));
  if (value.type != "bool") throw Failure(fmt::format("it is `{}`, not `bool`", value.type));
  return value.text == "true";
}

// A condition that is at fault stops too, or the mistake would pass for a line that is never reached.
std::optional<Stop> stop_for(Twin& twin, Evaluator& evaluator, const Breakpoint& breakpoint, ruse_entity agent,
                             Stop stop) {
  stop.breakpoint = breakpoint.id;
  try {
    if (!condition_holds(twin, evaluator, agent, breakpoint.condition)) return std::nullopt;
  } catch (const Failure& failure) {
    stop.reason = "breakpoint";
    stop.description = fmt::format("the condition `{}` cannot be tested: {}", breakpoint.condition, failure.what());
  }
  return stop;
}

// "Attack(slash" fits "Attack(slash, .opener)".
bool has_first_arguments(const std::string& label, std::string_view wanted) {
  const size_t open = wanted.find('(');
  if (open == std::string_view::npos) return true;
  const auto packed = [](std::string_view step) {
    std::string text(step.substr(std::min(step.find('('), step.size())));
    std::erase(text, ' ');
    if (text.ends_with(')')) text.pop_back();
    return text + ',';
  };
  return packed(label).starts_with(packed(wanted));
}

}  // namespace

std::vector<int> Breakpoints::replace(Breakpoint::Kind kind, const std::string& file,
                                      std::vector<Breakpoint> breakpoints) {
  std::erase_if(all_, [&](const auto& entry) {
    return entry.second.kind == kind && (kind != Breakpoint::Kind::line || entry.second.subject == file);
  });
  std::vector<int> ids;
  for (Breakpoint& breakpoint : breakpoints) {
    ids.push_back(breakpoint.id = ++last_id_);
    breakpoint.problem = "the game has not ticked yet";
    all_[last_id_] = std::move(breakpoint);
  }
  return ids;
}

void Breakpoints::bind(Twin& twin, const FileNamer& name_of) {
  by_position_ = by_node_ = by_event_ = {};
  on_keys_.clear();
  const Tables& tables = twin.tables();
  for (auto& [id, breakpoint] : all_) {
    breakpoint.problem.clear();
    if (breakpoint.kind == Breakpoint::Kind::line) bind_line(tables, breakpoint, name_of(breakpoint.subject));
    if (breakpoint.kind == Breakpoint::Kind::name) bind_name(tables, breakpoint);
    if (breakpoint.kind != Breakpoint::Kind::key) continue;
    breakpoint.key.reset();
    for (uint32_t key = 0; key < tables.keys.size(); ++key) {
      if (text_of(tables, tables.keys[key].name) == breakpoint.subject) breakpoint.key = key;
    }
    if (!breakpoint.key) {
      breakpoint.problem = "the program has no such key";
      continue;
    }
    breakpoint.value = read_key_of(twin.world(), breakpoint.agent, *breakpoint.key);
    on_keys_.push_back(id);
  }
}

// It stops before the first statement of its line, in each copy that the compiler has made of that.
void Breakpoints::bind_line(const Tables& tables, Breakpoint& breakpoint, const std::string& file) {
  std::pair<uint32_t, uint32_t> first{UINT32_MAX, 0};
  std::set<uint32_t> rows;
  for (const vm::TraceInfo& trace : tables.traces) {
    const vm::Position& at = tables.positions[trace.position];
    const std::pair place{at.line, at.column};
    if (!is_place_to_stop(trace) || at.line < breakpoint.line || at.line - breakpoint.line > furthest_move ||
        place > first || text_of(tables, at.file) != file)
      continue;
    if (std::exchange(first, place) != place) rows.clear();
    rows.insert(trace.position);
  }
  breakpoint.bound_line = rows.empty() ? breakpoint.line : first.first;
  for (const uint32_t row : rows) by_position_.emplace(row, breakpoint.id);
  if (rows.empty())
    breakpoint.problem = file.empty() ? "this file is not in the program" : "no agent runs a statement here";
}

void Breakpoints::bind_name(const Tables& tables, Breakpoint& breakpoint) {
  const std::string name = without_arguments(trimmed(breakpoint.subject));
  const NameMatch match(name);
  std::vector<std::string> names;
  bool is_bound = false;
  const auto consider = [&](std::multimap<uint32_t, int>& bound, uint32_t row, const std::string& full_name) {
    names.push_back(full_name.substr(full_name.rfind('.') + 1));
    if (!match.fits(full_name)) return;
    bound.emplace(row, breakpoint.id);
    is_bound = true;
  };
  // Children are earlier rows, so going backward gives each state the path of its machine: "Guard.Fight.Close".
  std::vector<std::string> paths(tables.nodes.size());
  for (uint32_t row = tables.nodes.size(); row-- > 0;) {
    const vm::NodeInfo& node = tables.nodes[row];
    const bool is_state = node.kind == vm::NodeKind::state;
    if (vm::is_behaviour(node.kind)) paths[row] = without_arguments(text_of(tables, node.name));
    if (is_state) paths[row] += '.' + std::string(text_of(tables, node.name));
    if (is_state || vm::is_behaviour(node.kind)) consider(by_node_, row, paths[row]);
    for (const vm::StateInfo& state : tables.states[node.states]) {
      for (const vm::ChildInfo& child : tables.children[state.children]) paths[child.node] = paths[row];
    }
  }
  for (uint32_t row = 0; row < tables.events.size(); ++row)
    consider(by_event_, row, text_of(tables, tables.events[row].name));
  if (!is_bound)
    breakpoint.problem = fmt::format("there is no behaviour, state or event `{}`{}", name, suggestion(name, names));
}

std::optional<Stop> Breakpoints::check(Twin& twin, Evaluator& evaluator, bool wants_stop) {
  if (std::optional<Stop> stop = check_keys(twin, evaluator, wants_stop); stop || !wants_stop) return stop;
  const Moment& moment = twin.moment();
  if (moment.kind == Moment::Kind::fault && stops_on_faults)
    return Stop{"exception", moment.fault->message, moment.agent};
  const bool is_line = moment.kind == Moment::Kind::line, is_start = moment.kind == Moment::Kind::start;
  if (!is_line && !is_start && moment.kind != Moment::Kind::event) return std::nullopt;

  const auto [first, last] = is_line ? by_position_.equal_range(moment.position)
                                     : (is_start ? by_node_ : by_event_).equal_range(moment.subject);
  for (auto bound = first; bound != last; ++bound) {
    const Breakpoint& breakpoint = all_.at(bound->second);
    if (is_start && !has_first_arguments(moment.frame->label, breakpoint.subject) &&
        !has_first_arguments(moment.frame->call, breakpoint.subject))
      continue;
    Stop stop{is_line ? "breakpoint" : "function breakpoint", "", moment.agent};
    if (!is_line)
      stop.description =
          is_start ? moment.frame->label + " starts"
                   : shown_name(twin.tables(), twin.tables().events[moment.subject]) + std::string(" arrives");
    if (std::optional<Stop> found = stop_for(twin, evaluator, breakpoint, moment.agent, std::move(stop))) return found;
  }
  return std::nullopt;
}

std::optional<Stop> Breakpoints::check_keys(Twin& twin, Evaluator& evaluator, bool wants_stop) {
  std::optional<Stop> first;
  for (const int id : on_keys_) {
    Breakpoint& breakpoint = all_.at(id);
    const auto before = std::exchange(breakpoint.value, read_key_of(twin.world(), breakpoint.agent, *breakpoint.key));
    if (!wants_stop || first || !before || !breakpoint.value || before == breakpoint.value) continue;

    const Tables& tables = twin.tables();
    const vm::KeyInfo& key = tables.keys[*breakpoint.key];
    const Twin::Statement& latest = twin.latest();
    // The game writes between ticks, so its change is seen before any statement of the next.
    const bool is_by_script = key.kind != vm::KeyKind::world && latest.agent != RUSE_NO_ENTITY &&
                              (latest.agent == breakpoint.agent || key.kind == vm::KeyKind::shared);
    std::string writer = "by the game";
    if (is_by_script) {
      const vm::Position& at = tables.positions[latest.position];
      writer = "at " + twin.files().brief(twin.files().place(text_of(tables, at.file), at.line));
    }
    const std::string description = fmt::format("{} changed from {} to {}, {}", shown_name(tables, key),
                                                display_of(twin, {"", key.type, *before}).text,
                                                display_of(twin, {"", key.type, *breakpoint.value}).text, writer);
    first = stop_for(twin, evaluator, breakpoint, breakpoint.agent,
                     {"data breakpoint", description, is_by_script ? latest.agent : breakpoint.agent});
  }
  return first;
}

}  // namespace ruse::tools
