// Steps, and the statements that name a behaviour, a subtree or an event.
#include "compiler/check/statements/statements.h"
#include "compiler/syntax/utf8.h"

namespace ruse::check {
namespace {

Resolved resolve_start(Body& body, const syntax::Invocation& written, SymbolKind kind) {
  const Resolved callee = resolve(body, written.path.names, Space::behaviour);
  if (!callee.symbol || callee.symbol->kind == kind) return callee;
  const std::string_view name = callee.symbol->name.text;
  const std::string_view how = callee.symbol->kind == SymbolKind::table ? "a `choose` offers its options with `options"
                               : callee.symbol->kind == SymbolKind::subtree
                                   ? "a controller or another subtree runs it with `subtree"
                                   : "a subtree asks for it with `plan";
  body.error(written.path.span, "`{}` is {}, not {}", name, describe(*callee.symbol),
             kind == SymbolKind::subtree ? "a subtree" : "a behaviour")
      .with_help(fmt::format("{} {}`", how, name));
  return {};
}

const Instance* bind_start(Body& body, const syntax::Invocation& written, Resolved callee, Arguments& arguments) {
  std::optional<Bound> bound = bind_arguments(body, callee, written.arguments, written.span);
  if (!bound) return nullptr;
  arguments = std::move(bound->arguments);
  if (body.instance && !body.context.is_discarded) body.instance->starts.push_back({bound->instance, written.span});
  return bound->instance;
}

Limits check_limits(Body& body, syntax::List<syntax::Limit> written) {
  Limits limits;
  for (const syntax::Limit& limit : written) {
    switch (limit.kind) {
      case syntax::LimitKind::within: limits.within = check_as(body, *limit.value, body.types.time); break;
      case syntax::LimitKind::for_time: limits.duration = check_as(body, *limit.value, body.types.time); break;
      case syntax::LimitKind::while_true: limits.keep_while = check_watched(body, *limit.value); break;
      case syntax::LimitKind::until: limits.until = check_watched(body, *limit.value); break;
    }
  }
  return limits;
}

// A step reads as what it runs: `do attack` as the argument that was given, and a replaced name as its replacement.
std::string text_as_run(const Body& body, const syntax::Invocation& written, Resolved callee) {
  const auto meaning = [&](const syntax::Expr& argument) -> std::string {
    const auto* call = argument.as<syntax::CallExpr>();
    const std::vector<Name> path = as_symbol_path(body, call ? *call->callee : argument);
    const bool is_local = path.size() == 1 && body.find_local(path[0].text);
    Symbol* named = path.empty() || is_local ? nullptr : find_visible(body, path, Space::value);
    if (!named && !path.empty() && !is_local) named = find_visible(body, path, Space::behaviour);
    const std::string text = step_text(body, argument.span, false);
    const Symbol* meant = after_replacements(body, named);
    return meant == named ? text : std::string(meant->name.text) + (call ? text.substr(text.find('(')) : "");
  };
  const Symbol& symbol = *callee.symbol;
  std::string text = symbol.applies.target ? symbol.short_name : std::string(symbol.name.text);
  if (!callee.placeholder && !callee.replaced) text = syntax::spelling(written.path);
  if (written.arguments.empty()) return text;
  text = symbol.applies.target ? text.substr(0, text.size() - 1) + ", " : text + '(';
  for (const auto& [label, value] : written.arguments) {
    if (label) {
      const auto& parameters = symbol.parameters;
      text.append(callee.replaced ? parameters[callee.replaced->positions.at(label.text)].name.text : label.text) +=
          ": ";
    }
    text += meaning(*value) + ", ";
  }
  return text.substr(0, text.size() - 2) + ')';
}

CheckedStep bind_behaviour(Body& body, const syntax::Invocation& written, Step& step) {
  const Resolved callee = resolve_start(body, written, SymbolKind::behaviour);
  const Instance* instance = bind_start(body, written, callee, step.arguments);
  if (!instance) return {&step, nullptr};
  step.behaviour = instance->behaviour;
  step.applied = static_cast<uint32_t>(callee.symbol->applies.values.size());
  if (body.replacements || callee.symbol->applies.target) {
    step.text = text_as_run(body, written, callee);
  } else if (const Name& name = written.path.last(); callee.placeholder && step.text.starts_with(name.text)) {
    step.text.replace(0, name.text.size(), callee.symbol->name.text);
  }
  return {&step, instance, callee.result()};
}

// In 0.1 `team` could only be a variable or a key here, and one of that name still hides the word.
bool names_team(const Body& body, const syntax::Expr& target) {
  const auto* word = target.as<syntax::NameExpr>();
  if (!word || word->name.text != "team") return false;
  const Local* local = body.find_local("team");
  const Symbol* symbol = local ? local->fixed : find_visible(body, "team", Space::value);
  const Type* type = symbol                     ? (symbol->key ? symbol->type : nullptr)
                     : local && local->variable ? local->variable->type
                                                : nullptr;
  return without_optional(type) != body.types.entity;
}

void declare_fields(Body& body, const syntax::EventPattern& written, const Symbol* event, Pattern& pattern) {
  const size_t count = event ? event->parameters.size() : 0;
  if (event && !event->is_damaged() && written.fields.size() > count) {
    body.error(written.fields[count].span, "`{}` has {}, so this is one too many", event->name.text,
               counted(count, "field"))
        .with_note(event->name.span, "it is declared here");
  }
  for (size_t i = 0; i < written.fields.size(); ++i) {
    const Name& name = written.fields[i];
    const Type* type = i < count ? event->parameters[i].type : body.types.unknown;
    pattern.fields.push_back(name.text == "_" ? nullptr : body.declare_variable(Local::Kind::binding, name, type));
  }
}

}  // namespace

std::string step_text(const Body& body, Span span, bool is_block) {
  constexpr uint32_t longest_block = 120;
  constexpr uint32_t most_read = 16 * longest_block;
  if (is_block && span.end - span.begin > most_read) return "{ ... }";
  std::string text = syntax::spelling(*body.module.tree, span);
  if (!is_block || text.size() <= longest_block) return text;
  size_t size = longest_block;
  while (syntax::is_continuation_byte(text[size])) --size;
  return text.substr(0, size) + " ... }";
}

CheckedStep check_run(Body& body, const syntax::Invocation& written) {
  Step* step = body.keep(Step{.text = step_text(body, written.span, false), .span = written.span});
  return bind_behaviour(body, written, *step);
}

CheckedStep check_step(Body& body, const syntax::Step& written) {
  Step* step = body.keep(Step{.text = step_text(body, written.head, written.block != nullptr), .span = written.span});
  CheckedStep checked{step, nullptr};
  if (written.block) {
    step->block = check_code(body, *written.block, CodeKind::steps);
  } else {
    checked = bind_behaviour(body, written.call, *step);
  }
  step->limits = check_limits(body, written.limits);
  return checked;
}

StatementNode check_push(Body& body, const syntax::PushStmt& written) {
  if (written.step->block) {
    body.error(first_word(body, written.span), "`push` takes a behaviour, not a block")
        .with_help("make the block an `action`, or run it now with `do`");
  }
  for (const syntax::Limit& limit : written.step->limits) {
    if (limit.kind == syntax::LimitKind::within || limit.kind == syntax::LimitKind::for_time) continue;
    body.error(limit.span, "a pushed step can have `within` and `for`, but not `while` or `until`")
        .with_help("run it with `do`, or push an action that does");
  }
  return Push{check_step(body, *written.step).step, written.is_try};
}

StatementNode check_branches(Body& body, const syntax::BranchesStmt& written) {
  const std::string_view word = written.is_race ? "race" : "together";
  if (written.is_race && written.body->statements.empty()) {
    body.error(written.span, "a `race` needs at least one branch");
  }
  Branches branches{written.is_race, {}};
  for (const syntax::Stmt* branch : written.body->statements) {
    const ScopeGuard scope(body, branch->span);
    const bool is_branch = branch->as<syntax::DoStmt>() || branch->as<syntax::WaitStmt>() ||
                           branch->as<syntax::WaitUntilStmt>() || branch->as<syntax::WaitOnStmt>();
    const size_t mistakes = body.checker.report.error_count();
    check_statement(body, *branch, branches.branches);
    if (is_branch || mistakes != body.checker.report.error_count()) continue;
    body.error(branch->span, "each line of a `{}` must be a `do`, a `try` or a `wait`", word)
        .with_help("to make a branch of other code, write `do { ... }`")
        .with_fix(branch->span, fmt::format("do {{ {} }}", body.text(branch->span)));
  }
  return branches;
}

RunSubtree check_subtree_call(Body& body, const syntax::Invocation& written) {
  RunSubtree run{};
  const Resolved callee = resolve_start(body, written, SymbolKind::subtree);
  if (const Instance* instance = bind_start(body, written, callee, run.arguments)) run.subtree = instance->subtree;
  return run;
}

StatementNode check_post(Body& body, const syntax::RaiseStmt& written) {
  const bool to_team = written.target && names_team(body, *written.target);
  Post post{written.target && !to_team ? check_entity(body, *written.target) : nullptr, nullptr, {}, to_team};
  if (!post.target && body.context.code == CodeKind::test) {
    body.error(first_word(body, written.span), "a test is no agent, so it {}",
               to_team ? "has no team" : "cannot `raise` an event")
        .with_help(fmt::format("post it to an agent: `send a {}`", body.quote(written.event.span)));
  } else {
    note_effect(body, Effect::posts, written.span);
    if (!post.target) note_effect(body, Effect::needs_agent, written.span);
  }
  const Resolved event = resolve(body, written.event.path.names, Space::event);
  if (std::optional<Bound> bound = bind_arguments(body, event, written.event.arguments, written.event.span)) {
    post.event = event.symbol->event;
    post.arguments = std::move(bound->arguments);
  }
  return post;
}

Pattern check_pattern(Body& body, syntax::List<syntax::EventPattern> events, const syntax::Condition& guard) {
  Pattern pattern;
  std::unordered_set<const Symbol*> seen;
  for (const syntax::EventPattern& written : events) {
    const Symbol* event = resolve(body, written.event.names, Space::event).symbol;
    if (event && seen.insert(event).second) pattern.events.push_back(event->event);
    declare_fields(body, written, event, pattern);
    pattern.span = join(events.front().span, guard.value ? guard.value->span : written.span);
  }
  pattern.guard = check_condition(body, guard);
  return pattern;
}

}  // namespace ruse::check
