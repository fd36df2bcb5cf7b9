#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {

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
  block(context.with(0, draws | acts | extends | calls), "return $i");
}

void Writer::write_subtree(const Callable& subtree, Context context) {
  head("subtree", subtree, context);
  text_ += ' ';
  statements_left_ = 4;
  if (dice_.one_in(4)) context.variables.push_back({"dt", 't'});
  block(context.with(plans | returns, acts | extends));
}

void Writer::members(Context& context) {
  if (dice_.one_in(2))
    fill(dice_.pick({"var ^i = $i~\n", "var ^b = $b~\n", "var ^o = $o~\n", "var ^c = $c~\n"}), context);
  Context brief = context;
  brief.depth += 2;
  if (dice_.one_in(2)) {
    // A patch carries variables over by name, and no other variable's value must pass for a scope's number.
    const std::string name = new_name() + "_scope";
    text_ += "var " + name + " = 0; enter { " + name + " = begin(" + context.scope + ") }; exit { closed(" + name +
             ", int(outcome)) }\n";
    brief.scope = context.scope = name;
  } else {
    if (dice_.one_in(4)) fill("enter #n\n", brief);
    if (dice_.one_in(4)) fill("exit #d\n", brief);
  }
  lines(member_forms(), dice_.pick({0, 0, 0, 1, 1, 2}), brief);
}

void Writer::state(int number, Context context) {
  const std::string outer_scope = context.scope;
  text_ += "state S" + std::to_string(number) + " {\n";
  members(context);
  --statements_left_;
  for (int left = dice_.pick({0, 1, 1, 1, 2}); left > 0; --left) fill("do #S\n", context);
  if (statements_left_ > 0 && context.depth < 3 && dice_.one_in(3)) {
    text_ += dice_.pick({"layer {\n", "layer resume {\n"});
    layer(context);
    text_ += "}\n";
  }
  outer_scope_ = outer_scope;
  for (int left = dice_.between(1, 2); left > 0; --left) {
    Context own = context;
    const Form form = dice_.pick(transition_forms());
    if (form.text.starts_with("when #w")) own.rights |= reads_done;
    fill(std::string(form.text) + "\n", own);
  }
  text_ += "}\n";
}

void Writer::layer(Context context) {
  ++context.depth;
  context.states = dice_.between(1, 3);
  outer_scope_ = context.scope;
  while (dice_.one_in(3)) fill(dice_.pick({"override when #w -> #T\n", "override on #E -> #T|\n"}), context);
  for (int number = 0; number < context.states; ++number) state(number, context);
}

void Writer::write_behaviour(const Callable& behaviour, Context context) {
  const char kind = behaviour.name[0];
  head(kind == 'A' ? "action" : kind == 'G' ? "goal" : kind == 'M' ? "machine" : "controller", behaviour, context);
  if (dice_.one_in(4)) text_ += dice_.pick({" within 500ms", " within 1200ms"});
  if (dice_.one_in(4)) text_ += dice_.pick({" cooldown 400ms", " cooldown pause"});
  if (kind == 'C' && !dice_.one_in(4)) text_ += dice_.pick({" every 100ms", " every 250ms"});
  if (kind == 'A') return fill(" #a", context);

  text_ += " {\n";
  context.can_replan = kind != 'M';
  context.can_resume = kind == 'G';
  members(context);
  if (kind == 'G' && !dice_.one_in(12)) fill("activate #a\n", context);
  if (kind == 'C') {
    Context planning = context.with(0, acts);
    for (int left = dice_.between(1, 2); left > 0; --left) fill("#U\n", planning);
    if (dice_.one_in(2)) fill("idle #S\n", context);
  }
  if (kind == 'M') {
    layer(context);
  } else {
    ++context.depth;
    statements_left_ = std::max(statements_left_, 4);
    lines(interrupt_forms(), dice_.between(0, kind == 'G' ? 3 : 1), context);
  }
  text_ += '}';
}

void Writer::write_agent(const std::string& name, bool is_main) {
  const auto run = [&](const Callable& behaviour) {
    text_ += behaviour.name + "(";
    for (const char type : behaviour.parameters) {
      if (text_.back() != '(') text_ += ", ";
      text_ += type == 'e'   ? "self"
               : type == 'o' ? "none"
               : type == 'b' ? "true"
               : type == 't' ? "200ms"
               : type == 'p' ? "Pair(a: 1)"
               : type == 'l' ? "[3]"
               : type == 'u' ? "0"
                             : "2";
    }
    text_ += ")";
  };
  const auto& all = declared_.behaviours;
  const size_t first = is_main ? all.size() - 1 : 2 + dice_.below(all.size() - 2);
  const size_t second = 2 + dice_.below(all.size() - 2);
  text_ += "agent " + name + " {\n";
  if (dice_.one_in(3)) text_ += "tally = 2\n";
  text_ += "run ";
  run(all[first]);
  if (second != first && dice_.one_in(2)) {
    text_ += dice_.pick({" or ", "\nrun "});
    run(all[second]);
  }
  text_ += "\n}";
}

// `program` is the text so far, which says what there is to ask about.
void Writer::write_test(std::string_view program) {
  const auto has = [&](std::string_view text) { return program.find(text) != std::string_view::npos; };
  const std::string& top = declared_.behaviours.back().name;
  text_ += dice_.pick({"test \"plays\" rate 10 {\n", "test \"plays\" rate 7 {\n", "test \"plays\" {\n"});
  text_ += "let a = spawn Main team 1; let b = spawn Main; let thing = spawn\n";
  lines(test_forms(), dice_.between(3, 8), {});
  if (dice_.one_in(2)) text_ += "assign a " + top + "\n";
  if (dice_.one_in(3)) text_ += "destroy b\n";
  text_ += "advance 1s\n";
  if (top[0] == 'M') text_ += "print(\"{a is " + top + ".S0}\")\n";
  if (has("weight 5: Swing(1)")) text_ += "print(\"{odds(a, Swing(1))}\")\n";
  // Reading a key that the agent does not carry ends the test, so these come last.
  for (const std::string key : {"tally", "flag", "score", "heat", "items"}) {
    if (has(key)) text_ += "print(\"{a." + key + "}\")\n";
  }
  text_ += '}';
}

}  // namespace ruse::fuzz
