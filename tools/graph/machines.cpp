// Machines: states as boxes, a state with a layer as a cluster, and overrides in a red box of their own.
#include <algorithm>

#include "tools/graph/drawing.h"

namespace ruse::tools {
namespace {

constexpr const char* machine_frame = R"(style="rounded,filled", fillcolor="#f7faff", color="#3b7dd8")";
constexpr const char* layer_frame = R"(style="rounded,filled", fillcolor="#e2efff", color="#3b7dd8")";
constexpr const char* state_look = R"(color="#3b7dd8")";
constexpr const char* overrides_frame =
    R"(style="rounded,filled,dashed", fillcolor="#fff6f5", color="#d1453b", fontcolor="#d1453b")";
constexpr const char* override_edge = R"(style=dashed, color="#d1453b", fontcolor="#d1453b")";

}  // namespace

std::vector<std::string> Drawing::handlers_of(const model::Members& members) const {
  std::vector<std::string> heads;
  for (const model::Clause& clause : members.clauses) {
    if (clause.kind == model::Clause::Kind::handler) heads.push_back(with_origin(words_.trigger(clause), clause.span));
  }
  return heads;
}

Dot::Spot Drawing::machine(const model::Behaviour& behaviour) {
  std::vector<std::string> facts = facts_of(behaviour);
  for (std::string& handler : handlers_of(behaviour.members)) facts.push_back(std::move(handler));
  const std::string cluster = dot_.open(behaviour.name, facts, machine_frame);
  const Spot entry = layer(*behaviour.layer);
  dot_.close();
  return {entry.node, cluster};
}

Dot::Spot Drawing::layer(const model::Layer& layer) {
  const Spot entry = dot_.point();
  States states;
  for (const model::State* each : layer.states) states[each] = state(*each);
  dot_.edge(entry, states[layer.states.front()], {layer.resumes ? "or resume" : ""});

  Ends ends;
  for (const model::State* each : layer.states) {
    for (const model::Clause& clause : each->members.clauses) {
      if (clause.kind == model::Clause::Kind::transition) transition(states[each], clause, states, ends, "");
    }
  }
  if (layer.overrides.empty()) return entry;
  dot_.open("overrides", {}, overrides_frame);
  const Spot any = dot_.node("", {"any state"}, R"(color="#d1453b", fontcolor="#d1453b")");
  dot_.close();
  for (const model::Clause& clause : layer.overrides) transition(any, clause, states, ends, override_edge);
  return entry;
}

Dot::Spot Drawing::state(const model::State& state) {
  std::vector<std::string> lines{origin(state.span)};
  const model::Layer* inner = nullptr;
  for (const model::State::Component& component : state.components) {
    if (component.step != nullptr) {
      const std::string line = "do " + words_.step(*component.step);
      lines.push_back(origin(component.step->span) == lines[0] ? line : with_origin(line, component.step->span));
    }
    if (component.layer != nullptr) inner = component.layer;
  }
  for (std::string& handler : handlers_of(state.members)) lines.push_back(std::move(handler));

  Spot spot;
  if (inner == nullptr) {
    spot = dot_.node(state.name, lines, state_look);
  } else {
    spot.cluster = dot_.open(state.name, lines, layer_frame);
    spot.node = layer(*inner).node;
    dot_.close();
  }
  for (const model::State::Component& component : state.components) {
    if (component.step != nullptr && is_opened(*component.step))
      links_.push_back({spot, component.step->behaviour, {}, "style=dotted, arrowhead=empty", depth_ + 1});
  }
  return spot;
}

void Drawing::transition(const Spot& from, const model::Clause& clause, const States& states, Ends& ends,
                         std::string_view style) {
  using Kind = model::Target::Kind;
  const auto spot_of = [&](const model::Target& target) {
    if (target.kind == Kind::state) return states.at(target.state);
    const auto [entry, is_new] = ends.try_emplace(target.kind);
    if (is_new) {
      entry->second = dot_.node("", {target.kind == Kind::end ? "end" : "fail"},
                                "shape=doublecircle, style=filled, margin=0, width=0.4, fontsize=10");
    }
    return entry->second;
  };
  const std::vector<std::string> label{words_.trigger(clause), origin(clause.span)};
  if (clause.target.kind != Kind::choose) return dot_.edge(from, spot_of(clause.target), label, style);

  const model::Choose& choose = clause.target.choose;
  const Spot fork = fork_of(choose);
  dot_.edge(from, fork, label, style);
  for (const model::Option* option : choose.options)
    dot_.edge(fork, spot_of(*option->target), words_.weights(choose, *option), weight_edge);
  if (choose.otherwise != nullptr) dot_.edge(fork, spot_of(*choose.otherwise->target), {"otherwise"}, "style=dotted");
}

}  // namespace ruse::tools
