// `choose`, with its weights and options.
#include <algorithm>

#include "compiler/check/names/speller.h"
#include "compiler/check/statements/statements.h"
#include "compiler/model/walk.h"
#include "compiler/warnings/names.h"

namespace ruse::check {

// A `choose` whose block is being checked.
struct Weighing {
  struct Entry {
    const Option* option = nullptr;  // null while only `limit` lines have named it
    std::vector<Span> variables;     // where those that it reads are declared
    bool has_weight = false;         // other than a constant 0
    std::optional<Span> early_zero;  // a `weight 0` that came before any other weight
  };

  const syntax::ChooseStmt& written;
  Setting outside;
  const Layer* layer;
  std::unordered_map<std::string, size_t> positions;
  std::vector<Entry> entries;
  const Option* otherwise = nullptr;
};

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
  const Code code = body.setting.code;
  if (code != Code::steps) {
    body.error(written.span, "{} cannot wait, so an option there must be a plain block", describe(code))
        .with_help(code == Code::subtree ? fmt::format("write `{{ plan {} }}`", body.quote(written.span))
                                         : "write `weight 1: { ... }`");
  }
  const auto [step, instance] = check_step(body, written);
  option.step = step;
  if (!instance) return;
  option.text.replace(0, syntax::spelling(*body.module.tree, written.head).size(), step->text);
  if (body.is_kept())
    body.checker.step_offers[instance->symbol].push_back({&option, instance, written.call.arguments.size()});
}

// An option runs once the weighing is over, so it is checked as code outside the `choose`.
const Option* check_option(Body& body, const Weighing& weighing, const syntax::Step& written, bool is_discarded) {
  const Nested scope(body, written.span);
  body.setting = weighing.outside;
  body.setting.is_discarded |= is_discarded;
  Option* option = body.keep(Option{step_text(body, written.span, written.block != nullptr), written.span});
  if (weighing.layer) {
    option->target = check_option_target(body, *weighing.layer, written);
    if (body.is_kept()) body.checker.target_offers[option->text].push_back(option);
  } else if (written.block && written.limits.empty()) {
    option->block = check_block(body, *written.block);
  } else {
    check_option_step(body, written, *option);
  }
  return option;
}

struct Offered {
  const Option* option;
  std::vector<Span> variables;
};

Offered check_offered(Body& body, const Weighing& weighing, const syntax::Step& written, bool is_discarded) {
  std::vector<Span> used;
  std::vector<Span>* outer = std::exchange(body.uses, &used);
  const Option* option = check_option(body, weighing, written, is_discarded);
  body.uses = outer;
  std::erase_if(
      used, [&](Span declared) { return declared.begin >= written.span.begin && declared.end <= written.span.end; });
  if (outer) outer->insert(outer->end(), used.begin(), used.end());
  return {option, std::move(used)};
}

void warn_unmatched(Body& body, const Weighing& weighing, Span span, std::string_view line) {
  const std::string text = step_text(body, span, true);
  Diagnostic& warning = body.checker.report.warning(
      span, warnings::unmatched_option,
      fmt::format("this `{}` changes nothing, since no line above offers `{}`", line, text));
  warning.with_help("it applies to an earlier `weight` line whose step reads the same, word for word");
  constexpr size_t most_compared = 200;
  if (weighing.entries.size() > most_compared) return;
  Speller speller(text);
  for (const Weighing::Entry& entry : weighing.entries) {
    if (entry.has_weight && entry.option->span.begin < span.begin) speller.consider(entry.option->text);
  }
  speller.suggest(warning, span);
}

void require_otherwise(Body& body, Span keyword) {
  const bool has_result = body.instance && body.instance->function && body.instance->function->result;
  if (body.setting.code != Code::cleanup && !has_result) return;
  body.error(keyword, "{} cannot fail, so this `choose` needs an `otherwise`", describe(body.setting.code))
      .with_help("add `otherwise: { ... }`, for when no option has any weight");
}

// For an editor: each option's share, in a block of constant weights.
void note_shares(Body& body, const Block& block) {
  std::unordered_map<const Option*, const Statement*> last_lines;
  const auto weight_of = [](const Statement& line) { return as_scalar(std::get<Weigh>(line.node).weight); };
  bool is_constant_band = true;
  for (const Statement* statement : block) {
    const auto* weigh = std::get_if<Weigh>(&statement->node);
    if (!weigh) for_each_block(*statement, [&](const Block& inner) { note_shares(body, inner); });
    if (!weigh || weigh->limits) continue;
    is_constant_band = is_constant_band && weight_of(*statement);
    last_lines[weigh->option] = statement;
  }
  if (!is_constant_band || last_lines.size() < 2) return;
  std::vector<const Statement*> lines;
  float total = 0;
  for (const Statement* statement : block) {
    const auto* weigh = std::get_if<Weigh>(&statement->node);
    if (!weigh || weigh->limits || last_lines[weigh->option] != statement) continue;
    lines.push_back(statement);
    total += std::max(weight_of(*statement)->real, 0.0F);
  }
  if (!(total > 0)) return;
  for (const Statement* line : lines)
    body.checker.indexer.note_share(line->span, std::max(weight_of(*line)->real, 0.0F) / total);
}

}  // namespace

Target check_state_target(Body& body, const Layer& layer, const Name& name) {
  const auto& states = body.checker.states[&layer];
  if (const auto found = states.find(name.text); found != states.end()) {
    body.checker.indexer.refer(name.span, found->second->span);
    return {Target::Kind::state, found->second};
  }
  Diagnostic& error = body.error(name.span, "there is no state `{}` in this layer", name.text);
  if (body.checker.report.is_listening()) {
    std::vector<std::string_view> names = state_names(layer);
    names.insert(names.end(), {"end", "fail"});
    suggest_among(error, name, names, "a transition here can lead to", "or");
  }
  return {Target::Kind::end};
}

StatementNode check_weight(Body& body, const syntax::WeightStmt& written) {
  Weigh weigh{nullptr, check_as(body, *written.weight, body.types.real), written.is_limit};
  if (!body.setting.weighing) return weigh;
  Weighing& weighing = *body.setting.weighing;
  const syntax::Step& step = *written.step;
  if (body.setting.in_loop) {
    body.error(first_word(body, written.span), "`{}` cannot stand in a loop", written.is_limit ? "limit" : "weight")
        .with_help("each line is one option; to draw from a list, write `xs.pick(f)`");
  }
  const auto [position, is_new] =
      weighing.positions.emplace(syntax::spelling(*body.module.tree, step.span), weighing.entries.size());
  if (is_new) weighing.entries.emplace_back();
  Weighing::Entry& entry = weighing.entries[position->second];
  Offered offered = check_offered(body, weighing, step, entry.option || written.is_limit);
  const Constant* constant = as_scalar(weigh.weight);
  const bool is_zero = constant && constant->real == 0;
  if (!entry.option && written.is_limit) warn_unmatched(body, weighing, step.span, "limit");
  if (!entry.option && !written.is_limit && is_zero) entry.early_zero = step.span;
  // A band may list at 0 what another band offers. But a weight that is always given undoes the 0.
  if (!written.is_limit && !is_zero && body.scope_span != weighing.written.body->span) entry.early_zero.reset();
  if (!written.is_limit && !entry.option) {
    entry.option = offered.option;
    entry.variables = std::move(offered.variables);
  } else if (!written.is_limit && offered.variables != entry.variables) {
    body.error(step.span,
               "this reads the same as an earlier option, and so is that option, but its variables are others")
        .with_help("declare the variable once, around both lines; or give the two different names")
        .with_note(entry.option->span, "the earlier one is here");
  }
  entry.has_weight = entry.has_weight || (!written.is_limit && !is_zero);
  weigh.option = entry.option;
  return weigh;
}

void check_otherwise(Body& body, const syntax::OtherwiseStmt& written) {
  if (!body.setting.weighing) return;
  Weighing& weighing = *body.setting.weighing;
  const Span keyword = first_word(body, written.span);
  if (weighing.otherwise) {
    body.error(keyword, "this `choose` already has an `otherwise`")
        .with_note(weighing.otherwise->span, "the first is here");
  } else if (body.scope_span != weighing.written.body->span) {
    body.error(keyword, "`otherwise` must stand directly in its `choose`")
        .with_help("move it out; it can be a block with an `if` in it");
  }
  weighing.otherwise = check_option(body, weighing, *written.step, false);
}

Choose check_choose(Body& body, const syntax::ChooseStmt& written, const Layer* layer) {
  const Span keyword = first_word(body, written.span);
  Weighing weighing{written, body.setting, layer};
  Choose choose{.best = written.best, .span = written.span};
  if (!written.best) note_effect(body, Effect::draws, keyword);
  {
    const Nested scope(body, written.span);
    if (body.setting.in_loop) body.setting.loop_barrier = "the weights of a `choose`";
    body.setting.in_loop = false;
    body.setting.weighing = &weighing;
    choose.block = check_block(body, *written.body);
  }
  for (const Weighing::Entry& entry : weighing.entries) {
    if (entry.option) choose.options.push_back(entry.option);
    if (entry.early_zero) warn_unmatched(body, weighing, *entry.early_zero, "weight 0");
  }
  choose.otherwise = weighing.otherwise;
  if (!choose.otherwise) require_otherwise(body, keyword);
  if (body.checker.indexer.is_on() && !written.best) note_shares(body, choose.block);
  return choose;
}

}  // namespace ruse::check
