#include "compiler/check/names/speller.h"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace ruse::check {
namespace {

constexpr size_t longest_compared = 64;

char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// How many letters must be added, dropped, changed or swapped with a neighbour, whatever their case.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<size_t, longest_compared + 1>, 3> rows{};
  for (size_t j = 0; j <= b.size(); ++j) rows[0][j] = j;
  const auto same = [&](size_t i, size_t j) { return lower_case(a[i - 1]) == lower_case(b[j - 1]); };
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
    }
  }
  return rows[a.size() % 3][b.size()];
}

struct Translation {
  std::string_view native;
  std::initializer_list<std::string_view> foreign;
};

std::string_view translate(std::string_view word, std::initializer_list<Translation> table) {
  for (const Translation& row : table) {
    if (std::find(row.foreign.begin(), row.foreign.end(), word) != row.foreign.end()) return row.native;
  }
  return {};
}

}  // namespace

void Speller::consider(std::string_view candidate) {
  const size_t longer = std::max(candidate.size(), written_.size());
  const size_t allowed = std::min<size_t>(longer / 3, 3);
  if (candidate == written_ || longer > longest_compared) return;
  if (longer - std::min(candidate.size(), written_.size()) > allowed) return;
  const size_t distance = edit_distance(written_, candidate);
  if (distance > allowed || distance >= best_distance_) return;
  best_ = candidate;
  best_distance_ = distance;
}

bool Speller::suggest(Diagnostic& diagnostic, syntax::Span span) const {
  if (best_.empty()) return false;
  diagnostic.with_help(fmt::format("did you mean `{}`?", best_)).with_fix(span, std::string(best_));
  return true;
}

void suggest_among(Diagnostic& diagnostic, const syntax::Name& written, const std::vector<std::string_view>& names,
                   std::string_view lead_in, std::string_view conjunction) {
  Speller speller(written.text);
  for (const std::string_view name : names) speller.consider(name);
  if (speller.suggest(diagnostic, written.span) || names.empty()) return;
  diagnostic.with_help(fmt::format("{} {}", lead_in, listed(names, conjunction)));
}

std::string_view native_value(std::string_view foreign) {
  return translate(foreign, {{"none", {"nil", "null", "None", "NULL", "nullptr", "undefined"}},
                             {"true", {"True", "TRUE"}},
                             {"false", {"False", "FALSE"}},
                             {"self", {"this"}},
                             {"vec3", {"Vector3", "Vec3", "vector"}},
                             {"random", {"rand", "randint", "Range"}},
                             {"print", {"printf", "println", "puts", "echo"}}});
}

std::string_view native_type(std::string_view foreign) {
  return translate(foreign, {{"float", {"double", "number", "real", "f32", "decimal"}},
                             {"int", {"integer", "long", "uint", "short", "byte", "i32"}},
                             {"bool", {"boolean"}},
                             {"string", {"str", "text"}},
                             {"vec3", {"Vector3", "vector"}},
                             {"time", {"TimeSpan", "duration", "Duration"}},
                             {"entity", {"GameObject", "Actor", "object"}},
                             {"list", {"array", "Array", "set", "HashSet"}},
                             {"map", {"dict", "Dictionary", "table"}}});
}

std::string_view native_member(std::string_view foreign) {
  return translate(foreign, {{"count", {"length", "Length", "size", "len"}},
                             {"add", {"append", "push", "push_back", "insert"}},
                             {"remove", {"erase", "delete", "discard"}}});
}

std::string_view advice_for_foreign(std::string_view foreign) {
  return translate(foreign,
                   {{"the number of items in a list or a map is `xs.count`", {"len"}},
                    {"to count, write `for i in 0..10 { ... }`", {"range"}},
                    {"write `for x in xs { ... }` for a list, and `for k, v in m { ... }` for a map",
                     {"pairs", "ipairs", "enumerate"}},
                    {"maths functions stand alone, as in `floor(x)` and `random(1, 6)`", {"math", "Math", "Mathf"}},
                    {"put the value in the text, as in `print(\"hp {hp}\")`", {"str", "tostring"}},
                    {"to let time pass, write `wait 2s`", {"sleep", "Sleep", "WaitForSeconds"}},
                    {"to print, write `print(\"hp {hp}\")`", {"Debug", "Console", "console"}},
                    {"a test checks with `expect c`, and a behaviour with `require c`", {"assert"}},
                    {"a function that gives no value has no `->`", {"void"}},
                    {"write `x in xs`", {"contains", "Contains", "ContainsKey", "has", "includes"}}});
}

}  // namespace ruse::check
