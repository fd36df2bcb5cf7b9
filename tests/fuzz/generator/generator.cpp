#include "tests/fuzz/generator/generator.h"

#include <cctype>
#include <utility>

#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/writer.h"

namespace ruse::fuzz {
namespace {

std::string random_parameters(Dice& dice) {
  std::string parameters = dice.one_in(4) ? "" : "u";
  while (parameters.size() < 3 && dice.one_in(2)) parameters += dice.pick(std::string_view("iiieeebftopl"));
  return parameters;
}

std::string indented(const std::string& text) {
  std::string result;
  int depth = 0;
  for (size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string::npos; at = end + 1) {
    depth -= text[at] == '}';
    result.append(2 * depth, ' ').append(text, at, end + 1 - at);
    depth += text[end - 1] == '{';
  }
  return result;
}

// Those of `early` use none of `late`, and so can be a module that the others import.
struct Declarations {
  std::string early, late;
  [[nodiscard]] std::string all() const { return early + late; }
};

Declarations write_declarations(uint64_t seed, int size, bool is_patch) {
  Dice dice(seed);
  Declared declared{.behaviours = {{"Swing", "i"}, {"Chase", "e"}}};
  Context context{.rights = draws | acts | calls | extends | trusts_entities};
  if (dice.one_in(4)) context.rights |= reads_clock;
  const int count = dice.between(1, std::max(size / 3, 1));
  const int patched = dice.between(1, count);
  const int first_late = dice.between(1, count);
  std::string text, early;
  const auto add = [&](int number, auto write) {
    const Dice own(dice.next());
    Writer writer(is_patch && number == patched ? own.of("patch") : own, declared, size);
    write(writer);
    text += writer.take() + "\n";
  };

  const Callable function{"f0", "i"};
  add(0, [&](Writer& writer) { writer.write_function(function, context); });
  const std::string function_text = std::exchange(text, {});
  declared.functions.push_back(function);
  for (int number = 1; number <= count; ++number) {
    if (number == first_late) early = std::exchange(text, {});
    const char kind = dice.pick(std::string_view(number == count ? "AGGGMMC" : "AAAGGMC"));
    for (int left = kind == 'C' ? dice.between(1, 2) : 0; left > 0; --left) {
      const Callable subtree{"T" + std::to_string(declared.subtrees.size()), random_parameters(dice)};
      add(number, [&](Writer& writer) { writer.write_subtree(subtree, context); });
      declared.subtrees.push_back(subtree);
    }
    const Callable behaviour{kind + std::to_string(number), random_parameters(dice)};
    add(number, [&](Writer& writer) { writer.write_behaviour(behaviour, context); });
    declared.behaviours.push_back(behaviour);
  }
  add(0, [&](Writer& writer) { writer.write_agent("Main", true); });
  if (dice.one_in(4)) add(0, [&](Writer& writer) { writer.write_agent("Other", false); });
  if (dice.one_in(4)) add(0, [&](Writer& writer) { writer.write_test(early + text); });
  const bool calls_function = (early + text).find(function.name) != std::string::npos;
  return {calls_function ? function_text + early : early, text};
}

// Gives some uses of `name` their module's name too.
void qualify(std::string& text, std::string_view name, std::string_view module, Dice& dice) {
  for (size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += name.size()) {
    if (text[at - 1] == '.' || std::isalnum(text[at - 1]) != 0 || !dice.one_in(2)) continue;
    text.insert(at, module);
    at += module.size();
  }
}

}  // namespace

std::string generate_program(uint64_t seed, int size, bool is_patch) {
  auto [early, late] = write_declarations(seed, size, is_patch);
  // A program and its patch declare the same externs, since the game binds them once.
  std::string uses = early + late + write_declarations(seed, size, !is_patch).all();
  std::string common;
  for (const Declaration& declaration : common_declarations()) {
    if (uses.find(declaration.name) == std::string::npos) continue;
    uses.append(declaration.text);
    common.append(declaration.text).append("\n");
  }
  Dice dice = Dice(seed).of("modules");
  if (!dice.one_in(3)) return indented(early + late + common);

  // The main file reaches `lib.common` both directly and through `early`, and hides one of its names.
  for (const std::string_view name : {"LIMIT", "Mood.", "Pair(", "Chase(", "twice", "Ping", "heat"}) {
    qualify(late, name, "common.", dice);
  }
  const std::string mark(file_mark);
  return indented("import early\nimport lib.common\n" + late + "const LIMIT = 2\n" + mark +
                  "early.ruse\nimport lib.common\n" + early + mark + "lib/common.ruse\n" + common);
}

}  // namespace ruse::fuzz
