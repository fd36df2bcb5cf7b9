// What may be assigned or changed.
#include "compiler/check/expressions/expressions.h"
#include "compiler/check/state/open_choice.h"
#include "compiler/model/walk.h"

namespace ruse::check {
namespace {

void report_fixed_local(Body& body, const Local& local, Span span) {
  const std::string_view name = local.name.text;
  if (local.kind == Local::Kind::let) {
    body.error(span, "`{}` cannot change, since it is declared with `let`", name)
        .with_help(fmt::format("declare it with `var {}`", name))
        .with_fix(local.keyword, "var");
  } else if (local.kind == Local::Kind::implicit) {
    body.error(span, "`{}` cannot be changed", name);
  } else {
    body.error(span, "`{}` cannot change, since it is {}", name,
               local.kind == Local::Kind::parameter ? "a parameter" : "only a name for the value that it was given")
        .with_help(fmt::format("make a copy that can: `var {0} = {0}`", name));
  }
}

void note_key_write(Body& body, const ReadKey& write, Span span) {
  body.checker.key_symbols.at(write.key)->is_written = true;
  if (write.agent || body.context.code == CodeKind::test) return;
  if (write.key->kind == vm::KeyKind::world) {
    body.error(span, "`{}` is a world sense, which only the game writes", write.key->name)
        .with_help("declare it in `shared { ... }` if a team's scripts should change it");
    return;
  }
  if (write.key->kind == vm::KeyKind::sense && !body.is_stand_in) {
    body.error(span, "`{}` is a sense, which only the game writes", write.key->name)
        .with_help("declare it in a `blackboard { ... }` if scripts should change it");
    return;
  }
  note_effect(body, Effect::writes_key, span);
}

}  // namespace

const Expression* check_place(Body& body, const syntax::Expr& written) {
  const Expression* place = check_access(body, written, Access::write);
  if (is_wrong(place)) return place;
  const Expression* root = &outermost_holder(*place);
  if (const auto* key = std::get_if<ReadKey>(&root->node)) {
    note_key_write(body, *key, root->span);
  } else if (const auto* read = std::get_if<ReadVariable>(&root->node)) {
    const Local& local = *body.find_local(read->variable->name);
    if (body.context.open_choice) body.context.open_choice->changing.insert(read->variable);
    if (local.kind != Local::Kind::var) {
      report_fixed_local(body, local, root->span);
    } else if (body.context.restriction == Restriction::condition) {
      body.error(root->span, "a condition that is tested again and again cannot assign anything");
    }
  } else {
    body.error(written.span, "`{}` cannot be changed{}", body.quote(written.span),
               is_constant(root) ? ", since it is a constant" : "")
        .with_help("only a `var`, a key, and their fields and items can be");
    return wrong(body, written.span);
  }
  return place;
}

}  // namespace ruse::check
