// Unicode text, floats and the list of keywords.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/floats.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

// An error at the last character of a file.
std::string error_at_end(const std::string& path, const std::string& text, const std::string& message) {
  Sources sources;
  const auto size = static_cast<uint32_t>(text.size());
  return render(Diagnostic{.span = {sources.add(path, text), size - 1, size}, .message = message}, sources);
}

bool parses_cleanly(const std::string& text) {
  Sources sources;
  Diagnostics diagnostics;
  parse(sources, sources.add("a.ruse", text), diagnostics);
  return !diagnostics.has_errors();
}

TEST(Text, ACaretStandsBelowItsCharacter) {
  const std::pair<std::string, size_t> cases[] = {{"✅", 2},   {"⚡🀄", 4}, {"😀", 2},      {"น้ำ", 2}, {"ที่นี่", 2},
                                                  {"攻撃", 4}, {"हमला", 4}, {"e\u0301", 1}, {"שָׁ", 1}};
  for (const auto& [text, columns] : cases) {
    EXPECT_TRUE(error_at_end("a", text + "x", "").ends_with("| " + std::string(columns, ' ') + "^\n")) << text;
  }
}

TEST(Text, ADiagnosticPassesOnNoControlCharacter) {
  EXPECT_EQ(error_at_end("a\n\x1B.ruse", "\x1B\a\u009B\x7Fx", "\x1B]0;\r\n\u2028"),
            "a\\n\uFFFD.ruse:1:5: error: \uFFFD]0;\uFFFD\\n\uFFFD\n"
            "    1 | \uFFFD\uFFFD\uFFFD\uFFFDx\n"
            "      |     ^\n");
  for (const char32_t code : {0x202A, 0x202C, 0x202E, 0x2066, 0x2069, 0x2029, 0x85}) EXPECT_TRUE(is_control(code));
  for (const char32_t code : {0x20, 0xA0, 0x200D, 0x5D0, 0x10FFFF}) EXPECT_FALSE(is_control(code));
}

TEST(Text, NormalFormC) {
  EXPECT_EQ(to_nfc("e\u0301"), "\u00E9");
  EXPECT_EQ(to_nfc("\u1112\u1161\u11AB"), "\uD55C");
  EXPECT_EQ(to_nfc("q\u0307\u0323"), "q\u0323\u0307");
  EXPECT_EQ(to_nfc("\uFF21\uFB01"), "\uFF21\uFB01");
  EXPECT_EQ(to_nfc("caf\xE9"), "caf\xE9");
  std::string marks = "e";
  for (int i = 0; i < 200'000; ++i) marks += "\u0301\u0323";
  EXPECT_EQ(to_nfc(marks), marks);
}

TEST(Text, MalformedBytes) {
  for (const std::string_view bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    EXPECT_FALSE(first_character(bad).valid);
    EXPECT_EQ(find_invalid_utf8("é" + std::string(bad)), 2U);
  }
  EXPECT_EQ(replace_invalid_utf8("a\xFFz\xE2\x82"), "a\uFFFDz\uFFFD");
}

TEST(Text, Floats) {
  EXPECT_EQ(parse_float<float>("-1.5e3"), -1500.0F);
  EXPECT_EQ(parse_float<float>("0.000e12"), 0.0F);
  EXPECT_EQ(parse_float<float>("1e-45"), 0x1p-149F);
  // By way of a double, this would be rounded twice, down to 1.
  EXPECT_EQ(parse_float<float>("1.00000005960464477539062500001"), 0x1.000002p0F);
  EXPECT_EQ(parse_float<double>("1e39"), 1e39);
  for (const char* bad : {"", "1e39", "1e-46", "inf", "nan", "1,5", "1 ", " 1", "0x10"}) {
    EXPECT_EQ(parse_float<float>(bad), std::nullopt) << bad;
  }
}

TEST(Keywords, TheLexerAndTheGrammarFollowTheList) {
  ASSERT_FALSE(keywords().empty());
  for (const Keyword& keyword : keywords()) {
    const std::string word(keyword.word);
    const bool reserved = keyword.group <= KeywordGroup::infix;
    EXPECT_TRUE(is_keyword(word)) << word;
    EXPECT_FALSE(is_keyword(word + "x")) << word;
    EXPECT_EQ(is_reserved_word(word), reserved) << word;
    EXPECT_EQ(parses_cleanly(fmt::format("fn f() {{ var {0} = 1; {0} = {0} + 1 }}", word)), !reserved) << word;
  }
}

}  // namespace
}  // namespace ruse::syntax
