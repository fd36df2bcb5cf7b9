#include "compiler/check/state/body.h"

#include "compiler/check/state/open_choice.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

void warn_if_unused(Body& body, const Local& local) {
  const bool is_declared = local.keyword.end > local.keyword.begin;
  if (local.is_used || !is_declared || local.is_inherited || local.name.text.starts_with('_')) return;
  // A test spawns agents for what they do, whether or not it looks at them again.
  if (body.context.code == CodeKind::test && local.variable && local.variable->type == body.types.entity) return;
  body.checker.report
      .warning(local.name.span, warnings::unused, fmt::format("the value of `{}` is never used", local.name.text))
      .with_help(fmt::format("remove it, or call it `_{}` if that is on purpose", local.name.text));
}

}  // namespace

Body::Body(Checker& whole, Module& home, Instance* checked)
    : checker(whole), types(whole.types), module(home), instance(checked) {
  if (!instance) return;
  effects = &instance->effects;
  owner = instance->symbol;
  replacements = instance->replacements;
}

Body::Body(const Body& host, Symbol& text) : Body(host.checker, *text.module, host.instance) {
  effects = host.effects;
  owner = &text;
  replacements = host.replacements;
  is_stand_in = host.is_stand_in;
  context = host.context;
  depth = host.depth;
}

Local* Body::find_local(std::string_view name) const {
  const auto found = innermost.find(name);
  return found == innermost.end() ? nullptr : found->second;
}

void Body::use(Local& local, Span span) {
  local.is_used = true;
  if (uses) uses->push_back({local.name.span, local.variable});
  if (local.is_inherited) checker.used_by_variants.emplace(local.name.span.file, local.name.span.begin);
  if (local.kind != Local::Kind::implicit) checker.indexer.refer(span, local.name.span);
}

Local& Body::declare(Local local) {
  local.position = locals.size();
  Local& added = locals.emplace_back(local);
  if (added.name.text == "_") return added;
  added.hidden = std::exchange(innermost[added.name.text], &added);
  // `require let` and `wait on` may bind one name again and again in a block.
  const bool may_hide = added.kind == Local::Kind::binding || added.kind == Local::Kind::parameter;
  if (added.hidden && added.hidden->position >= scope_start && !may_hide) {
    error(added.name.span, "`{}` is already declared in this block", added.name.text)
        .with_help("give this one another name, or make the first a `var` and assign to it")
        .with_note(added.hidden->name.span, "the first is here");
  }
  if (context.open_choice && added.variable) context.open_choice->changing.insert(added.variable);
  if (!added.is_inherited) checker.indexer.define_local(added, scope_span);
  return added;
}

const Variable* Body::declare_variable(Local::Kind kind, Name name, const Type* type) {
  const Variable* variable = keep(Variable{std::string(name.text), type, name.span});
  declare({.kind = kind, .name = name, .variable = variable});
  return variable;
}

ScopeGuard::ScopeGuard(Body& body, Span span)
    : body_(body),
      context_(body.context),
      scope_start_(std::exchange(body.scope_start, body.locals.size())),
      scope_span_(std::exchange(body.scope_span, span)) {
  ++body.depth;
}

ScopeGuard::~ScopeGuard() {
  while (body_.locals.size() > body_.scope_start) {
    const Local& local = body_.locals.back();
    warn_if_unused(body_, local);
    body_.innermost[local.name.text] = local.hidden;
    body_.locals.pop_back();
  }
  --body_.depth;
  body_.context = context_;
  body_.scope_start = scope_start_;
  body_.scope_span = scope_span_;
}

bool charge_for_rereading(Checker& checker, const Symbol& text, Span use) {
  constexpr int64_t overhead = 256;
  if (checker.rereading_budget < 0) return false;
  checker.rereading_budget -= text.declaration->span.end - text.declaration->span.begin + overhead;
  if (checker.rereading_budget >= 0) return true;
  checker.report.error(use, "`{}` is written out too many times", text.name.text)
      .with_help(fmt::format("each variant, `replace` and use of a table makes a copy of some code; the limit for all "
                             "copies is {} MiB, plus {} times the size of the source",
                             rereading_allowance >> 20, rereading_bytes_per_source_byte));
  return false;
}

void begin_code(Body& body, CodeKind code) {
  Context& context = body.context;
  if (context.in_loop) context.loop_barrier = code == CodeKind::cleanup ? "cleanup" : "a step block";
  context.code = code;
  context.in_loop = false;
  context.open_choice = nullptr;
  context.result = nullptr;
  context.restriction = code == CodeKind::subtree ? Restriction::subtree
                        : code == CodeKind::test  ? Restriction::test
                                                  : Restriction::none;
}

std::string_view describe(CodeKind code) {
  switch (code) {
    case CodeKind::declaration: return "a declaration";
    case CodeKind::steps: return "a body that runs steps";
    case CodeKind::enter: return "`enter`";
    case CodeKind::update: return "`update`";
    case CodeKind::handler: return "an `on` handler";
    case CodeKind::transition: return "a transition's block";
    case CodeKind::target_weights: return "a transition's `choose`";
    case CodeKind::cleanup: return "cleanup";
    case CodeKind::subtree: return "a subtree";
    case CodeKind::function: return "a function";
    case CodeKind::test: return "a test";
  }
  return {};
}

}  // namespace ruse::check
