#include "tools/format/format.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "compiler/syntax/decode.h"
#include "tests/unit/syntax/parsed.h"

namespace ruse::format {
namespace {

using syntax::Parsed;

std::string text_of_file(const std::string& path) {
  syntax::Sources sources;
  syntax::Diagnostics diagnostics;
  return std::string(sources.contents(syntax::read_source(sources, path, diagnostics).value()));
}

// Every token and separator, which is all that the parser sees, and then every comment without its blanks.
std::string content(const Parsed& parsed) {
  std::string comments;
  for (const syntax::Token& comment : parsed.tree->comments) comments += parsed.tree->text_of(comment);
  std::erase_if(comments, [](char byte) { return byte == ' ' || byte == '\t'; });
  return spelling(*parsed.tree, {0, 0, static_cast<uint32_t>(parsed.tree->text.size())}) + comments;
}

void expect_sound(const Parsed& before) {
  const std::string once = format(*before.tree);
  const Parsed after(once);
  ASSERT_EQ(after.messages(), "");
  ASSERT_EQ(content(after), content(before));
  ASSERT_EQ(format(*after.tree), once);
}

// The same tokens, with blanks, line breaks and comments thrown in at random.
std::string scrambled(const syntax::Tree& tree, std::mt19937& random) {
  const std::string_view fillers[] = {"\n",
                                      "\n\n\t",
                                      " // note\n",
                                      " /* note */ ",
                                      " /* two\nlines */ ",
                                      ";",
                                      " // ruse: allow unused\n",
                                      "\n// ruse: allow unused\n",
                                      " /* ruse: allow unused */ "};
  std::string text(tree.text);
  for (int count = 0; count < 4; ++count) {
    const uint32_t offset = tree.tokens[random() % tree.tokens.size()].end + (text.size() - tree.text.size());
    std::string changed = std::string(text).insert(offset, fillers[random() % std::size(fillers)]);
    if (!Parsed(changed).tree->has_errors) text = std::move(changed);
  }
  return text;
}

const std::string samples = RUSE_SOURCE_DIR "/tests/unit/format/";

TEST(Format, GivesTheStandardStyle) {
  EXPECT_EQ(format_text(text_of_file(samples + "untidy.txt")), text_of_file(samples + "tidy.txt"));
}

TEST(Format, LaysOutVariantsTablesAndValues) {
  EXPECT_EQ(format_text(text_of_file(samples + "untidy_roster.txt")), text_of_file(samples + "tidy_roster.txt"));
}

TEST(Format, RefusesErrors) { EXPECT_EQ(format_text("action A { if a = 1 {} }"), std::nullopt); }

TEST(Format, EndsEachLineWithOneLineFeed) {
  EXPECT_EQ(format_text(""), "");
  EXPECT_EQ(format_text("\n;\n"), "");
  EXPECT_EQ(format_text("event A;event B\r\n\r\n/* a\r\nb */"), "event A\nevent B\n\n/* a\nb */\n");
}

TEST(Format, NeverSplitsALineThatAllowsAWarning) {
  const std::string long_name(line_width, 'x');
  for (const std::string& text : {
           "action A { let " + long_name + " = 1; yield } // ruse: allow unused\n",
           "// ruse: allow unused\nconst c = f(" + long_name + ", 1) and true\n",
           std::string("action A {\n  // ruse: allow unused\n  let a = 1; let b = 2\n}\n"),
           std::string("action A { let a = 1 // ruse: allow unused\n  yield\n}\n"),
           std::string("action A {\n  let a = 1 } // ruse: allow unused\n"),
       }) {
    EXPECT_EQ(format_text(text), text);
  }
  EXPECT_EQ(format_text("event A;event B // ruse: allow unused\nevent C;event D"),
            "event A; event B // ruse: allow unused\nevent C\nevent D\n");
}

TEST(Format, KnowsPrivateAndRenamed) {
  EXPECT_EQ(format_text("private  enum E{\na,\nb,c}\nrenamed   E.c  to   a\nblackboard{private  k=1,private j:int}"),
            "private enum E {\n  a,\n  b, c\n}\nrenamed E.c to a\nblackboard { private k = 1, private j: int }\n");
}

TEST(Format, KeepsEveryProgramAndIsStable) {
  size_t count = 0;
  for (const char* folder : {"/tests/conformance", "/tests/language", "/stdlib", "/examples"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(RUSE_SOURCE_DIR + std::string(folder))) {
      if (entry.path().extension() != ".ruse") continue;
      SCOPED_TRACE(entry.path().string());
      const Parsed parsed(text_of_file(entry.path().string()));
      if (parsed.tree->has_errors) continue;
      expect_sound(parsed);
      ++count;
    }
  }
  EXPECT_GT(count, 30U);
}

TEST(Format, KeepsOddLayoutsAndIsStable) {
  for (const char* sample : {"untidy.txt", "untidy_roster.txt"}) {
    const Parsed original(text_of_file(samples + sample));
    ASSERT_EQ(original.messages(), "");
    std::mt19937 random(1);
    for (int round = 0; round < 300 && !HasFailure(); ++round) expect_sound(Parsed(scrambled(*original.tree, random)));
  }
}

}  // namespace
}  // namespace ruse::format
