// Loops that can go round for ever without waiting.
#include <fmt/format.h>

#include "compiler/warnings/turn.h"

namespace ruse::warnings {
namespace {

constexpr std::string_view how_time_passes =
    "time passes only at a `wait`, a `yield` or a step that waits (in a test, at `advance`)";

// Whether no way through the loop waits, leaves, or changes its condition.
bool always_spins(Survey& survey, const While& loop) {
  if (has_break(loop.block)) return false;
  Turn turn;
  for_each_statement(loop.block, [&](const Statement& inner) {
    if (!turn.waits_or_leaves) add_statement(survey, inner, turn);
  });
  return !turn.waits_or_leaves && !may_change(survey, loop.condition.test, turn) &&
         !(loop.condition.also && may_change(survey, loop.condition.also, turn));
}

}  // namespace

void examine_loop(Survey& survey, const Statement& statement, const While& loop) {
  const bool is_endless = always_holds(loop.condition);
  if (!is_endless && std::holds_alternative<Constant>(loop.condition.test->node)) return;
  constexpr uint32_t keyword_length = std::string_view("loop").size();
  const Span start = statement.span;
  const Span head{start.file, start.begin,
                  loop.condition.test ? loop.condition.test->span.end : start.begin + keyword_length};
  if (always_spins(survey, loop)) {
    survey
        .warn(head, endless_loop,
              is_endless
                  ? "this loop never waits and never ends, so it can only fault"
                  : "this loop never waits, and nothing in it changes its condition, so once entered it can only fault")
        .with_help(fmt::format("{}: add one, or a `break`", how_time_passes));
  } else if (const std::optional<syntax::Note> way = find_idle_way(survey, loop)) {
    survey
        .warn(head, endless_loop,
              "this loop can go round without a wait and with nothing changed, and then it can only fault")
        .with_help(fmt::format("{}: give every way through it one, or a `break`", how_time_passes))
        .with_note(way->span, way->message);
  }
}

}  // namespace ruse::warnings
