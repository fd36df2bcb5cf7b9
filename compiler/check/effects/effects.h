// Effect inference: what code does besides giving a value, and the places where some of that is not allowed.
//
// A condition may not write a key, even through a function that is declared later. So each body first notes its own
// effects and its calls. Once all are checked, effects spread from callees to callers, and the restricted calls are
// judged.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.h"

namespace ruse::check {

struct Body;
struct Checker;
struct Instance;

enum class Effect : uint8_t { writes_key, commands, draws, posts, needs_agent, needs_world };
inline constexpr size_t effect_count = 6;

enum class Restriction : uint8_t { none, condition, cooldown, query, subtree, test, starting_value };

// The effects of code that can be called: a function's body, or a default value.
struct EffectSummary {
  struct Cause {
    bool present = false;
    syntax::Span span;  // of the code that has the effect, however many calls away
  };
  std::array<Cause, effect_count> causes;
  std::vector<EffectSummary*> callers;
  bool is_extern = false;   // what its stand-in does is the game's business
  bool is_default = false;  // it works out the default of a parameter or a field

  bool has(Effect effect) const { return causes[static_cast<size_t>(effect)].present; }
};

// A call that is judged once all bodies are known.
struct RestrictedCall {
  const EffectSummary* callee;
  std::string_view name;
  syntax::Span span;
  Restriction restriction;
  const Instance* caller;
};

void note_effect(Body& body, Effect effect, syntax::Span span);
void note_call(Body& body, EffectSummary& callee, std::string_view name, syntax::Span span);

void check_restricted_calls(Checker& checker);
void check_recursion(Checker& checker);

}  // namespace ruse::check
