#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {
namespace {

// `odds` is refused if an option in a loop has an argument that cannot be worked out before the draw.
bool may_hide_a_swing(std::string_view program) {
  // After a `replace`, any other option may be a swing too.
  if (program.find(" with Swing") != std::string_view::npos) return true;
  constexpr std::string_view option = ": Swing(";
  for (size_t at = program.find(option); at != std::string_view::npos; at = program.find(option, at)) {
    at += option.size();
    if (program.at(program.find_first_of("([)", at)) != ')') return true;
  }
  return false;
}

}  // namespace

void Writer::head(std::string_view keyword, const Callable& callable, Context& context) {
  text_.append(keyword).append(" ").append(callable.name).append("(");
  for (const char type : callable.parameters) {
    if (text_.back() != '(') text_ += ", ";
    const std::string name = new_name();
    text_.append(name).append(": ").append(type_name(type == 'u' ? 'i' : type));
    if (type == 'u') context.scope = name;
    if (type != 'u') context.variables.push_back({name, type});
  }
  text_ += ")";
}

void Writer::lines(std::span<const Form> forms, int count, const Context& context) {
  for (int i = 0; i < count; ++i) {
    Context own = context;
    fill_one(forms, own);
    text_ += '\n';
  }
}

void Writer::write_function(const Callable& function, Context context) {
  head("fn", function, context);
  text_ += " -> int ";
  statements_left_ = 3;
  const bool wraps = !declared_.functions.empty() && dice_.one_in(2);
  block(context.with(0, draws | acts | extends | calls), wraps ? "return #F + $i" : "return $i");
}

void Writer::write_subtree(const Callable& subtree, Context context) {
  head("subtree", subtree, context);
  text_ += ' ';
  statements_left_ = 4;
  if (dice_.one_in(4)) context.variables.push_back({"dt", 't'});
  block(context.with(plans | returns, acts | extends));
}

void Writer::write_table(const Callable& table, Context context) {
  head("options", table, context);
  text_ += " {\n";
  statements_left_ = 3;
  context.depth = 2;
  lines(option_forms(), dice_.between(1, 2), context.with(waits | ends | owes_result));
  text_ += '}';
}

void Writer::members(Context& context, Inheritance& inheritance, bool is_variant) {
  for (const Variable& variable : inheritance.variables) {
    if (dice_.one_in(2)) fill("var " + variable.name + " = $" + variable.type + "\n", context);
    context.variables.push_back(variable);
  }
  if (dice_.one_in(2)) {
    fill(dice_.pick({"var ^i = $i~\n", "var ^b = $b~\n", "var ^o = $o~\n", "var ^c = $c~\n"}), context);
    inheritance.variables.push_back(context.variables.back());
  }
  if (!inheritance.scope.empty()) context.scope = inheritance.scope;
  Context brief = context;
  brief.depth += 2;
  if (dice_.one_in(2)) {
    // A patch carries variables over by name, and no other variable's value must pass for a scope's number.
    const std::string name = new_name() + "_scope";
    text_ += "var " + name + " = 0; enter { " + name + " = begin(" + context.scope + ") }; exit { closed(" + name +
             ", int(outcome)) }\n";
    inheritance.scope = brief.scope = context.scope = name;
  } else {
    if (dice_.one_in(4)) fill("enter #n\n", brief);
    // A variant's `exit` must not fault, since it shares a block with its base's once it is written out.
    if (dice_.one_in(4)) fill(is_variant ? "exit { print(\"leaves {outcome}\") }\n" : "exit #d\n", brief);
  }
  lines(member_forms(), dice_.pick({0, 0, 0, 1, 1, 2}), brief);
}

void Writer::state(int number, Context context, Inheritance& inheritance, bool is_variant) {
  const std::string outer_scope = context.scope;
  text_ += "state S" + std::to_string(number) + (is_variant ? ": base {\n" : " {\n");
  members(context, inheritance, is_variant);
  --statements_left_;
  for (int left = dice_.pick({0, 1, 1, 1, 2}); left > 0; --left) fill("do #S\n", context);
  if (!inheritance.states.empty() ? !dice_.one_in(3) : statements_left_ > 0 && context.depth < 3 && dice_.one_in(3)) {
    text_ += dice_.pick({"layer {\n", "layer resume {\n"});
    layer(context, inheritance.states);
    text_ += "}\n";
  }
  outer_scope_ = outer_scope;
  for (int left = dice_.between(is_variant ? 0 : 1, 2); left > 0; --left) {
    Context own = context;
    const Form form = dice_.pick(transition_forms());
    if (form.text.starts_with("when #w")) own.rights |= reads_done;
    fill(std::string(form.text) + "\n", own);
  }
  text_ += "}\n";
}

// `states` has the base's, if this is a variant of a layer.
void Writer::layer(Context context, std::vector<Inheritance>& states) {
  ++context.depth;
  const int inherited = static_cast<int>(states.size());
  context.states = inherited == 0 ? dice_.between(1, 3) : inherited + dice_.between(0, 1);
  states.resize(context.states);
  outer_scope_ = context.scope;
  while (dice_.one_in(3)) {
    fill(dice_.pick({"override when #w#L -> #T\n", "override on #E -> #T|\n"}), context);
  }
  for (int number = 0; number < context.states; ++number) {
    if (number < inherited && dice_.one_in(3)) continue;
    const bool is_variant = number < inherited && !dice_.one_in(4);
    if (!is_variant) states[number] = {};
    state(number, context, states[number], is_variant);
  }
}

void Writer::write_behaviour(Callable& behaviour, const Callable* base, Context context) {
  const char kind = behaviour.name[0];
  head(kind == 'G' ? "goal" : kind == 'M' ? "machine" : kind == 'C' ? "controller" : "action", behaviour, context);
  if (base != nullptr) {
    // It has the base's parameters, which `head` has just given the same names.
    text_.erase(text_.find('(')).append(": " + base->name);
    behaviour.inheritance = base->inheritance;
    names_ = base->names_used;
    statements_left_ /= 2;
  }
  if (behaviour.result != 0) text_.append(" -> ").append(type_name(behaviour.result));
  if (dice_.one_in(4)) text_ += dice_.pick({" within 500ms", " within 1200ms"});
  if (dice_.one_in(4)) text_ += dice_.pick({" cooldown 400ms", " cooldown pause"});
  if (kind == 'C' && !dice_.one_in(base != nullptr ? 2 : 4)) text_ += dice_.pick({" every 100ms", " every 250ms"});
  if (kind == 'A') return fill(" #a", context);
  text_ += ' ';
  if (kind == 'R') {
    return block(context.with(waits | ends | owes_result | (behaviour.result == 'i' ? uint32_t{gives} : 0)),
                 std::string("return $") + behaviour.result);
  }

  text_ += "{\n";
  context.can_replan = kind != 'M';
  context.can_resume = kind == 'G';
  members(context, behaviour.inheritance, base != nullptr);
  if (kind == 'G' && !dice_.one_in(base != nullptr ? 2 : 12)) fill("activate #a\n", context);
  if (kind == 'C') {
    Context planning = context.with(0, acts);
    for (int left = dice_.between(base != nullptr ? 0 : 1, 2); left > 0; --left) fill("#U\n", planning);
    if (dice_.one_in(2)) fill("idle #S\n", context);
  }
  if (kind == 'M') {
    layer(context, behaviour.inheritance.states);
  } else {
    ++context.depth;
    statements_left_ = std::max(statements_left_, 4);
    lines(interrupt_forms(), dice_.between(0, kind == 'G' ? 3 : 1), context);
  }
  text_ += '}';
  behaviour.names_used = names_;
}

// `program` is the text so far, which says what there is to ask about.
void Writer::write_test(std::string_view program) {
  const auto has = [&](std::string_view text) { return program.find(text) != std::string_view::npos; };
  const std::string& top = declared_.behaviours.back().name;
  text_ += dice_.pick({"test \"plays\" rate 10 {\n", "test \"plays\" rate 7 {\n", "test \"plays\" {\n"});
  text_ += "let a = spawn Main team 1; let b = spawn Main; let thing = spawn\n";
  lines(test_forms(), dice_.between(3, 8), {});
  if (dice_.one_in(2) && !has("replace " + top + " ")) text_ += "assign a " + top + "\n";
  if (dice_.one_in(3)) text_ += "destroy b\n";
  text_ += "advance 1s\n";
  if (top[0] == 'M') text_ += "print(\"{a is " + top + ".S0}\")\n";
  if (has("weight 5: Swing(1)") && !may_hide_a_swing(program)) text_ += "print(\"{odds(a, Swing(1))}\")\n";
  // Reading a key that the agent does not carry ends the test, so these come last.
  for (const std::string key : {"tally", "flag", "score", "heat", "items"}) {
    if (has(key)) text_ += "print(\"{a." + key + "}\")\n";
  }
  text_ += '}';
}

}  // namespace ruse::fuzz
