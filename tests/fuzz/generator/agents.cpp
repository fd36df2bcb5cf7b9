// Agents, with their starting values, `run` lines and replacements.
#include <algorithm>

#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {
namespace {

// All that `name` leads to, with itself only if it is in a circle.
std::set<std::string> reached_from(const std::string& name, const Declared& declared,
                                   const Replacements& replacements) {
  std::set<std::string> reached;
  for (std::vector<std::string> left{name}; !left.empty();) {
    const std::string author = std::move(left.back());
    left.pop_back();
    const auto mentions = declared.mentions.find(author);
    if (mentions == declared.mentions.end()) continue;
    for (const std::string& mention : mentions->second) {
      const std::string meant = meaning_of(mention, author, replacements);
      if (reached.insert(meant).second) left.push_back(meant);
    }
  }
  return reached;
}

// No behaviour may start itself, and no name may be replaced in a circle.
bool can_add(const Replacement& added, Replacements replacements, const Declared& declared) {
  if (added.before == added.after || std::ranges::count(replacements, added.after, &Replacement::before) != 0)
    return false;
  replacements.push_back(added);
  return std::ranges::none_of(replacements, [&](const Replacement& each) {
    return reached_from(each.after, declared, replacements).contains(each.after);
  });
}

Replacements fitting_replacements(const Declared& declared) {
  Replacements fitting = {{"sees", "spies"}, {"twice", "thrice"}, {"Swing", "Lunge"}, {"Rest", "Unbound"}};
  for (const auto* kind : {&declared.functions, &declared.behaviours, &declared.subtrees, &declared.tables}) {
    for (const Callable& before : *kind) {
      for (const Callable& after : *kind) {
        // Scripts ask about a machine's first state, which no other kind has.
        const bool keeps_states = before.name[0] != 'M' || after.name[0] == 'M';
        if (before.parameters == after.parameters && before.result == after.result && keeps_states)
          fitting.push_back({before.name, after.name});
      }
    }
  }
  return fitting;
}

}  // namespace

// Each names something that the agent runs by now, so that they often chain.
void Writer::replace_lines(AgentType& agent, int count) {
  const Replacements fitting = fitting_replacements(declared_);
  for (; count > 0; --count) {
    std::set<std::string> reached;
    for (const std::string& run : agent.runs) {
      const std::string meant = meaning_of(run, "", agent.replacements);
      reached.insert(meant);
      reached.merge(reached_from(meant, declared_, agent.replacements));
    }
    Replacements candidates;
    for (const Replacement& each : fitting) {
      if (reached.contains(each.before) && can_add(each, agent.replacements, declared_)) candidates.push_back(each);
    }
    if (candidates.empty()) return;
    const Replacement& chosen = agent.replacements.emplace_back(dice_.pick(candidates));
    text_ += "replace " + chosen.before + " with " + chosen.after + "\n";
  }
}

void Writer::run_line(AgentType& agent, const Callable& behaviour, std::string_view lead) {
  if (std::ranges::count(agent.runs, behaviour.name) != 0) return;
  agent.runs.push_back(behaviour.name);
  if (lead == " or ") text_.pop_back();
  text_ += lead;
  call_with_constants(behaviour, behaviour.parameters.size());
  text_ += '\n';
}

// Some are for keys that the agent's code never reaches, and that only this makes it carry.
void Writer::starting_values(int count) {
  std::set<std::string> keys;
  for (; count > 0; --count) {
    const std::string_view form = dice_.pick(starting_value_forms()).text;
    if (keys.emplace(form.substr(0, form.find(' '))).second) fill_copy(std::string(form) + "\n", {});
  }
}

void Writer::write_watcher(const std::string& name) {
  text_ += "action " + name + " {\n";
  lines(watcher_forms(), 1, {});
  text_ += '}';
}

AgentType Writer::write_agent(const std::string& name, const AgentType* base, const std::string& watcher) {
  const auto any_behaviour = [&] {
    const size_t count = declared_.behaviours.size() - Declared::common_behaviours;
    return declared_.behaviours[Declared::common_behaviours + dice_.below(count)];
  };
  AgentType agent = base != nullptr ? *base : AgentType{};
  agent.name = name;
  text_ += "agent " + name + (base != nullptr ? ": " + base->name : "") + " {\n";
  const bool differs_only_in_values = base != nullptr && watcher.empty() && dice_.one_in(2);
  starting_values(differs_only_in_values ? dice_.between(0, 4) : dice_.pick({0, 0, 1, 2}));
  if (differs_only_in_values) {
    text_ += '}';
    return agent;
  }
  if (base == nullptr) run_line(agent, name == "Main" ? declared_.behaviours.back() : any_behaviour(), "run ");
  if (dice_.one_in(base == nullptr ? 2 : 4))
    run_line(agent, any_behaviour(), base == nullptr && dice_.one_in(2) ? " or " : "run ");
  if (!watcher.empty()) run_line(agent, {.name = watcher}, "run ");
  replace_lines(agent, base != nullptr ? dice_.between(watcher.empty() ? 1 : 0, 3) : dice_.one_in(6));
  text_ += '}';
  return agent;
}

}  // namespace ruse::fuzz
