#include "tools/graph/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/driver/standard_library.h"
#include "tools/common/files.h"

namespace ruse::tools {
namespace {

using BehaviourKind = model::Behaviour::Kind;

constexpr const char* agent_look = R"(fillcolor="#3c4257", fontcolor=white)";
constexpr const char* action_look = R"(fillcolor="#f6f8fa")";
constexpr const char* extern_look = R"(style=filled, fillcolor="#e3f7e8", color="#3d9a5f")";
constexpr const char* goal_look = R"(fillcolor="#fff3d6", color="#c98a00")";
constexpr const char* controller_look = R"(fillcolor="#efe6ff", color="#7c5cd6")";
constexpr const char* machine_look = R"(fillcolor="#e2efff", color="#3b7dd8")";
constexpr const char* subtree_look = R"(shape=tab, style=filled, fillcolor="#f8f4ff", color="#7c5cd6")";
constexpr const char* choice_look = R"(shape=diamond, style=filled, margin=0.02, fillcolor="#fff3d6", color="#c98a00")";
constexpr const char* interrupt_look = R"(style="rounded,filled,dashed", fillcolor="#ffeceb", color="#d1453b")";
constexpr const char* interrupt_edge = R"(style=dashed, color="#d1453b")";

const char* look_of(BehaviourKind kind) {
  switch (kind) {
    case BehaviourKind::action: return action_look;
    case BehaviourKind::extern_action: return extern_look;
    case BehaviourKind::goal: return goal_look;
    case BehaviourKind::machine: return machine_look;
    case BehaviourKind::controller: return controller_look;
  }
  return action_look;
}

}  // namespace

void Drawing::agent(const model::Agent& agent) {
  lineage_ = agent.lineage;
  std::vector<std::string> facts{"agent"};
  if (!lineage_.empty()) {
    facts.push_back("variant of " + lineage_[1].name);
    for (const auto& [key, value] : agent.starting_values)
      facts.push_back(with_origin(key->name + " = " + words_.quote(value->span), value->span));
  }
  for (const model::Replacement& line : agent.replacements)
    facts.push_back(with_origin(fmt::format("replace {} with {}", line.replaced, line.replacement), line.span));
  const Spot root = dot_.node(agent.name, facts, agent_look);
  for (const std::vector<const model::Step*>& stack : agent.stacks) {
    for (const model::Step* each : stack) step(root, *each, {each == stack.front() ? "run" : "or", origin(each->span)});
  }
}

std::string Drawing::finish() {
  for (; !links_.empty(); links_.pop_front()) {
    const Link link = links_.front();
    depth_ = link.depth;
    dot_.edge(link.from, draw(*link.to), link.label, link.style);
  }
  return dot_.finish();
}

std::vector<std::string> Drawing::facts_of(const model::Behaviour& behaviour) const {
  std::vector<std::string> facts;
  if (!behaviour.lineage.empty()) facts.push_back("variant of " + behaviour.lineage[1].name);
  if (behaviour.result != nullptr) facts.push_back("gives " + behaviour.result->name);
  if (behaviour.period != nullptr) facts.push_back("every " + words_.quote(behaviour.period->span));
  if (behaviour.cooldown != nullptr) facts.push_back("cooldown " + words_.quote(behaviour.cooldown->span));
  return facts;
}

std::string Drawing::origin(syntax::Span member) const {
  if (lineage_.empty()) return "";
  const auto author = std::find_if(lineage_.begin(), lineage_.end(), [&](const model::Ancestor& each) {
    return each.text.file == member.file && each.text.begin <= member.begin && member.end <= each.text.end;
  });
  if (author == lineage_.begin()) return "";
  // What is in no declaration is a spreadsheet's cell.
  return "from " + (author != lineage_.end() ? author->name : file_name_of(sources_.path(member.file)));
}

std::string Drawing::with_origin(const std::string& text, syntax::Span member) const {
  const std::string from = origin(member);
  return from.empty() ? text : fmt::format("{}  ({})", text, from);
}

Dot::Spot Drawing::draw(const model::Behaviour& behaviour) {
  if (const auto known = drawn_.find(&behaviour); known != drawn_.end()) return known->second;
  lineage_ = behaviour.lineage;
  if (behaviour.kind == BehaviourKind::machine) return drawn_[&behaviour] = machine(behaviour);

  std::vector<std::string> facts = facts_of(behaviour);
  for (std::string& handler : handlers_of(behaviour.members)) facts.push_back(std::move(handler));
  const Spot root = drawn_[&behaviour] = dot_.node(behaviour.name, facts, look_of(behaviour.kind));
  if (behaviour.kind != BehaviourKind::extern_action) body(root, behaviour.body, true);
  if (behaviour.idle != nullptr) step(root, *behaviour.idle, {"idle", origin(behaviour.idle->span)}, "style=dotted");
  clauses(root, behaviour.members);
  return root;
}

// The library's behaviours are leaves, but for those that were given one of the script's to run, or that a `replace`
// has changed.
bool Drawing::is_opened(const model::Step& step) const {
  const model::Behaviour* behaviour = step.behaviour;
  if (behaviour == nullptr || behaviour->kind == BehaviourKind::extern_action) return false;
  if (drawn_.contains(behaviour)) return true;
  const bool is_own = !driver::is_library_path(sources_.path(behaviour->span.file));
  const bool wraps = behaviour->name != behaviour->declared_name && behaviour->kind == BehaviourKind::goal;
  return depth_ < most_depth_ && (is_own || wraps || behaviour->is_copy);
}

void Drawing::step(const Spot& from, const model::Step& step, std::vector<std::string> label, std::string_view style) {
  const model::Behaviour* behaviour = step.behaviour;
  if (behaviour == nullptr) {
    const Spot block = dot_.node("", {"{ … }" + words_.step(step).substr(step.text.size())}, action_look);
    dot_.edge(from, block, label, style);
    return body(block, step.block);
  }
  if (!is_opened(step))
    return dot_.edge(from, dot_.node(words_.step(step), facts_of(*behaviour), look_of(behaviour->kind)), label, style);
  if (const std::string whole = words_.step(step); whole != behaviour->name) label.push_back(whole);
  links_.push_back({from, behaviour, std::move(label), std::string(style), depth_ + 1});
}

void Drawing::body(const Spot& from, const model::Block& block, bool has_origins) {
  const std::vector<Lead> leads = words_.leads(block);
  size_t number = 0;
  for (const Lead& lead : leads) {
    const std::string order = leads.size() > 1 ? fmt::format("{}. ", ++number) : "";
    const std::vector<std::string> label{order + lead.condition, has_origins ? origin(lead.statement->span) : ""};
    std::visit(
        [&]<class Node>(const Node& node) {
          if constexpr (std::is_same_v<Node, model::Choose>) {
            choice(from, node, label);
          } else if constexpr (std::is_same_v<Node, model::RunSubtree>) {
            subtree(from, node, label);
          } else if constexpr (std::is_same_v<Node, model::Jump>) {
            const Spot stop =
                dot_.node("", {"stop"}, R"(shape=octagon, margin=0.02, style=filled, fillcolor="#ffeceb")");
            dot_.edge(from, stop, label);
          } else if constexpr (std::is_same_v<Node, model::RequestSpawn>) {
            dot_.edge(from, dot_.node("", {words_.quote(lead.statement->span)}, agent_look), label);
          } else if constexpr (requires { node.step; }) {
            step(from, *node.step, label);
          }
        },
        lead.statement->node);
  }
}

Dot::Spot Drawing::fork_of(const model::Choose& choose) {
  return dot_.node("", {choose.best ? "best" : "choose"}, choice_look);
}

void Drawing::choice(const Spot& from, const model::Choose& choose, const std::vector<std::string>& label) {
  const Spot fork = fork_of(choose);
  dot_.edge(from, fork, label);
  const auto offer = [&](const model::Option& option, const std::vector<std::string>& weights, const char* style) {
    if (option.step != nullptr) return step(fork, *option.step, weights, style);
    const Spot block = dot_.node("", {words_.leads(option.block).empty() ? option.text : "{ … }"}, action_look);
    dot_.edge(fork, block, weights, style);
    body(block, option.block);
  };
  for (const model::Option* option : choose.options) offer(*option, words_.weights(choose, *option), weight_edge);
  if (choose.otherwise != nullptr) offer(*choose.otherwise, {"otherwise"}, "style=dotted");
}

void Drawing::clauses(const Spot& from, const model::Members& members) {
  for (const model::Clause& clause : members.clauses) {
    if (clause.kind != model::Clause::Kind::interrupt) continue;
    const Spot interrupt = dot_.node("", {words_.trigger(clause)}, interrupt_look);
    dot_.edge(from, interrupt, {origin(clause.span)}, interrupt_edge);
    body(interrupt, clause.block);
  }
}

void Drawing::subtree(const Spot& from, const model::RunSubtree& call, const std::vector<std::string>& label) {
  const auto [entry, is_new] = subtrees_.try_emplace(call.subtree);
  if (is_new) entry->second = dot_.node(call.subtree->name, {"subtree"}, subtree_look);
  dot_.edge(from, entry->second, label, R"(color="#7c5cd6")");
  if (is_new) body(entry->second, call.subtree->body);
}

}  // namespace ruse::tools
