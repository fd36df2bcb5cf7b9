// What stands in the tree for an item with a syntax error. It keeps the name that the item declares, so that uses of
// it raise no further errors, and its blocks, so that an editor can still work in them.
#include "compiler/syntax/parser/builder.h"

namespace ruse::syntax {
namespace {

std::optional<BehaviourKind> behaviour_kind_named(std::string_view keyword) {
  if (keyword == "action") return BehaviourKind::action;
  if (keyword == "goal") return BehaviourKind::goal;
  if (keyword == "machine") return BehaviourKind::machine;
  if (keyword == "controller") return BehaviourKind::controller;
  if (keyword == "subtree") return BehaviourKind::subtree;
  if (keyword == "options") return BehaviourKind::options;
  return std::nullopt;
}

bool declares_variable(const Remains& remains) {
  return remains.name && (remains.keyword == "let" || remains.keyword == "var" || remains.keyword == "const");
}

}  // namespace

const Stmt* Builder::salvage_statement(Span span, const Wreck& wreck) {
  span.begin = wreck.remains.begin;
  const Expr* unknown = node<ErrorExpr>(span);
  if (declares_variable(wreck.remains)) return variable(span, Mutability::var, wreck.remains.name, nullptr, unknown);
  if (wreck.blocks.empty()) return node<ExprStmt>(span, unknown);
  List<IfArm> arms;
  for (const Block* body : wreck.blocks) arms = append(arms, {body->span, {{}, unknown}, body});
  return node<IfStmt>(span, arms);
}

Builder::Clauses Builder::salvage_clause(Span span, const Wreck& wreck, Clauses clauses) {
  span.begin = wreck.remains.begin;
  const Remains& remains = wreck.remains;
  if (remains.keyword == "state" && remains.name) return append(clauses, state(span, remains.name, {}, wreck.clauses));
  if (!declares_variable(remains)) return clauses;
  return append(clauses, node<VariableClause>(span, salvage_statement(span, wreck)->as<VariableStmt>()));
}

Decl* Builder::salvaged_declaration(Span span, const Wreck& wreck) {
  const std::string_view keyword = wreck.remains.keyword;
  const Name name = wreck.remains.name;
  const Block* body = wreck.blocks.empty() ? block({span.file, span.end, span.end}, {}) : wreck.blocks.back();
  if (!name) return nullptr;
  if (keyword == "const") return declaration<ConstDecl>(span, name, nullptr, node<ErrorExpr>(span));
  if (keyword == "enum") return declaration<EnumDecl>(span, name);
  if (keyword == "struct") return declaration<StructDecl>(span, name);
  if (keyword == "event") return declaration<EventDecl>(span, name);
  if (keyword == "agent") return declaration<AgentDecl>(span, name);
  if (keyword == "fn") return declaration<FunctionDecl>(span, name, false, false, List<Field>(), nullptr, body);
  const auto kind = behaviour_kind_named(keyword);
  if (!kind) return nullptr;
  BehaviourDecl* made = behaviour(name, {});
  made->behaviour = *kind;
  const bool has_body =
      kind == BehaviourKind::action || kind == BehaviourKind::subtree || kind == BehaviourKind::options;
  return has_body ? with_body(span, made, body) : with_clauses(span, made, wreck.clauses);
}

void Builder::salvage_declaration(Span span, const Wreck& wreck) {
  span.begin = wreck.remains.begin;
  Decl* salvaged = salvaged_declaration(span, wreck);
  if (salvaged == nullptr || wreck.remains.hides_item) lose_declaration();
  if (salvaged == nullptr) return;
  salvaged->damaged = true;
  declare(salvaged);
}

}  // namespace ruse::syntax
