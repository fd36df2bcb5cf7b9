// How a `choose` gets on with cooldowns.
#include <fmt/format.h>

#include "compiler/warnings/survey.h"

namespace ruse::warnings {
namespace {

bool has_cooldown(const Step* step) { return step && step->behaviour && step->behaviour->cooldown; }

// What may have been offered so far, on the paths that lead to some line. A path that has offered an option without
// a cooldown is of no more interest.
struct Paths {
  bool with_nothing = false;
  bool with_only_cooling = false;

  void join(const Paths& other) {
    with_nothing = with_nothing || other.with_nothing;
    with_only_cooling = with_only_cooling || other.with_only_cooling;
  }
  bool any() const { return with_nothing || with_only_cooling; }
};

// `safe_branchings` counts those that offer such an option on some of their paths only.
Paths follow_offers(const Block& block, Paths paths, size_t& safe_branchings) {
  for (const Statement* statement : block) {
    if (const auto* weigh = std::get_if<Weigh>(&statement->node)) {
      const auto* constant = std::get_if<Constant>(&weigh->weight->node);
      if (weigh->kind != Weigh::Kind::weight || (constant && constant->real <= 0)) continue;
      paths = {false, paths.any() && has_cooldown(weigh->option->step)};
    } else if (std::holds_alternative<Scope>(statement->node) || is_loop(*statement)) {
      for_each_block(*statement, [&](const Block& lines) { paths = follow_offers(lines, paths, safe_branchings); });
    } else if (std::holds_alternative<If>(statement->node) || std::holds_alternative<Match>(statement->node)) {
      Paths after;
      bool has_safe_arm = false;
      for_each_block(*statement, [&](const Block& arm) {
        const Paths end = follow_offers(arm, paths, safe_branchings);
        has_safe_arm = has_safe_arm || !end.any();
        if (can_reach_end(arm)) after.join(end);
      });
      if (has_safe_arm && after.any()) ++safe_branchings;
      paths = after;
    }
  }
  return paths;
}

// Adds the behaviours and timers that the code asks about with `ready` and `since`.
void collect_questions(const Block& block, std::unordered_set<const void*>& asked) {
  for_each_statement(block, [&](const Statement& statement) {
    for_each_part(statement, [&](const Expression& part) {
      if (const auto* ready = std::get_if<Ready>(&part.node))
        asked.insert(ready->behaviours.begin(), ready->behaviours.end());
      if (const auto* since = std::get_if<Since>(&part.node)) asked.insert(since->timer);
    });
  });
}

void find_all_cooling(Survey& survey, const Choose& choose) {
  if (choose.otherwise) return;
  size_t safe_branchings = 0;
  // Two such branchings may well cover each other, as `if near` and `if not near` do.
  if (!follow_offers(choose.block, {true, false}, safe_branchings).with_only_cooling || safe_branchings > 1) return;
  // Its author has thought of cooldowns, in ways that the paths alone do not show.
  std::unordered_set<const void*> asked;
  collect_questions(choose.block, asked);
  if (!asked.empty()) return;
  constexpr uint32_t keyword_length = std::string_view("choose").size();
  survey
      .warn({choose.span.file, choose.span.begin, choose.span.begin + keyword_length}, all_cooling,
            "every option on offer may be cooling at once, and then this `choose` fails")
      .with_help("add a line such as `otherwise: { wait 500ms }`, or an option without a cooldown");
}

// A `choose` further in minds its own options.
void collect_cooling_steps(const Block& block, std::vector<const Step*>& steps) {
  for (const Statement* statement : block) {
    if (std::holds_alternative<Choose>(statement->node) || std::holds_alternative<Plan>(statement->node)) continue;
    for_each_step(*statement, [&](const Step& step) {
      if (has_cooldown(&step)) steps.push_back(&step);
      collect_cooling_steps(step.block, steps);
    });
    for_each_block(*statement, [&](const Block& inner) { collect_cooling_steps(inner, steps); });
  }
}

void find_hidden_cooldowns(Survey& survey, const Choose& choose) {
  std::vector<const Step*> steps;
  std::unordered_set<const void*> asked;
  for (const Option* option : choose.options) {
    const Block& block = option->step ? option->step->block : option->block;
    const size_t before = steps.size();
    collect_cooling_steps(block, steps);
    if (steps.size() > before) collect_questions(block, asked);
  }
  if (steps.empty()) return;
  collect_questions(choose.block, asked);
  for (const Step* step : steps) {
    const Behaviour& behaviour = *step->behaviour;
    if (asked.contains(&behaviour) || behaviour.timers.empty() || asked.contains(behaviour.timers.front())) continue;
    survey
        .warn(step->span, hidden_cooldown,
              fmt::format("`{}` has a cooldown, but this option is a block, so it is drawn even while that is cooling",
                          behaviour.declared_name))
        .with_help(fmt::format("offer it only `if ready({})`, or make the block an action with a cooldown of its own",
                               behaviour.declared_name));
  }
}

}  // namespace

void examine_choose(Survey& survey, const Choose& choose) {
  find_all_cooling(survey, choose);
  find_hidden_cooldowns(survey, choose);
}

}  // namespace ruse::warnings
