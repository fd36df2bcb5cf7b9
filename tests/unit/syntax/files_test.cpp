#include <gtest/gtest.h>

#include "compiler/syntax/decode.h"
#include "tests/unit/syntax/parsed.h"

namespace ruse::syntax {
namespace {

using namespace std::string_literals;

// The text, or else the message.
std::string decoded(std::string bytes) {
  Sources sources;
  Diagnostics diagnostics;
  const auto file = decode_source(sources, "test.ruse", std::move(bytes), diagnostics);
  return file ? std::string(sources.contents(*file)) : render(diagnostics, sources);
}

bool mentions(const std::string& text, std::string_view words) { return text.find(words) != std::string::npos; }

TEST(Files, AllFormsGiveTheSameText) {
  for (const std::string& bytes :
       {"é\n😀\n"s, "\xEF\xBB\xBFé\n😀\n"s, "é\r\n😀\r\n"s, "é\r😀\r"s, "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE\n\0"s,
        "\xFE\xFF\0\xE9\0\n\xD8\x3D\xDE\0\0\n"s}) {
    EXPECT_EQ(decoded(bytes), "é\n😀\n");
  }
  EXPECT_EQ(decoded(""), "");
}

TEST(Files, OtherFormsAreNamed) {
  EXPECT_PRED2(mentions, decoded("\n// caf\xE9"), "test.ruse:2:7: error: this is not UTF-8");
  EXPECT_PRED2(mentions, decoded("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s), "binary file");
  EXPECT_PRED2(mentions, decoded("f\0n\0 \0f\0"s), "UTF-16 without");
  EXPECT_PRED2(mentions, decoded("\xFF\xFE\0\0f\0\0\0"s), "UTF-32");
  EXPECT_PRED2(mentions, decoded("\xFF\xFE\x3D\xD8"), "cut short");
  Sources sources;
  Diagnostics diagnostics;
  EXPECT_FALSE(read_source(sources, RUSE_SOURCE_DIR, diagnostics));
  EXPECT_PRED2(mentions, render(diagnostics, sources), "cannot read this file");
}

TEST(Files, AnySpaceSeparatesAndAnyScriptNames) {
  EXPECT_EQ(Parsed("action\u00A0Удар\u3000{\n\tdo\u202F攻撃(größe, حركة, हमला) // ✓\n}").messages(), "");
}

TEST(Limits, AFileHas16MiB) {
  EXPECT_EQ(decoded(std::string(max_source_bytes, ' ')).size(), max_source_bytes);
  EXPECT_PRED2(mentions, decoded(std::string(max_source_bytes + 1, ' ')), "the limit is 16 MiB");
}

TEST(Limits, NestingHas256Levels) {
  using Shape = std::string (*)(size_t);
  const Shape shapes[] = {
      [](size_t n) { return "const x = " + repeated("(", n) + "1" + repeated(")", n); },
      [](size_t n) { return "const x = " + repeated("[", n) + "1" + repeated("]", n); },
      [](size_t n) { return "action A " + repeated("{ loop ", n - 1) + "{" + repeated("}", n); },
      [](size_t n) { return "const x = 1" + repeated(" + 1", n); },
      [](size_t n) { return "const x = a" + repeated(" ?? a", n); },
      [](size_t n) { return "const x = " + repeated("not ", n) + "a"; },
      [](size_t n) { return "const x = a" + repeated(".b", n); },
      [](size_t n) { return "const x = " + repeated("if a then 1 else ", n) + "2"; },
      [](size_t n) { return "sense x: " + repeated("list<", n) + "int" + repeated(", 1>", n); },
  };
  for (const Shape shape : shapes) {
    EXPECT_EQ(Parsed(shape(max_depth)).messages(), "");
    for (const size_t depth : {max_depth + 1, 20'000U}) {
      const Parsed parsed(shape(depth));
      EXPECT_EQ(parsed.diagnostics.error_count(), 1U);
      EXPECT_PRED2(mentions, parsed.messages(), "the limit is 256 levels");
    }
  }
}

TEST(Limits, ElseIfIsNotNesting) {
  EXPECT_EQ(Parsed("action A { if a {}" + repeated(" else if a {}", 1000) + " }").messages(), "");
}

TEST(Rendering, ColoursThePartsOnRequest) {
  const Parsed parsed("const x = @");
  EXPECT_FALSE(mentions(parsed.messages(), "\x1B"));
  EXPECT_PRED2(mentions, render(parsed.diagnostics, parsed.sources, Colour::on), "\x1B[1;31merror:\x1B[0m");
}

TEST(Rendering, ShowsOnlyASafePartOfALine) {
  const Parsed parsed("const x = " + repeated("1 + ", 200) + "@ /* \x1B[2J */" + repeated(" + 1", 200));
  EXPECT_PRED2(mentions, parsed.messages(), "test.ruse:1:811: error:");
  EXPECT_LT(parsed.messages().size(), 600U);
  EXPECT_FALSE(mentions(parsed.messages(), "\x1B"));
}

TEST(Rendering, CountsWhatItLeavesOut) {
  EXPECT_TRUE(Parsed(repeated("@\n", 130)).messages().ends_with("... and 30 more\n"));
}

}  // namespace
}  // namespace ruse::syntax
