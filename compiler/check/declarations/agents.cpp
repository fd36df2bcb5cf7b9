// An agent's starting values, `run` lines and replacements, with those of its bases.
#include <algorithm>

#include "compiler/check/declarations/declarations.h"
#include "compiler/syntax/cells.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

const syntax::AgentDecl& agent_text(const Symbol& symbol) { return symbol.declaration->to<syntax::AgentDecl>(); }

// `agent` has its base's so far.
void add_starting_values(Body& body, const Symbol& symbol, Agent& agent) {
  std::vector<StartingValue> own = symbol.spreadsheet_values;
  for (const syntax::StartingValue& start : agent_text(symbol).values) {
    Symbol* key = resolve_started_key(body, start.key);
    const Expression* value = check_starting_value(body, *start.value, key ? key->type : body.types.unknown);
    if (key) own.push_back({key, value, start.span});
  }
  std::unordered_map<const Key*, size_t> places;
  for (const KeyValue& inherited : agent.starting_values) places.emplace(inherited.key, places.size());
  std::unordered_map<const Symbol*, const StartingValue*> given;
  for (const StartingValue& start : own) {
    Symbol* key = start.key;
    if (const auto [entry, is_new] = given.emplace(key, &start); !is_new) {
      // Cells come first, and no two of them have one key, so this is a line of the block.
      const StartingValue& first = *entry->second;
      const auto line = std::ranges::find(agent_text(symbol).values, start.span, &syntax::StartingValue::span);
      const bool is_in_table = first.row != 0;
      body.error(line->key.span, "`{}` already has a starting value{}", key->name.text,
                 is_in_table ? " in a spreadsheet, in " + syntax::cell_name(first.row, first.column) : "")
          .with_help(is_in_table ? "remove this one, or empty that cell" : "")
          .with_note(first.span, "it is here");
    }
    key->is_written = true;
    const auto [place, is_new] = places.emplace(key->key, agent.starting_values.size());
    if (is_new) agent.starting_values.emplace_back();
    agent.starting_values[place->second] = {key->key, start.value};
  }
}

// A behaviour and a function may have one name, and then the other name says which is meant.
Space space_to_replace(const Body& body, const syntax::ReplaceLine& line) {
  const auto is_in = [&](const syntax::Path& path, Space space) {
    return find_visible(body, path.names, space) != nullptr;
  };
  if (!is_in(line.replaced, Space::value)) return Space::behaviour;
  return is_in(line.replaced, Space::behaviour) && is_in(line.replacement, Space::behaviour) ? Space::behaviour
                                                                                             : Space::value;
}

Symbol* resolve_replaceable(Body& body, const syntax::Path& path, Space space) {
  const Space other = space == Space::value ? Space::behaviour : Space::value;
  if (!find_visible(body, path.names, space) && find_visible(body, path.names, other)) space = other;
  Symbol* symbol = find_or_report(body, path.names, space);
  if (!symbol || !use_symbol(body, *symbol, path.last().span) || symbol->is_damaged()) return nullptr;
  if (symbol->general && !(symbol->general->function && symbol->general->function->is_test)) return symbol;
  body.error(path.span, "`{}` is {}, and `replace` is for behaviours, functions, subtrees and option tables",
             symbol->name.text, symbol->general ? "only for tests" : describe(*symbol))
      .with_help(symbol->key       ? fmt::format("give it a starting value: `{} = ...`", symbol->name.text)
                 : symbol->general ? "remove the word `test` from its declaration"
                                   : "make it a key, which each type of agent can start with a value of its own");
  return nullptr;
}

std::string parameter_type(const Parameter& parameter) {
  if (!parameter.is_fixed()) return parameter.type->name;
  return (parameter.placeholder->key ? "ref " : "") + placeholder_type(*parameter.placeholder);
}

bool have_same_type(const Parameter& one, const Parameter& other) {
  if (one.is_fixed() != other.is_fixed()) return false;
  if (one.is_fixed()) return parameter_type(one) == parameter_type(other);
  return one.type == other.type || is_unknown(one.type) || is_unknown(other.type);
}

// Why `after` cannot stand wherever `before` does; empty if it can.
std::string find_difference(const Symbol& before, const Symbol& after) {
  if (before.kind != after.kind) {
    return fmt::format("it is {}, and `{}` is {}", describe(after), before.name.text, describe(before));
  }
  for (size_t i = 0; i < std::max(before.parameters.size(), after.parameters.size()); ++i) {
    if (i >= after.parameters.size()) {
      return fmt::format("it has no parameter for `{}: {}`", before.parameters[i].name.text,
                         parameter_type(before.parameters[i]));
    }
    const Parameter& own = after.parameters[i];
    if (i >= before.parameters.size()) {
      if (!own.has_default()) return fmt::format("nothing would give a value to its `{}`", own.name.text);
    } else if (!have_same_type(before.parameters[i], own)) {
      return fmt::format("it takes `{}: {}` where that takes `{}: {}`", own.name.text, parameter_type(own),
                         before.parameters[i].name.text, parameter_type(before.parameters[i]));
    }
  }
  if (!before.type || (after.type && converts(after.type, before.type))) return {};
  return fmt::format("it gives {}, and that gives {}", after.type ? describe(after.type) : "no result",
                     describe(before.type));
}

bool leads_to(const Replacements::Rules& rules, const Symbol* from, const Symbol* to) {
  std::unordered_set<const Symbol*> reached{from};
  for (size_t known = 0; known != reached.size() && !reached.contains(to);) {
    known = reached.size();
    for (const auto& [replaced, replacement] : rules) {
      if (reached.contains(replaced)) reached.insert(replacement);
    }
  }
  return reached.contains(to);
}

std::optional<Replacements::Rule> check_replacement(Body& body, const syntax::ReplaceLine& line,
                                                    const Replacements::Rules& earlier) {
  constexpr size_t most_replacements = 256;
  const Space space = space_to_replace(body, line);
  const Symbol* before = resolve_replaceable(body, line.replaced, space);
  Symbol* after = before ? resolve_replaceable(body, line.replacement, space) : nullptr;
  if (!after) return std::nullopt;
  if (const std::string difference = find_difference(*before, *after); !difference.empty()) {
    body.error(line.replacement.span, "`{}` cannot replace `{}`: {}", after->name.text, before->name.text, difference)
        .with_help(
            before->kind != after->kind
                ? fmt::format("name {}", before->kind == SymbolKind::behaviour ? "a behaviour" : describe(*before))
                : "give it the same parameter types, in order, and the same result; any more parameters need defaults")
        .with_note(before->name.span, "this is what it would replace");
  } else if (earlier.size() >= most_replacements) {
    body.error(body.owner->name.span, "an agent can have at most {} `replace` lines, with those of its bases",
               most_replacements);
  } else if (leads_to(earlier, after, before)) {
    body.error(line.span, "this goes round in a circle: `{}` {}", after->name.text,
               after == before ? "would replace itself"
                               : fmt::format("has been replaced by `{}` already", before->name.text))
        .with_help(after == before
                       ? "remove the line"
                       : "replacements apply in turn, the base's first; to undo one, choose a base that lacks it");
  } else {
    return Replacements::Rule{before, after};
  }
  return std::nullopt;
}

void add_stacks(Body& body, Agent& agent) {
  for (const syntax::RunLine& line : agent_text(*body.owner).runs) {
    std::vector<const Step*>& stack = agent.stacks.emplace_back();
    for (const syntax::Invocation& choice : line.choices) {
      const CheckedStep checked = check_run(body, choice);
      stack.push_back(checked.step);
      if (checked.instance) checked.instance->symbol->is_run = true;
    }
  }
}

void warn_of_idle_replacements(Body& body, const Agent& agent, size_t inherited) {
  const Replacements::Rules& rules = body.replacements->rules();
  const Replacements::Rules used = body.replacements->changing(*body.owner);
  // A base that runs nothing has its replacements for its variants.
  for (size_t i = inherited; i < rules.size() && !agent.stacks.empty(); ++i) {
    if (std::ranges::count(used, rules[i]) != 0) continue;
    const std::string_view name = rules[i].first->name.text;
    const auto earlier = std::ranges::find(rules, rules[i].first, &Replacements::Rule::first);
    body.checker.report
        .warning(agent.replacements[i].span, warnings::unused,
                 fmt::format("this changes nothing, since nothing that `{}` runs names `{}`", agent.name, name))
        .with_help(earlier == rules.begin() + static_cast<ptrdiff_t>(i)
                       ? "remove it"
                       : fmt::format("an earlier `replace` has made it `{0}`, so write `replace {0} with {1}`",
                                     earlier->second->name.text, rules[i].second->name.text));
  }
}

}  // namespace

Symbol* resolve_started_key(Body& body, const syntax::Path& written) {
  Symbol* key = resolve(body, written.names, Space::value).symbol;
  if (!key || (key->kind == SymbolKind::key && key->key->kind != vm::KeyKind::world)) return key;
  body.error(written.span, "`{}` is {}, and only a key can have a starting value", key->name.text, describe(*key))
      .with_help(key->key ? "it has one value for the whole world: change that where it is declared" : "");
  return nullptr;
}

bool replaces_something(const Symbol& agent) {
  return !agent_text(agent).replacements.empty() || (agent.base && replaces_something(*agent.base));
}

void check_agent(Checker& checker, Symbol& symbol) {
  if (checker.program.agents[symbol.agent]) return;
  if (symbol.base) check_agent(checker, *symbol.base);
  checker.report.focus(nullptr, symbol.is_damaged());
  Body body(checker, *symbol.module);
  body.owner = &symbol;
  Agent& agent = *body.keep(symbol.base ? *checker.program.agents[symbol.base->agent] : Agent{});
  checker.program.agents[symbol.agent] = &agent;
  agent.name = symbol.short_name;
  agent.full_name = symbol.full_name;
  agent.span = symbol.name.span;
  agent.lineage = describe_lineage(symbol);
  add_starting_values(body, symbol, agent);

  symbol.replacements = symbol.base ? symbol.base->replacements : nullptr;
  Replacements::Rules rules = symbol.replacements ? symbol.replacements->rules() : Replacements::Rules{};
  const size_t inherited = rules.size();
  for (const syntax::ReplaceLine& line : agent_text(symbol).replacements) {
    const std::optional<Replacements::Rule> rule = check_replacement(body, line, rules);
    if (!rule) continue;
    rules.push_back(*rule);
    agent.replacements.push_back({rule->first->short_name, rule->second->short_name, line.span});
  }
  const bool adds_rules = rules.size() > inherited;
  if (adds_rules) symbol.replacements = &checker.replacements.emplace_back(std::move(rules));
  body.replacements = symbol.replacements;
  if (adds_rules && symbol.base) {
    agent.stacks.clear();
    for (Symbol* base : lineage_of(*symbol.base)) {
      Body text(body, *base);
      const auto rereading = reread_for(symbol, text);
      add_stacks(text, agent);
    }
  }
  add_stacks(body, agent);
  if (adds_rules) warn_of_idle_replacements(body, agent, inherited);
}

}  // namespace ruse::check
