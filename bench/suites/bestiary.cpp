#include "bench/suites/bestiary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "bench/engines/programs.h"

namespace ruse::bench {
namespace {

// What the three scripts declare alike.
constexpr std::string_view common_declarations = R"(sense distance: float
sense health: int
blackboard { provoked = false }
event Burning
event UsedItem
event Damaged(amount: float)
event Noise
)";

// The script without comments, blank lines or the common declarations.
std::string own_lines(const std::string& script) {
  std::istringstream lines(script);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with("//")) continue;
    line = line.substr(0, line.find("  //")) + "\n";
    if (line == "}\n" || common_declarations.find(line) == std::string_view::npos) text += line;
  }
  return text;
}

// Every name that the script declares starts with a capital, and gets the copy's number.
std::string numbered_copy(std::string_view script, int number) {
  std::string text;
  for (auto place = script.begin(); place != script.end();) {
    const auto end = std::find_if_not(place + 1, script.end(),
                                      [&](char next) { return std::isalnum(*place) != 0 && std::isalnum(next) != 0; });
    const std::string word(place, end);
    place = end;
    if (word == "2" && (text.ends_with("Approach" + std::to_string(number) + "(") || text.ends_with("<= "))) {
      text += fmt::format("2.{:04}", number);
      continue;
    }
    text += word;
    if (std::isupper(word[0]) != 0 && common_declarations.find(word) == std::string_view::npos) {
      text += std::to_string(number);
    }
  }
  return text;
}

}  // namespace

std::string bestiary(int type_count) {
  const std::string scripts[] = {own_lines(workload_text("boss.ruse")), own_lines(workload_text("machine.ruse")),
                                 own_lines(workload_text("planner.ruse"))};
  std::string text(common_declarations);
  for (int type = 0; type < type_count; ++type) text += numbered_copy(scripts[type % 3], type);
  return text;
}

}  // namespace ruse::bench
