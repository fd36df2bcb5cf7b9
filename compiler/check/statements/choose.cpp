// `choose`, with its weights and options.
#include <algorithm>

#include "compiler/check/names/speller.h"
#include "compiler/check/state/open_choice.h"
#include "compiler/check/statements/statements.h"
#include "compiler/model/walk.h"
#include "compiler/warnings/names.h"

namespace ruse::check {

namespace {

const Target* check_option_target(Body& body, const Layer& layer, const syntax::Step& written) {
  if (written.block || written.call.path.names.size() != 1 || !written.call.arguments.empty() ||
      !written.limits.empty()) {
    body.error(written.span, "an option of a transition is just the name of a state, or `end` or `fail`");
    return body.keep(Target{Target::Kind::end});
  }
  const Name& name = written.call.path.last();
  if (name.text == "end" || name.text == "fail") {
    return body.keep(Target{name.text == "end" ? Target::Kind::end : Target::Kind::fail});
  }
  return body.keep(check_state_target(body, layer, name));
}

void check_option_step(Body& body, const syntax::Step& written, Option& option) {
  const CodeKind code = body.context.code;
  if (code != CodeKind::steps) {
    body.error(written.span, "{} cannot wait, so an option there must be a plain block", describe(code))
        .with_help(code == CodeKind::subtree ? fmt::format("write `{{ plan {} }}`", body.quote(written.span))
                                             : "write `weight 1: { ... }`");
  }
  const auto [step, instance, result] = check_step(body, written);
  option.step = step;
  if (!instance) return;
  option.text.replace(0, syntax::spelling(*body.module.tree, written.head).size(), step->text);
  if (body.is_kept())
    body.checker.step_offers[instance->symbol].push_back({&option, instance, written.call.arguments.size()});
}

// An option runs once the weighing is over, so it is checked as code outside the `choose`.
Option* check_option(Body& body, const OpenChoice& open_choice, const syntax::Step& written, bool is_discarded) {
  const ScopeGuard scope(body, written.span);
  const State* state = body.context.state;  // a table sees none
  body.context = open_choice.outside;
  body.context.state = state;
  body.context.is_discarded |= is_discarded;
  Option* option = body.keep(Option{step_text(body, written.span, written.block != nullptr), written.span});
  if (open_choice.layer) {
    option->target = check_option_target(body, *open_choice.layer, written);
    if (body.is_kept()) body.checker.target_offers[option->text].push_back(option);
  } else if (written.block && written.limits.empty()) {
    option->block = check_block(body, *written.block);
  } else {
    check_option_step(body, written, *option);
  }
  return option;
}

OpenChoice::Entry check_offered(Body& body, const OpenChoice& open_choice, const syntax::Step& written,
                                bool is_discarded) {
  std::vector<Use> used;
  std::vector<Use>* outer = std::exchange(body.uses, &used);
  Option* option = check_option(body, open_choice, written, is_discarded);
  body.uses = outer;
  std::erase_if(used, [&](const Use& use) { return is_within(use.declared, written.span); });
  if (outer) outer->insert(outer->end(), used.begin(), used.end());
  return {.option = option, .uses = std::move(used), .source = open_choice.source};
}

// As it is written, but for a name that the agent has replaced.
std::string line_text(const Body& body, const syntax::Step& written) {
  std::string text = syntax::spelling(*body.module.tree, written.span);
  if (!body.replacements || written.block) return text;
  const syntax::Path& path = written.call.path;
  const bool is_local = path.names.size() == 1 && body.find_local(path.last().text);
  Symbol* named = is_local ? nullptr : find_visible(body, path.names, Space::behaviour);
  const Symbol* meant = after_replacements(body, named);
  if (meant == named || body.context.open_choice->layer) return text;
  return text.replace(0, syntax::spelling(*body.module.tree, path.span).size(), meant->name.text);
}

// What makes it one option with a line of another table; nothing if no such line can be.
std::optional<std::pair<const Behaviour*, std::string>> shared_identity(const OpenChoice::Entry& entry) {
  const Step* step = entry.option->step;
  if (!step || !step->behaviour || std::ranges::any_of(entry.uses, &Use::variable)) return std::nullopt;
  const std::string& text = entry.option->text;
  return std::pair(step->behaviour, text.substr(std::min(text.find_first_of("( "), text.size())));
}

// Two files may each have a constant `reach`, so arguments that read the same may yet differ.
bool have_same_constants(const Step& one, const Step& other) {
  return std::ranges::equal(one.arguments, other.arguments, [](const Argument& a, const Argument& b) {
    return is_constant(a.value) == is_constant(b.value) && (!is_constant(a.value) || same_constant(a.value, b.value));
  });
}

std::optional<size_t> find_in_other_source(const OpenChoice& open_choice, const OpenChoice::Entry& offered) {
  const auto identity = open_choice.tables_used > 0 && !open_choice.loop ? shared_identity(offered) : std::nullopt;
  if (!identity) return std::nullopt;
  const auto [first, last] = open_choice.steps.equal_range(*identity);
  for (auto known = first; known != last; ++known) {
    const OpenChoice::Entry& entry = open_choice.entries[known->second];
    if (entry.source != offered.source && have_same_constants(*entry.option->step, *offered.option->step))
      return known->second;
  }
  return std::nullopt;
}

size_t add_entry(OpenChoice& open_choice, OpenChoice::Entry offered) {
  offered.option->number = static_cast<uint32_t>(open_choice.option_count++);
  offered.option->loop = open_choice.loop;
  if (const auto identity = open_choice.loop ? std::nullopt : shared_identity(offered))
    open_choice.steps.emplace(*identity, open_choice.entries.size());
  open_choice.entries.push_back(std::move(offered));
  return open_choice.entries.size() - 1;
}

// Whether the line may stand in the loops around it; if not, that is reported.
bool check_loops(Body& body, const OpenChoice& open_choice, const syntax::WeightStmt& written) {
  if (!open_choice.loop && !open_choice.unbounded_loop) return true;
  const Span keyword = first_word(body, written.span);
  if (written.line != syntax::WeightKind::weight) {
    body.error(keyword, "`{}` cannot stand in a loop", body.text(keyword))
        .with_help("each turn offers an option of its own, so work it into the `weight`");
  } else if (open_choice.layer) {
    body.error(keyword, "a transition's `weight` cannot stand in a loop").with_help("give each state one line");
  } else if (open_choice.unbounded_loop) {
    body.error(keyword, "`weight` can stand only in a loop whose turns can be counted beforehand")
        .with_help("go through a list, a map, an enum or a constant range, and test the rest with an `if`")
        .with_note(*open_choice.unbounded_loop, "this may go round any number of times");
  } else {
    return true;
  }
  return false;
}

bool refuse_naming_turns(Body& body, const OpenChoice& open_choice, const syntax::WeightStmt& written,
                         const Option& named) {
  const auto is_meant = [&](const OpenChoice::Entry& entry) {
    const Option& option = *entry.option;
    return option.loop && option.step && named.step && option.step->behaviour &&
           option.step->behaviour == named.step->behaviour;
  };
  const auto meant = std::ranges::find_if(open_choice.entries, is_meant);
  if (meant == open_choice.entries.end()) return false;
  body.error(written.step->span, "`{}` cannot name an option that a loop offers",
             body.text(first_word(body, written.span)))
      .with_help("work it into the `weight` in the loop")
      .with_note(meant->option->span, "it is offered here");
  return true;
}

// Only now is it known which variables change among the weights.
void note_copies(const OpenChoice& open_choice, const OpenChoice::Entry& entry) {
  std::unordered_set<const Variable*> seen;
  for (const Use& use : entry.uses) {
    if (!use.variable || !seen.insert(use.variable).second) continue;
    entry.option->variables.push_back(use.variable);
    if (open_choice.changing.contains(use.variable)) entry.option->copied.push_back(use.variable);
  }
}

void warn_unmatched(Body& body, const OpenChoice& open_choice, Span span, std::string_view line) {
  if (open_choice.is_lone_table) return;
  const std::string text = step_text(body, span, true);
  Diagnostic& warning = body.checker.report.warning(
      span, warnings::unmatched_option,
      fmt::format("this `{}` changes nothing, since no line above offers `{}`", line, text));
  warning.with_help("it applies to an earlier `weight` line whose step reads the same, word for word");
  constexpr size_t most_compared = 200;
  if (open_choice.entries.size() > most_compared) return;
  Speller speller(text);
  for (const OpenChoice::Entry& entry : open_choice.entries) {
    if (entry.has_weight && (entry.source != 0 || entry.option->span.begin < span.begin))
      speller.consider(entry.option->text);
  }
  speller.suggest(warning, span);
}

void require_otherwise(Body& body, Span keyword) {
  const bool has_result = body.instance && body.instance->function && body.instance->function->result;
  if (body.context.code != CodeKind::cleanup && !has_result) return;
  body.error(keyword, "{} cannot fail, so this `choose` needs an `otherwise`", describe(body.context.code))
      .with_help("add `otherwise: { ... }`, for when no option has any weight");
}

// For an editor: each option's share, in a block of constant weights.
void note_shares(Body& body, const Block& block) {
  std::unordered_map<const Option*, const Statement*> last_lines;
  const auto weight_of = [](const Statement& line) { return as_scalar(std::get<Weigh>(line.node).weight); };
  bool is_constant_band = true;
  for (const Statement* statement : block) {
    const auto* weigh = std::get_if<Weigh>(&statement->node);
    if (!weigh && !std::holds_alternative<Scope>(statement->node))
      for_each_block(*statement, [&](const Block& inner) { note_shares(body, inner); });
    // What a table or a `scale` makes of the weights is not known here.
    if (std::holds_alternative<Scope>(statement->node) || (weigh && weigh->kind == Weigh::Kind::scale))
      is_constant_band = false;
    if (!weigh || weigh->kind != Weigh::Kind::weight) continue;
    is_constant_band = is_constant_band && !(weigh->option && weigh->option->loop);
    is_constant_band = is_constant_band && weight_of(*statement);
    last_lines[weigh->option] = statement;
  }
  if (!is_constant_band || last_lines.size() < 2) return;
  std::vector<const Statement*> lines;
  float total = 0;
  for (const Statement* statement : block) {
    const auto* weigh = std::get_if<Weigh>(&statement->node);
    if (!weigh || weigh->kind != Weigh::Kind::weight || last_lines[weigh->option] != statement) continue;
    lines.push_back(statement);
    total += std::max(weight_of(*statement)->real, 0.0F);
  }
  if (!(total > 0)) return;
  for (const Statement* line : lines)
    body.checker.indexer.note_share(line->span, std::max(weight_of(*line)->real, 0.0F) / total);
}

Choose check_weighing(Body& body, OpenChoice& open_choice, const syntax::Block& written, Span span) {
  Choose choose{.span = span};
  {
    const ScopeGuard scope(body, span);
    if (body.context.in_loop) body.context.loop_barrier = "the weights of a `choose`";
    body.context.in_loop = false;
    body.context.open_choice = &open_choice;
    choose.block = check_block(body, written);
  }
  for (const OpenChoice::Entry& entry : open_choice.entries) {
    choose.options.push_back(entry.option);
    if (entry.option->loop) note_copies(open_choice, entry);
    if (entry.early_zero) warn_unmatched(body, open_choice, *entry.early_zero, "weight 0");
  }
  choose.otherwise = open_choice.otherwise;
  choose.option_count = static_cast<uint32_t>(open_choice.option_count);
  return choose;
}

}  // namespace

Target check_state_target(Body& body, const Layer& layer, const Name& name) {
  const auto& states = body.checker.states[&layer];
  if (const auto found = states.find(name.text); found != states.end()) {
    body.checker.indexer.refer(name.span, found->second->span);
    return {Target::Kind::state, found->second};
  }
  Diagnostic& error = body.error(name.span, "there is no state `{}` in this layer", name.text);
  if (body.checker.report.shows_errors()) {
    std::vector<std::string_view> names = state_names(layer);
    names.insert(names.end(), {"end", "fail"});
    suggest_among(error, name, names, "a transition here can lead to", "or");
  }
  return {Target::Kind::end};
}

StatementNode check_weight(Body& body, const syntax::WeightStmt& written) {
  const bool offers = written.line == syntax::WeightKind::weight;
  const auto kind = offers                                      ? Weigh::Kind::weight
                    : written.line == syntax::WeightKind::limit ? Weigh::Kind::limit
                                                                : Weigh::Kind::scale;
  Weigh weigh{nullptr, check_as(body, *written.weight, body.types.real), kind};
  if (!body.context.open_choice) return weigh;
  OpenChoice& open_choice = *body.context.open_choice;
  const syntax::Step& step = *written.step;
  const bool is_in_place = check_loops(body, open_choice, written);
  OpenChoice::Line line{open_choice.source, line_text(body, step), open_choice.loop};
  const auto known = open_choice.lines.find(line);
  OpenChoice::Entry offered = check_offered(body, open_choice, step, known != open_choice.lines.end() || !offers);
  std::optional<size_t> position =
      known != open_choice.lines.end() ? known->second : find_in_other_source(open_choice, offered);
  if (!offers) {
    if (position) weigh.option = open_choice.entries[*position].option;
    if (!position && is_in_place && !refuse_naming_turns(body, open_choice, written, *offered.option))
      warn_unmatched(body, open_choice, step.span, body.text(first_word(body, written.span)));
    return weigh;
  }

  const Constant* constant = as_scalar(weigh.weight);
  const bool is_zero = constant && constant->real == 0;
  if (!position) {
    if (is_zero && open_choice.source == 0) offered.early_zero = step.span;
    position = add_entry(open_choice, std::move(offered));
  } else if (const OpenChoice::Entry& earlier = open_choice.entries[*position];
             earlier.source == open_choice.source && offered.uses != earlier.uses) {
    body.error(step.span,
               "this reads the same as an earlier option, and so is that option, but its variables are others")
        .with_help("declare the variable once, around both lines; or give the two different names")
        .with_note(earlier.option->span, "the earlier one is here");
  }
  OpenChoice::Entry& entry = open_choice.entries[*position];
  if (entry.source == open_choice.source) open_choice.lines.emplace(std::move(line), *position);
  // A band may list at 0 what another band offers. But a weight that is always given undoes the 0.
  if (!is_zero && body.scope_span != open_choice.block) entry.early_zero.reset();
  entry.has_weight = entry.has_weight || !is_zero;
  weigh.option = entry.option;
  return weigh;
}

Block check_counted_loop(Body& body, const syntax::Block& written, Span head, std::optional<int64_t> turns,
                         const OptionLoop*& offers) {
  if (!body.context.open_choice) return check_loop_block(body, written);
  OpenChoice& open_choice = *body.context.open_choice;
  // Far beyond the limit, one count is as bad as another.
  const auto most_turns = static_cast<uint32_t>(std::clamp<int64_t>(turns.value_or(1), 1, 1 << 20));
  OptionLoop* loop = body.keep(OptionLoop{.turns = most_turns, .outer = open_choice.loop});
  OptionLoop* outer = std::exchange(open_choice.loop, loop);
  const std::optional<Span> unbounded = open_choice.unbounded_loop;
  if (!turns) open_choice.unbounded_loop = head;
  const uint64_t before = open_choice.option_count;
  Block block = check_loop_block(body, written);
  open_choice.loop = outer;
  open_choice.unbounded_loop = unbounded;
  const uint64_t per_turn = open_choice.option_count - before;
  if (per_turn == 0) return block;
  if (per_turn * loop->turns > most_options) {
    body.error(head, "this loop can offer {} options, and a `choose` has at most {}", per_turn * turns.value_or(1),
               most_options)
        .with_help("go through a shorter list: its capacity counts, and not what it holds");
    loop->turns = 1;
  }
  loop->options_per_turn = static_cast<uint32_t>(per_turn);
  open_choice.option_count = before + per_turn * loop->turns;
  open_choice.has_loops = true;
  offers = loop;
  return block;
}

void check_otherwise(Body& body, const syntax::OtherwiseStmt& written) {
  if (!body.context.open_choice) return;
  OpenChoice& open_choice = *body.context.open_choice;
  const Span keyword = first_word(body, written.span);
  if (open_choice.source != 0 || open_choice.is_lone_table) {
    body.error(keyword, "a table cannot have an `otherwise`").with_help("move it to the `choose` that uses the table");
    return;
  }
  if (open_choice.otherwise) {
    body.error(keyword, "this `choose` already has an `otherwise`")
        .with_note(open_choice.otherwise->span, "the first is here");
  } else if (body.scope_span != open_choice.block) {
    body.error(keyword, "`otherwise` must stand directly in its `choose`")
        .with_help("move it out; it can be a block with an `if` in it");
  }
  open_choice.otherwise = check_option(body, open_choice, *written.step, false);
}

Choose check_choose(Body& body, const syntax::ChooseStmt& written, const Layer* layer) {
  const Span keyword = first_word(body, written.span);
  if (!written.best) note_effect(body, Effect::draws, keyword);
  const size_t mistakes = body.checker.report.error_count();
  OpenChoice open_choice{written.body->span, body.context, layer};
  Choose choose = check_weighing(body, open_choice, *written.body, written.span);
  choose.best = written.best;
  const bool is_limited = open_choice.has_loops || open_choice.tables_used > 0;
  if (is_limited && open_choice.option_count > most_options && mistakes == body.checker.report.error_count()) {
    body.error(keyword, "this `choose` can have {} options, and the limit is {}", open_choice.option_count,
               most_options)
        .with_help("choose in two steps: first a kind of thing to do, and then among those");
  }
  if (!choose.otherwise) require_otherwise(body, keyword);
  if (body.checker.indexer.is_on() && !written.best) note_shares(body, choose.block);
  return choose;
}

Choose check_table(Body& body, const syntax::Block& written) {
  begin_code(body, CodeKind::steps);
  OpenChoice open_choice{.block = written.span, .outside = body.context, .is_lone_table = true};
  body.checker.open_tables.push_back(body.owner);
  Choose choose = check_weighing(body, open_choice, written, written.span);
  body.checker.open_tables.pop_back();
  // Whether nothing may be drawn is a question for each `choose` that uses it.
  choose.otherwise = body.keep(Option{});
  return choose;
}

}  // namespace ruse::check
