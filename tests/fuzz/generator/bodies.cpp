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
    const bool may_be_none = type == 'e' && callee.name[0] != 'T' && dice_.one_in(2);
    form += type == 'u' ? "#k" : std::string{'$', may_be_none ? 'o' : type};
  }
  fill(form + ")", context);
}

// Most often the latest, which makes stacks deep.
void Writer::call_behaviour(Context& context) {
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
  for (int left = dice_.between(1, 3); left > 0; --left) {
    --statements_left_;
    fill(dice_.pick({"weight 2: #S\n", "weight 1 + $i: #S\n", "weight $i: #b\n", "weight min(heat, 3): #C\n",
                     "if $b {\nweight 3: #S\n}\n", "weight 5: Swing(1)\nif $b {\nlimit $i: Swing(1)\n}\n",
                     "weight 2: Swing(2)\nweight $i: #S\nweight 1: Swing(3)\n"}),
         context);
  }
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
