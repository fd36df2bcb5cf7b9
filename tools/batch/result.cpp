#include "tools/batch/result.h"

#include <fmt/format.h>

#include <cmath>

#include "tools/common/json.h"
#include "tools/simulation/arena_game.h"

namespace ruse::tools {
namespace {

std::map<std::string, uint64_t> times_chosen(const AgentTally& agent) {
  std::map<std::string, uint64_t> counts;
  for (const auto& [where, choice] : agent.choices) {
    for (const OptionTally& option : choice.options) counts[option.step] += option.chosen;
    if (!choice.otherwise.empty()) counts["otherwise: " + choice.otherwise] += choice.empty_draws;
  }
  return counts;
}

void add_fight(Json& result, const ArenaGame& game) {
  const std::vector<std::string>& teams = game.arena().scene().teams;
  result["winner"] = game.winner().empty() ? Json() : Json(game.winner());
  Json& agents = result["agents"] = Json::array();
  for (const arena::Body& body : game.arena().state().bodies) {
    if (!body.can_fight()) continue;
    const bool has_team = body.team >= 0 && body.team < std::ssize(teams);
    agents.push_back({{"name", body.name},
                      {"team", has_team ? Json(teams[body.team]) : Json()},
                      {"health", json_number(body.health)},
                      {"hits", body.hits},
                      {"misses", body.misses},
                      {"damage_dealt", json_number(body.damage_dealt)}});
  }
}

}  // namespace

std::string result_line(Simulation& simulation, const Scorer& scorer) {
  const double milliseconds = static_cast<double>(ruse_world_now(simulation.world())) / RUSE_MILLISECOND;
  Json result{{"seed", simulation.settings().seed},
              {"seconds", std::round(milliseconds) / 1000},
              {"hash", fmt::format("{:016x}", ruse_world_hash(simulation.world()))}};
  if (const auto* game = dynamic_cast<const ArenaGame*>(&simulation.game())) add_fight(result, *game);
  result["moves"] = Json::object();
  result["chosen"] = Json::object();
  for (const auto& [type, agent] : scorer.tally) {
    result["moves"][type] = agent.moves;
    result["chosen"][type] = times_chosen(agent);
  }
  result["faults"] = scorer.faults;
  return json_line(result);
}

}  // namespace ruse::tools
