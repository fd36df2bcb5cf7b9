#include <algorithm>

#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {
namespace {

constexpr int deepest_expression = 2;
constexpr uint32_t of_statements = waits | ends | returns | breaks | consumes | replans | plans | reads_done | gives;

const Variable* pick_variable(const Context& context, Dice& dice, auto fits) {
  const Variable* picked = nullptr;
  uint32_t seen = 0;
  for (const Variable& variable : context.variables) {
    if (fits(variable) && dice.one_in(++seen)) picked = &variable;
  }
  return picked;
}

}  // namespace

void Writer::fill(std::string_view form, Context& context) {
  const size_t outer_count = context.variables.size();
  std::vector<Variable> coming;
  for (size_t at = 0; at < form.size(); ++at) {
    const char sign = form[at];
    const bool has_letter = at + 1 < form.size() && std::isalpha(form[at + 1]) != 0;
    if (sign == '$') {
      expression(form[++at], context);
    } else if (sign == '@') {
      place(form[++at], context);
    } else if (sign == '#') {
      part(form[++at], context);
    } else if ((sign == '%' || sign == '^') && has_letter) {
      text_ += coming.emplace_back(Variable{new_name(), form[++at], sign == '^'}).name;
    } else if (sign == '~') {
      context.variables.insert(context.variables.end(), coming.begin(), coming.end());
      coming.clear();
    } else if (sign == '|') {
      context.variables.resize(outer_count);
    } else {
      text_ += sign;
    }
  }
}

void Writer::fill_one(std::span<const Form> forms, Context& context) {
  const bool may_nest =
      expression_depth_ > 0 ? expression_depth_ <= deepest_expression : statements_left_ > 0 && context.depth < 5;
  const uint32_t rights = context.rights | (may_nest ? uint32_t{nests} : 0);
  const auto weight_of = [&](const Form& form) { return (form.needs & ~rights) == 0 ? form.weight : 0; };
  uint32_t total = 0;
  for (const Form& form : forms) total += weight_of(form);
  uint32_t roll = dice_.below(total);
  for (const Form& form : forms) {
    if (roll < weight_of(form)) return fill(form.text, context);
    roll -= weight_of(form);
  }
}

void Writer::expression(char type, Context& context) {
  const Variable* variable = pick_variable(context, dice_, [&](const Variable& each) { return each.type == type; });
  if (variable != nullptr && !dice_.one_in(type == 'e' ? 6 : 2)) {
    text_ += variable->name;
    return;
  }
  ++expression_depth_;
  fill_one(expression_forms(type), context);
  --expression_depth_;
}

void Writer::place(char type, Context& context) {
  const Variable* variable =
      pick_variable(context, dice_, [&](const Variable& each) { return each.type == type && each.is_mutable; });
  if (variable == nullptr || dice_.one_in(3)) return fill_one(place_forms(type), context);
  text_ += variable->name;
}

void Writer::part(char which, Context& context) {
  const uint32_t replanning = context.can_replan ? uint32_t{replans} : 0;
  Context inner;
  std::string name;
  switch (which) {
    case 'b': return block(context);
    case 'l': return block(context.with(breaks));
    case 'y': return block(context.with(breaks), dice_.pick({"yield", "wait $d", "do Swing($i)"}));
    case 'a':
      inner = context.with(waits | ends | returns | acts | extends, of_statements);
      return block((context.rights & owes_result) != 0 ? inner.with(0, returns) : inner);
    case 'n': return block(context.with(ends | returns, of_statements));
    case 'h': return block(context.with(ends | returns | consumes | replanning, of_statements));
    case 'u':
      inner = context.with(ends | returns | replanning, of_statements);
      if (dice_.one_in(2)) inner.variables.push_back({"dt", 't'});
      return block(inner);
    case 'd': return block(context.with(0, of_statements | trusts_entities), "print(\"{outcome}\")");
    case 'w': return fill_copy("$b", context.with(0, draws));
    case 'k': text_ += context.scope; return;
    case 'o': return open_scope(context);
    case 'r': text_ += context.can_resume && dice_.one_in(2) ? " resume" : ""; return;
    case 'A': return call_for_result(context);
    case 'H': text_ += dice_.pick({"", "", " held", " held 300ms"}); return;
    case 'L': return fill_copy(dice_.one_in(3) ? " for $d" : "", context);
    case 'I':
      text_ += name = dice_.pick(declared_.behaviours).name;
      if (name[0] == 'M' && dice_.one_in(2)) text_ += ".S0";
      return;
    case 'Q':
      if (declared_.tables.empty()) return fill("weight 1: #C", context);
      text_ += "options ";
      return call(dice_.pick(declared_.tables), context);
    case 'B': text_ += dice_.pick(declared_.behaviours).name; return;
    case 'W':
      // Most often one that is likely to run.
      text_ +=
          dice_.pick<std::string>({"Swing", declared_.behaviours.back().name, dice_.pick(declared_.behaviours).name});
      return;
    case 'C': return call_behaviour(context);
    case 'E': return fill_one(pattern_forms(), context);
    case 'F': return call(dice_.pick(declared_.functions), context);
    case 'O': return options(context);
    case 'P': return fill(dice_.pick({"", "", "", " within $t", " for $t"}), context);
    case 'R': return branches(context);
    case 'S': return step(context);
    case 'T': return target(context);
    case 'U':
      if (declared_.subtrees.empty()) return fill("plan #C", context);
      text_ += "subtree ";
      return call(dice_.pick(declared_.subtrees), context);
    default:
      // Any value that `print` takes, and that has no quotes in it.
      inner = context;
      expression_depth_ += deepest_expression;
      expression(dice_.pick(std::string_view("biftvmonplck")), inner);
      expression_depth_ -= deepest_expression;
  }
}

}  // namespace ruse::fuzz
