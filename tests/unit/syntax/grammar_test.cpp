#include <gtest/gtest.h>

#include "tests/unit/syntax/parsed.h"

namespace ruse::syntax {
namespace {

std::string bracketed(const Expr& expression, const Sources& sources) {
  const auto show = [&](const Expr* part) { return bracketed(*part, sources); };
  if (const auto* binary = expression.as<BinaryExpr>()) {
    return "(" + show(binary->left) + " " + std::string(spelling(binary->op)) + " " + show(binary->right) + ")";
  }
  if (const auto* unary = expression.as<UnaryExpr>()) {
    return (unary->op == UnaryOp::negate ? "(-" : "(not ") + show(unary->operand) + ")";
  }
  if (const auto* choice = expression.as<ConditionalExpr>()) {
    return "(" + show(choice->condition) + " ? " + show(choice->then_value) + " : " + show(choice->else_value) + ")";
  }
  return std::string(sources.text(expression.span));
}

std::string grouping(const std::string& expression) {
  const Parsed parsed("const x = " + expression);
  return parsed.tree->has_errors ? parsed.messages() : bracketed(parsed.value(), parsed.sources);
}

template <class T>
T literal(const std::string& text) {
  const Parsed parsed("const x = " + text);
  EXPECT_EQ(parsed.messages(), "");
  return parsed.value().to<T>();
}

TEST(Grammar, OperatorsBindAsDocumented) {
  EXPECT_EQ(grouping("a or b and not c == d ?? e + f * -g"), "(a or (b and (not (c == (d ?? (e + (f * (-g))))))))");
  EXPECT_EQ(grouping("a - b - c mod d / e"), "((a - b) - ((c mod d) / e))");
  EXPECT_EQ(grouping("a ?? b ?? c"), "(a ?? (b ?? c))");
  EXPECT_EQ(grouping("not a in b"), "(not (a in b))");
  EXPECT_EQ(grouping("a--b"), "(a - (-b))");
  EXPECT_EQ(grouping("if a then b else if c then d else e + f"), "(a ? b : (c ? d : (e + f)))");
}

TEST(Grammar, ALineGoesOnWhereItIsUnfinished) {
  EXPECT_EQ(grouping("\n a +\n b >\n c and // why\n\n (d\n or e)"), "(((a + b) > c) and (d or e))");
  const Parsed parsed("action A\n{\n var xs: list<int, 4>\n if a {}\n\n else {}\n f(\n1,\n)\n wait (1s) }");
  EXPECT_EQ(parsed.messages(), "");
  EXPECT_EQ(parsed.body().size(), 4U);
}

TEST(Grammar, KeywordsAreNamesElsewhere) {
  const Parsed parsed(
      "action A { state = 1; weight += limit; stop = true; stop; idle.x = .else; f(if: 1); wait wait }\n"
      "enum E { if\n else, none = 3, and\n or }");
  ASSERT_EQ(parsed.messages(), "");
  EXPECT_EQ(parsed.body()[2]->kind, StmtKind::assign);
  EXPECT_EQ(parsed.body()[3]->kind, StmtKind::word);
  EXPECT_EQ(parsed.declaration<EnumDecl>(1).members.size(), 5U);
  EXPECT_TRUE(is_name("state") && is_name("攻撃") && is_keyword("state") && is_reserved_word("mod"));
  EXPECT_FALSE(is_name("mod") || is_name("a b") || is_name("") || is_name("1a") || is_keyword("done"));
}

TEST(Grammar, NumbersAreExact) {
  EXPECT_EQ(literal<IntExpr>("1_000").value, 1000);
  EXPECT_EQ(literal<IntExpr>("2147483647").value, INT32_MAX);
  EXPECT_EQ(literal<IntExpr>("-2147483648").value, INT32_MIN);
  EXPECT_EQ(literal<IntExpr>("0xFFFF_FFFF").value, -1);
  EXPECT_EQ(literal<FloatExpr>("20%").value, 0.2F);
  EXPECT_EQ(literal<FloatExpr>("1.5e3").value, 1500.0F);
  EXPECT_EQ(literal<TimeExpr>("1.1s").nanoseconds, 1'100'000'000);
  EXPECT_EQ(literal<TimeExpr>("0.5min").nanoseconds, 30'000'000'000);
  EXPECT_EQ(literal<TimeExpr>("0.0000015ms").nanoseconds, 2);
  EXPECT_EQ(literal<TimeExpr>("9223372036.854775807s").nanoseconds, INT64_MAX);
  for (const char* beyond : {"2147483648", "1 - 2147483648", "-2147483649", "9223372036.854775808s"}) {
    EXPECT_EQ(Parsed(std::string("const x = ") + beyond).diagnostics.error_count(), 1U) << beyond;
  }
}

TEST(Grammar, OnlyPrintedStringsHaveHoles) {
  const Parsed parsed(R"(action A { print("a {f("}")} \{{{ {b}"); say("{b}\t\u{E9}"); expect a, "{b}" })");
  ASSERT_EQ(parsed.messages(), "");
  const auto argument = [&](size_t i) { return parsed.body()[i]->to<ExprStmt>().value->to<CallExpr>().arguments[0]; };
  const List<FormatPart> parts = argument(0).value->to<FormatExpr>().parts;
  ASSERT_EQ(parts.size(), 3U);
  EXPECT_EQ(parsed.sources.text(parts[0].hole->span), R"(f("}"))");
  EXPECT_EQ(parts[1].text, " {{ ");
  EXPECT_EQ(argument(1).value->to<StringExpr>().value, "{b}\té");
  EXPECT_EQ(parsed.body()[2]->to<ExpectStmt>().message->kind, ExprKind::format);
}

TEST(Grammar, DocumentationIsWhatStandsDirectlyAbove) {
  const Parsed parsed(
      "/// The file.\n\n/// One\n/// two\nblackboard {\n  a = 1 /// not b's\n  b = 2\n  /// C\n  c = 3 }");
  const auto& keys = parsed.declaration<KeysDecl>(0);
  EXPECT_EQ(keys.doc, "One\ntwo");
  EXPECT_EQ(keys.keys[1].doc, "");
  EXPECT_EQ(keys.keys[2].doc, "C");
}

TEST(Grammar, StepsThatReadTheSameAreSpeltTheSame) {
  const Parsed parsed("action A { do { do B( - 1,x:.a );wait 1s; }\n do {\n do B(-1, x: .a) // why\n wait 1s\n } }");
  for (const Stmt* statement : parsed.body()) {
    EXPECT_EQ(spelling(*parsed.tree, statement->to<DoStmt>().step->span), "{ do B(-1, x: .a); wait 1s }");
  }
}

TEST(Prompt, TakesDeclarationsStatementsAndExpressions) {
  const Parsed parsed("action A {}; const k = 1\n1 + 2; advance; state; a.b = 1; if a then 1 else 2; if a { f() }",
                      parse_repl);
  ASSERT_EQ(parsed.messages(), "");
  EXPECT_EQ(parsed.tree->declarations.size(), 2U);
  std::vector<StmtKind> kinds;
  for (const Stmt* statement : parsed.tree->statements) kinds.push_back(statement->kind);
  using enum StmtKind;
  EXPECT_EQ(kinds, std::vector({expression, advance, expression, assign, expression, if_else}));
}

TEST(Prompt, KnowsWhenMoreIsToCome) {
  for (const char* input :
       {"action A {", "action A {\nif a {\n", "1 +", "1 >\n", "f(1,", "let x =", "[1", "/* a", "if a { f("}) {
    EXPECT_TRUE(is_incomplete(input)) << input;
  }
  for (const char* input : {"", "1 + 2", "action A {}", "1 +* 2 +", "action A { 1 1\n", "}", "\"open", "let"}) {
    EXPECT_FALSE(is_incomplete(input)) << input;
  }
}

}  // namespace
}  // namespace ruse::syntax
