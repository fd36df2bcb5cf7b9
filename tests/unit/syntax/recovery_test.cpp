#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "compiler/syntax/decode.h"
#include "tests/unit/syntax/parsed.h"

namespace ruse::syntax {
namespace {

TEST(Recovery, ABrokenItemKeepsItsNameAndItsBlocks) {
  const Parsed parsed(
      "action A {\n let x = 1 +* 2\n if x && y { wait 1s }\n yield\n}\ngoal B(a b) { activate {} }\nevent C");
  EXPECT_EQ(parsed.diagnostics.error_count(), 3U);
  ASSERT_EQ(parsed.body().size(), 3U);
  EXPECT_EQ(parsed.body()[0]->to<VariableStmt>().name.text, "x");
  EXPECT_EQ(parsed.body()[1]->to<IfStmt>().arms[0].body->statements[0]->kind, StmtKind::wait);
  const auto& goal = parsed.declaration<BehaviourDecl>(1);
  EXPECT_EQ(goal.name.text, "B");
  EXPECT_EQ(goal.clauses.size(), 1U);
  EXPECT_TRUE(parsed.tree->declarations[0]->damaged && goal.damaged);
  EXPECT_FALSE(parsed.tree->declarations[2]->damaged || parsed.tree->lost_declarations);
}

TEST(Recovery, AnUnclosedBraceLosesNothing) {
  for (const char* text : {"action A {\n  wait 1s\naction B {}", "action A {\nwait 1s\naction B {}"}) {
    const Parsed parsed(text);
    EXPECT_EQ(parsed.diagnostics.error_count(), 1U);
    EXPECT_EQ(parsed.body().size(), 1U);
    EXPECT_EQ(parsed.declaration<BehaviourDecl>(1).name.text, "B");
  }
}

TEST(Recovery, SaysWhenANameMayHaveBeenLost) {
  EXPECT_TRUE(Parsed("acton A {}").tree->lost_declarations);
  EXPECT_TRUE(Parsed("blackboard { a b }").tree->lost_declarations);
}

TEST(Recovery, AQuickFixMendsItsMistake) {
  const std::pair<const char*, const char*> cases[] = {
      {"if a&&b {}", "if a and b {}"},
      {"if !a {}", "if not a {}"},
      {"n++", "n += 1"},
      {"if a = 1 {}", "if a == 1 {}"},
      {"Leap", "do Leap"},
      {"f(a = 1)", "f(a: 1)"},
      {"wait 2 seconds", "wait 2s"},
      {"f('a')", "f(\"a\")"},
      {"f(“a”)", "f(\"a\")"},
      {"int n = 1", "var n: int = 1"},
      {"f(1", "f(1)"},
      {"if a { f()", "if a { f() }"},
      {"weight 1 A", "weight 1: A"},
      {"-- why", "// why"},
      {"if a {} elif b {}", "if a {} else if b {}"},
  };
  const auto in_action = [](const char* line) { return std::string("action A {\n  ") + line + "\n}\n"; };
  for (const auto& [wrong, right] : cases) {
    std::string text = in_action(wrong);
    const Parsed parsed(text);
    ASSERT_EQ(parsed.diagnostics.error_count(), 1U) << parsed.messages();
    for (const Edit& edit : parsed.diagnostics.all()[0].fix) {
      text.replace(edit.span.begin, edit.span.end - edit.span.begin, edit.replacement);
    }
    EXPECT_EQ(text, in_action(right));
  }
}

std::string program_text(const std::string& path) {
  Sources sources;
  Diagnostics diagnostics;
  return std::string(sources.contents(read_source(sources, RUSE_SOURCE_DIR "/" + path, diagnostics).value()));
}

TEST(Recovery, ALostSeparatorIsOneError) {
  const std::string text = program_text("tests/conformance/concurrent/layers.ruse");
  for (size_t at = text.find("}\n"); at != std::string::npos; at = text.find("}\n", at + 1)) {
    const Parsed parsed(std::string(text).replace(at + 1, 1, " "));
    ASSERT_LE(parsed.diagnostics.error_count(), 1U) << parsed.messages();
  }
}

TEST(Recovery, AProgramThatIsBeingTypedHasFewErrors) {
  const std::string text = program_text("tests/conformance/concurrent/layers.ruse");
  for (size_t size = 0; size < text.size(); ++size) {
    const Parsed parsed(text.substr(0, size));
    const auto open = std::ranges::count(parsed.tree->text, '{') - std::ranges::count(parsed.tree->text, '}');
    ASSERT_LE(parsed.diagnostics.error_count(), static_cast<size_t>(open) + 1) << parsed.messages();
  }
}

// Recovery looks at the lexemes around a mistake, and here the file's edges are nearer than that.
TEST(Recovery, EveryVeryShortTextGivesErrorsThatLieInIt) {
  const char* const pieces[] = {"", "{", "}", "(", ")", "\n", ">", "\"", "int", "x", "else", "extern", "enter"};
  for (const char* first : pieces) {
    for (const char* second : pieces) {
      for (const char* third : pieces) {
        const std::string text = std::string(first) + " " + second + third;
        for (const auto parser : {parse, parse_repl}) {
          const Parsed parsed(text, parser);
          ASSERT_EQ(parsed.tree->has_errors, !parsed.messages().empty()) << text;
          for (const Diagnostic& error : parsed.diagnostics.all()) ASSERT_LE(error.span.end, text.size()) << text;
        }
      }
    }
  }
}

TEST(Recovery, MangledProgramsGiveErrorsThatLieInTheText) {
  const std::string original =
      program_text("tests/conformance/core/values.ruse") + program_text("tests/conformance/concurrent/layers.ruse");
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    std::string text = original;
    for (int edit = 0; edit < 12; ++edit) {
      const std::string piece = text.substr(random() % text.size(), random() % 6);
      text.replace(random() % text.size(), random() % 6, piece);
    }
    const Parsed parsed(text, round % 4 == 0 ? parse_repl : parse);
    ASSERT_EQ(parsed.tree->has_errors, !parsed.messages().empty());
    ASSERT_LT(parsed.diagnostics.error_count(), 100U) << "recovery does not advance in:\n" << text;
    for (const Diagnostic& error : parsed.diagnostics.all()) {
      ASSERT_TRUE(error.span.begin <= error.span.end && error.span.end <= text.size()) << error.message;
    }
  }
}

}  // namespace
}  // namespace ruse::syntax
