#include "compiler/check/effects/effects.h"

#include "compiler/check/state/body.h"

namespace ruse::check {
namespace {

constexpr uint32_t bit(Effect effect) { return 1U << static_cast<uint32_t>(effect); }
constexpr uint32_t any_change =
    bit(Effect::writes_key) | bit(Effect::commands) | bit(Effect::draws) | bit(Effect::posts);

struct Rule {
  uint32_t forbidden;
  std::string_view subject;
  std::string_view help;
};

Rule rule_of(Restriction restriction) {
  switch (restriction) {
    case Restriction::none: break;
    case Restriction::condition:
      return {any_change, "a condition that is tested again and again",
              "do that once beforehand, or in an `update` or an `every`, and test a variable that holds the result"};
    case Restriction::cooldown:
      return {any_change, "a cooldown", "work the time out elsewhere, keep it in a key, and name that key here"};
    case Restriction::query:
      return {any_change, "the stand-in of a query", "an `extern fn` with a result only answers; one without may act"};
    case Restriction::subtree:
      return {bit(Effect::writes_key) | bit(Effect::commands), "a subtree",
              "a subtree only decides: put this in an action, and `plan` that"};
    case Restriction::test:
      return {bit(Effect::needs_agent), "a test",
              "a test is no agent: reach a key through one, as in `boss.distance`, or let a behaviour do this"};
    case Restriction::starting_value:
      return {~0U, "a starting value", "start with a constant, and set the real value in a behaviour's `enter`"};
  }
  return {};
}

struct Wording {
  std::string_view to_do;
  std::string_view does;
};

Wording wording_of(Effect effect) {
  switch (effect) {
    case Effect::writes_key: return {"write the blackboard", "assigns a key"};
    case Effect::commands: return {"give a command", "gives one"};
    case Effect::draws: return {"draw a random number", "draws one"};
    case Effect::posts: return {"post an event", "posts one"};
    case Effect::needs_agent: return {"use what belongs to an agent", "does"};
    case Effect::needs_world: return {"use the clock or the game", "does"};
  }
  return {};
}

// Gives each routine the effect if it calls one that has it.
void spread(Effect effect, const std::vector<EffectSummary*>& routines) {
  const auto slot = static_cast<size_t>(effect);
  std::vector<EffectSummary*> reached;
  for (EffectSummary* effects : routines) {
    if (effects->causes[slot].present) reached.push_back(effects);
  }
  for (size_t next = 0; next < reached.size(); ++next) {
    const EffectSummary& callee = *reached[next];
    for (EffectSummary* caller : callee.callers) {
      if (caller->causes[slot].present || (caller->is_extern && effect != Effect::needs_agent)) continue;
      caller->causes[slot] = callee.causes[slot];
      reached.push_back(caller);
    }
  }
}

void judge(Checker& checker, const RestrictedCall& call) {
  const Rule rule = rule_of(call.restriction);
  for (size_t slot = 0; slot < effect_count; ++slot) {
    const auto effect = static_cast<Effect>(slot);
    const EffectSummary::Cause& cause = call.callee->causes[slot];
    if (!cause.present || (rule.forbidden & bit(effect)) == 0) continue;
    const Wording wording = wording_of(effect);
    checker.report.focus(call.caller, false);
    checker.report
        .error(call.span, "{} cannot {}, and {}`{}` {}", rule.subject, wording.to_do,
               call.callee->is_default ? "the default of " : "", call.name, wording.does)
        .with_help(std::string(rule.help))
        .with_note(cause.span, "it does so here");
    return;
  }
}

}  // namespace

void note_effect(Body& body, Effect effect, Span span) {
  const Rule rule = rule_of(body.context.restriction);
  if ((rule.forbidden & bit(effect)) != 0) {
    body.error(span, "{} cannot {}", rule.subject, wording_of(effect).to_do).with_help(std::string(rule.help));
    return;
  }
  if (!body.effects || (body.effects->is_extern && effect != Effect::needs_agent)) return;
  EffectSummary::Cause& cause = body.effects->causes[static_cast<size_t>(effect)];
  if (!cause.present) cause = {true, span};
}

void note_call(Body& body, EffectSummary& callee, std::string_view name, Span span) {
  if (body.effects) callee.callers.push_back(body.effects);
  if (body.context.restriction == Restriction::none || !body.checker.report.shows_errors()) return;
  body.checker.restricted_calls.push_back({&callee, name, span, body.context.restriction, body.instance});
}

void check_restricted_calls(Checker& checker) {
  std::vector<EffectSummary*> routines;
  for (Instance& instance : checker.instances) routines.push_back(&instance.effects);
  for (EffectSummary& effects : checker.default_effects) routines.push_back(&effects);
  for (size_t slot = 0; slot < effect_count; ++slot) spread(static_cast<Effect>(slot), routines);
  for (const RestrictedCall& call : checker.restricted_calls) judge(checker, call);
}

}  // namespace ruse::check
