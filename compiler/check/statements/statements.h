// From statements as they are written to checked ones.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/check/calls/calls.h"

namespace ruse::check {

using StatementNode = decltype(Statement::node);

// In a scope of its own.
Block check_block(Body& body, const syntax::Block& written);
// The same, as code of another kind.
Block check_code(Body& body, const syntax::Block& written, CodeKind code);
Block check_loop_block(Body& body, const syntax::Block& written);
// Gives the cleanup its `outcome`.
Defer check_cleanup(Body& body, const syntax::Block& written);
// Adds what the statement comes to, which may be nothing, to the block.
void check_statement(Body& body, const syntax::Stmt& written, Block& block);
const Statement* make_statement(Body& body, Span span, StatementNode node);

// Whether the statement can stand here; if not, that is reported.
bool check_placement(Body& body, const syntax::Stmt& written);
// The same, for something that waits or runs a step.
bool require_waiting_code(Body& body, Span span, std::string_view word);
Span first_word(const Body& body, Span span);

// A variable whose starting value has been checked, and that is yet to be declared. A constant has no statement.
struct CheckedVariable {
  Local local;
  const Expression* value = nullptr;
};
// `lasts` is for a behaviour's or a state's own variable. `type` is null unless a base has settled it.
CheckedVariable check_variable(Body& body, const syntax::VariableStmt& written, bool lasts, const Type* type = nullptr);
StatementNode check_if(Body& body, const syntax::IfStmt& written);
StatementNode check_match(Body& body, const syntax::MatchStmt& written);
StatementNode check_for_range(Body& body, const syntax::ForRangeStmt& written);
StatementNode check_for_each(Body& body, const syntax::ForEachStmt& written);

// A value that takes time: `do S`, `try S`, `not try S` or a script's `spawn`.
bool is_awaited(const Body& body, const syntax::Expr& written);
struct Awaited {
  const Statement* statement;  // which declares the variable
  Variable* variable;          // made up, so it has no name yet
  const Expression* value;     // the variable, unless it is under a `not`
};
// With `as_test`, a `try` says only whether the step has succeeded, even if that has a result.
Awaited check_awaited(Body& body, const syntax::Expr& written, bool as_test = false);

// A step, and the instance that it runs; that is null for a block, and after an error.
struct CheckedStep {
  const Step* step;
  const Instance* instance;
  const Type* result = nullptr;
};
CheckedStep check_step(Body& body, const syntax::Step& written);
CheckedStep check_run(Body& body, const syntax::Invocation& written);
// On one line, and cut short if it is a long block.
std::string step_text(const Body& body, Span span, bool is_block);
StatementNode check_push(Body& body, const syntax::PushStmt& written);
StatementNode check_branches(Body& body, const syntax::BranchesStmt& written);
RunSubtree check_subtree_call(Body& body, const syntax::Invocation& written);
StatementNode check_post(Body& body, const syntax::RaiseStmt& written);
// Declares the fields that it names, and what its guard binds.
Pattern check_pattern(Body& body, syntax::List<syntax::EventPattern> events, const syntax::Condition& guard);

// `layer` is null unless the options are a transition's targets.
Choose check_choose(Body& body, const syntax::ChooseStmt& written, const Layer* layer);
StatementNode check_weight(Body& body, const syntax::WeightStmt& written);
StatementNode check_options(Body& body, const syntax::OptionsStmt& written);
// A table's own declaration.
Choose check_table(Body& body, const syntax::Block& written);
// The block of a `for`, which goes round so many times at the most; `turns` is null if that is not known.
Block check_counted_loop(Body& body, const syntax::Block& written, Span head, std::optional<int64_t> turns,
                         const OptionLoop*& offers);
void check_otherwise(Body& body, const syntax::OtherwiseStmt& written);
Target check_state_target(Body& body, const Layer& layer, const Name& name);

}  // namespace ruse::check
