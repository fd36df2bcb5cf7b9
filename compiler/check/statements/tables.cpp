// `options T(..)`, which stands for the lines of a table.
#include <algorithm>

#include "compiler/check/state/open_choice.h"
#include "compiler/check/statements/statements.h"

namespace ruse::check {
namespace {

Resolved resolve_table(Body& body, const syntax::Invocation& written) {
  const Resolved named = resolve(body, written.path.names, Space::behaviour);
  if (!named.symbol || named.symbol->kind == SymbolKind::table) return named;
  body.error(written.path.span, "`{}` is {}, not an option table", named.symbol->name.text, describe(*named.symbol))
      .with_help(fmt::format("offer it with `weight 1: {}`", body.quote(written.span)));
  return {};
}

// Whether the table's lines can stand here; if not, that is reported.
bool can_write_out(Body& body, const OpenChoice& open_choice, const Symbol& table, Span span) {
  if (open_choice.layer) {
    body.error(span, "a table offers steps, and a transition chooses among states")
        .with_help("write a `weight` line for each state");
  } else if (std::ranges::count(body.checker.open_tables, &table) != 0) {
    body.error(span, "`{}` uses itself", table.name.text)
        .with_help("a table stands for its lines, so this would never end");
  } else if (body.depth > syntax::max_depth) {
    body.error(span, "tables are nested too deeply here: the limit is {} levels, with their blocks", syntax::max_depth);
  } else {
    return charge_for_rereading(body.checker, table, span);
  }
  return false;
}

// Its arguments become variables, which are worked out in the order in which they are written.
Block declare_arguments(Body& text, const Bound& bound, Span span) {
  Variables variables;
  auto fixed = bound.fixed.begin();
  for (const Parameter& parameter : text.owner->parameters) {
    if (parameter.is_fixed()) {
      text.declare({.kind = Local::Kind::parameter,
                    .name = parameter.name,
                    .fixed = *fixed++,
                    .placeholder = parameter.placeholder});
    } else {
      variables.push_back(text.declare_variable(Local::Kind::parameter, parameter.name, parameter.type));
    }
  }
  Block block;
  for (const auto& [index, value] : bound.arguments)
    block.push_back(make_statement(text, span, Declare{variables[index], value}));
  return block;
}

}  // namespace

StatementNode check_options(Body& body, const syntax::OptionsStmt& written) {
  const Resolved named = resolve_table(body, written.table);
  const std::optional<Bound> bound = bind_arguments(body, named, written.table.arguments, written.table.span);
  OpenChoice* open_choice = body.context.open_choice;
  if (!bound || !open_choice || !can_write_out(body, *open_choice, *named.symbol, written.span)) return Scope{};

  Symbol& table = *named.symbol;
  const Reporter::Rereading rereading(body.checker.report,
                                      {written.span, fmt::format("`{}` is used here", table.name.text)}, false);
  const uint32_t outer_source = std::exchange(open_choice->source, ++open_choice->tables_used);
  body.checker.open_tables.push_back(&table);
  Body text(body, table);
  text.context.state = nullptr;
  text.context.in_loop = false;
  const ScopeGuard scope(text, table.declaration->span);
  Block block = declare_arguments(text, *bound, written.span);
  const Block lines = check_block(text, *table.declaration->to<syntax::BehaviourDecl>().body);
  block.insert(block.end(), lines.begin(), lines.end());
  body.checker.open_tables.pop_back();
  open_choice->source = outer_source;
  return Scope{std::move(block)};
}

}  // namespace ruse::check
