#include "tools/batch/result.h"

#include <fmt/format.h>

#include <cmath>

#include "tools/simulation/arena_game.h"
#include "tools/terminal/interruption.h"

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

Json name_or_null(const std::string& name) { return name.empty() ? Json() : Json(name); }

void add_fight(Json& line, const RunResult& result, const std::vector<std::string>& teams) {
  line["winner"] = name_or_null(result.winner);
  Json& agents = line["agents"] = Json::array();
  for (const arena::Body& body : *result.bodies) {
    if (!body.can_fight()) continue;
    const bool has_team = body.team >= 0 && body.team < std::ssize(teams);
    agents.push_back({{"name", body.name},
                      {"team", has_team ? Json(teams[body.team]) : Json()},
                      {"health", json_number(body.health)},
                      {"hits", body.hits},
                      {"misses", body.misses},
                      {"damage_dealt", json_number(body.damage_dealt)}});
  }
  Json& by_type = line["blows"] = Json::object();
  for (const auto& [type, blows] : result.blows) {
    for (const auto& [name, tally] : blows) {
      by_type[type].push_back({{"move", name_or_null(name.move)},
                               {"blow", name.blow},
                               {"attempts", tally.attempts},
                               {"hits", tally.hits},
                               {"blocked", tally.blocked},
                               {"damage", json_number(static_cast<float>(tally.damage))}});
    }
  }
}

}  // namespace

std::optional<RunResult> play_run(const RunPlan& plan, const Settings& settings) {
  RunResult result{.seed = settings.seed};
  Scorer scorer;
  BlowCounter counter;
  KeySetter setter(plan.keys, plan.script);
  Simulation simulation(plan.program, settings, {&scorer, &setter}, plan.scene.make_game());
  auto* game = dynamic_cast<ArenaGame*>(&simulation.game());
  if (game != nullptr) {
    game->listen([&](const arena::Happening& happening) {
      counter.hear(simulation, happening);
      if (happening.kind == arena::Happening::Kind::unknown && !result.warnings.contains(happening.what))
        result.warnings[happening.what] = game->warning_of(happening);
    });
  }
  setter.start(simulation);
  for (const ruse_entity agent : simulation.agents()) {
    if (ruse_agent_info info; ruse_agent_describe(simulation.world(), agent, &info)) result.types.insert(info.type);
  }

  for (uint64_t left = simulation.ticks_in(*plan.scene.duration); left > 0 && !simulation.game().is_over(); --left) {
    if (Interruption::requested()) return std::nullopt;
    simulation.tick();
  }

  result.length = ruse_world_now(simulation.world());
  result.hash = ruse_world_hash(simulation.world());
  result.tally = std::move(scorer.tally);
  result.types.merge(scorer.spawned_types);
  result.faults = std::move(scorer.faults);
  if (game != nullptr) {
    game->listen(nullptr);
    result.bodies = game->arena().state().bodies;
    result.is_decided = game->is_over();
    result.winner = game->winner();
    result.blows = std::move(counter.blows);
  }
  return result;
}

Json result_json(const RunResult& result, const RunPlan& plan, const Json& sweep) {
  Json line{{"seed", result.seed}};
  if (!sweep.empty()) line["sweep"] = sweep;
  line["seconds"] = std::round(static_cast<double>(result.length) / RUSE_MILLISECOND) / 1000;
  line["hash"] = fmt::format("{:016x}", result.hash);
  if (result.bodies) add_fight(line, result, plan.scene.arena->scene.teams);
  line["moves"] = Json::object();
  line["chosen"] = Json::object();
  for (const auto& [type, agent] : result.tally) {
    line["moves"][type] = agent.moves;
    line["chosen"][type] = times_chosen(agent);
  }
  line["faults"] = result.faults;
  return line;
}

}  // namespace ruse::tools
