#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {

void Writer::block(Context context, std::string_view last_line) {
  const int count = statements_left_ > 0 ? dice_.between(1, context.depth == 0 ? 4 : 3) : 1;
  ++context.depth;
  text_ += "{\n";
  for (int i = 0; i < count; ++i) {
    --statements_left_;
    fill_one(statement_forms(), context);
    text_ += '\n';
  }
  if (!last_line.empty()) fill(std::string(last_line) + "\n", context);
  text_ += '}';
}

// On one line, so that shrinking cannot part the two.
void Writer::open_scope(Context& context) {
  const std::string name = new_name();
  text_ += "let " + name + " = begin(" + context.scope + "); defer { closed(" + name + ", int(outcome)) }";
  context.scope = name;
}

void Writer::call(const Callable& callee, Context& context) {
  std::string form = callee.name + "(";
  for (const char type : callee.parameters) {
    if (form.back() != '(') form += ", ";
    const bool may_be_none = type == 'e' && callee.name[0] != 'T' && callee.name[0] != 'O' && dice_.one_in(2);
    form += type == 'u' ? "#k" : std::string{'$', may_be_none ? 'o' : type};
  }
  fill(form + ")", context);
}

// With its first `count` arguments. `self` is the only one that is not a constant.
void Writer::call_with_constants(const Callable& callee, size_t count) {
  static const std::map<char, std::string_view> constants = {{'e', "self"},  {'o', "none"},       {'b', "true"},
                                                             {'t', "200ms"}, {'p', "Pair(a: 1)"}, {'l', "[3]"},
                                                             {'u', "0"},     {'i', "2"},          {'f', "2"}};
  text_ += callee.name;
  for (size_t i = 0; i < count; ++i) text_.append(i == 0 ? "(" : ", ").append(constants.at(callee.parameters[i]));
  if (count != 0) text_ += ')';
}

void Writer::pass_behaviour() {
  Callable passed = dice_.pick(declared_.behaviours);
  if (passed.parameters.find('e') != std::string::npos) passed = declared_.behaviours.front();
  const bool takes_int = passed.parameters.ends_with('i') && dice_.one_in(2);
  text_ += takes_int ? "Again(" : "Twice(";
  call_with_constants(passed, passed.parameters.size() - takes_int);
  text_ += ')';
}

// A whole statement, which takes the result with `do`, `try` or `if let`, and then shows it to the game.
void Writer::call_for_result(Context& context) {
  std::vector<const Callable*> givers;
  for (const Callable& behaviour : declared_.behaviours) {
    if (behaviour.result != 0) givers.push_back(&behaviour);
  }
  const Callable& callee = *(dice_.one_in(2) ? givers.back() : dice_.pick(givers));
  const char optional = callee.result == 'i' ? 'n' : callee.result == 'e' ? 'o' : 0;
  const uint32_t way = dice_.below(optional != 0 ? 4 : 3);
  const Variable taken{new_name(), way == 3 ? optional : callee.result};
  text_ += (way == 2 ? "if let " : "let ") + taken.name + (way < 2 ? " = do " : " = try ");
  call(callee, context);
  for (const char* limit : {" within $t", " while #w"}) {
    if (dice_.one_in(6)) fill_copy(limit, context);
  }
  context.variables.push_back(taken);
  const std::string use = taken.type == 'e' ? "touch(" + taken.name + ")" : "print(\"{" + taken.name + "}\")";
  if (way != 2) return fill("\n" + use, context);
  text_ += ' ';
  block(context, use);
  context.variables.pop_back();
}

// Most often the latest, which makes stacks deep.
void Writer::call_behaviour(Context& context) {
  if (dice_.one_in(20)) return pass_behaviour();
  if (dice_.one_in(10)) {
    return fill(dice_.pick({"Again(Swing)", "Again(Swing)", "Twice(Rest)", "Count(tally)",
                            "Count(delay: $t, slot: tally)", "Unbound"}),
                context);
  }
  call(dice_.one_in(3) ? declared_.behaviours.back() : dice_.pick(declared_.behaviours), context);
}

void Writer::step(Context& context) {
  if (statements_left_ > 0 && dice_.one_in(4)) {
    Context inner = context;
    // A block that is planned outlives its subtree, whose variables it can only read.
    for (Variable& variable : inner.variables) variable.is_mutable &= (context.rights & plans) == 0;
    part('a', inner);
  } else {
    call_behaviour(context);
  }
  for (const char* limit : {" within $t", " for $t", " while #w", " until #w"}) {
    if (dice_.one_in(9)) fill_copy(limit, context.with(0, reads_done));
  }
}

void Writer::branches(Context context) {
  context = context.with(0, breaks);
  ++context.depth;
  text_ += "{\n";
  statements_left_ -= 2;
  lines(branch_forms(), dice_.between(1, 3), context);
  text_ += '}';
}

void Writer::options(Context context) {
  ++context.depth;
  text_ += "{\n";
  const int count = dice_.between(1, 3);
  statements_left_ -= count;
  lines(option_forms(), count, context);
  if (dice_.one_in(2)) fill("otherwise: #S\n", context);
  text_ += '}';
}

void Writer::target(Context& context) {
  const auto any_state = [&] { return "S" + std::to_string(dice_.below(context.states)); };
  Context inner = context.with(0, reads_done);
  if (dice_.one_in(6)) {
    text_ += dice_.pick({"end", "end", "fail"});
  } else if (dice_.one_in(6)) {
    fill("choose { weight $i: " + any_state(), inner);
    text_ += "; weight 1: " + any_state() + " }";
  } else {
    text_ += any_state();
  }
  inner.scope = outer_scope_;
  if (dice_.one_in(5)) fill(" #n", inner);
}

}  // namespace ruse::fuzz
