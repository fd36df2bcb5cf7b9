#include "tests/fuzz/generator/generator.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/text.h"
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

// Writes a program's declarations in order.
class Author {
 public:
  Author(uint64_t seed, int size, bool is_patch) : dice_(seed), size_(size), is_patch_(is_patch) {
    declared_.behaviours = {{"Swing", "i"}, {"Chase", "e"}, {"Find", "", 'e'}, {"Ask", "i", 'i'}};
    declared_.mentions = {{"Unless", {"Swing"}}, {"scaled", {"twice"}}, {"thrice", {"twice"}}};
    if (dice_.one_in(4)) context_.rights |= reads_clock;
  }

  Declarations write() {
    const int count = dice_.between(1, std::max(size_ / 3, 1));
    const int patched = dice_.between(1, count + 1);
    const int first_late = dice_.between(1, count);
    for (int left = dice_.between(1, 2); left > 0; --left) add_function();
    const std::string functions = std::exchange(text_, {});
    std::string early;
    for (int number = 1; number <= count; ++number) {
      if (number == first_late) {
        early = std::exchange(text_, {});
        context_.rights |= spawns;
      }
      writes_anew_ = is_patch_ && number == patched;
      add_behaviour(dice_.pick(std::string_view(number == count ? "AGGGMMC" : "AARRGGMC")));
    }
    writes_anew_ = is_patch_ && patched > count;
    add_agents();
    if (dice_.one_in(4)) add("", [&](Writer& writer) { writer.write_test(early + text_); });
    const std::set<std::string> words = words_in(early + text_);
    const auto is_used = [&](const Callable& function) { return words.contains(function.name); };
    return {std::ranges::any_of(declared_.functions, is_used) ? functions + early : early, text_};
  }

 private:
  // Each has dice of its own, so that a patch leaves the others as they are, if it can.
  void add(const std::string& name, auto write) {
    const Dice own(dice_.next());
    Writer writer(writes_anew_ ? own.of("patch") : own, declared_, size_);
    write(writer);
    const std::string text = writer.take();
    declared_.mentions[name].merge(words_in(text.substr(text.find('{'))));
    text_ += text + "\n";
  }

  // Half have the parameters of an earlier one, so that one can replace the other.
  Callable next_callable(char kind, const std::vector<Callable>& earlier) {
    const std::string name = kind + std::to_string(earlier.size());
    if (earlier.empty() || dice_.one_in(2)) return {name, random_parameters(dice_)};
    return {name, dice_.one_in(2) ? earlier.back().parameters : dice_.pick(earlier).parameters};
  }

  void add_function() {
    const Callable function{"f" + std::to_string(declared_.functions.size()), "i"};
    add(function.name, [&](Writer& writer) { writer.write_function(function, context_); });
    declared_.functions.push_back(function);
  }

  void add_behaviour(char kind) {
    for (int left = kind == 'C' ? dice_.between(1, 2) : 0; left > 0; --left) {
      const Callable subtree = next_callable('T', declared_.subtrees);
      add(subtree.name, [&](Writer& writer) { writer.write_subtree(subtree, context_); });
      declared_.subtrees.push_back(subtree);
    }
    for (int left = dice_.pick({0, 0, 0, 0, 1, 2}); left > 0 && declared_.tables.size() < 3; --left) {
      const Callable table = next_callable('O', declared_.tables);
      add(table.name, [&](Writer& writer) { writer.write_table(table, context_); });
      declared_.tables.push_back(table);
    }
    Callable behaviour = next_callable(kind, declared_.behaviours);
    if (kind == 'R') behaviour.result = dice_.pick(std::string_view("iiiepv"));
    add(behaviour.name, [&](Writer& writer) { writer.write_behaviour(behaviour, nullptr, context_); });
    declared_.behaviours.push_back(behaviour);
    while (kind != 'A' && kind != 'R' && dice_.one_in(4)) add_variant();
  }

  void add_variant() {
    const Callable base = declared_.behaviours.back();
    Callable variant{base.name[0] + std::to_string(declared_.behaviours.size()), base.parameters};
    declared_.mentions[variant.name] = declared_.mentions[base.name];
    add(variant.name, [&](Writer& writer) { writer.write_behaviour(variant, &base, context_); });
    declared_.behaviours.push_back(variant);
  }

  void add_agents() {
    std::vector<AgentType> agents;
    const auto add_agent = [&](const std::string& name, const AgentType* base) {
      const std::string watcher = dice_.one_in(3) ? "Watch" + name : "";
      if (!watcher.empty()) add(watcher, [&](Writer& writer) { writer.write_watcher(watcher); });
      add(name, [&](Writer& writer) { agents.push_back(writer.write_agent(name, base, watcher)); });
    };
    add_agent("Main", nullptr);
    if (dice_.one_in(4)) add_agent("Other", nullptr);
    for (const char* name : {"Young", "Younger", "Youngest"}) {
      if (dice_.one_in(3)) break;
      add_agent(name, dice_.one_in(3) ? agents.data() : &agents.back());
    }
  }

  Dice dice_;
  int size_;
  bool is_patch_;
  bool writes_anew_ = false;
  Declared declared_;
  Context context_{.rights = draws | acts | calls | extends | trusts_entities};
  std::string text_;
};

// Each declaration of the imported file that the main one does not name may be private.
std::string with_private(const std::string& early, const std::string& late, Dice& dice) {
  const std::set<std::string> named = words_in(late);
  std::string text;
  for (const Piece& declaration : split_pieces(early)) {
    text += (!named.contains(declaration.word(1)) && dice.one_in(2) ? "private " : "") + declaration.text + "\n";
  }
  return text;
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
  auto [early, late] = Author(seed, size, is_patch).write();
  // A program and its patch declare the same externs, since the game binds them once.
  std::string uses = early + late + Author(seed, size, !is_patch).write().all();
  std::string common;
  for (const Declaration& declaration : common_declarations()) {
    if (uses.find(declaration.name) == std::string::npos) continue;
    uses.append(declaration.text);
    common.append(declaration.text).append("\n");
  }
  // If the count of scopes were lost with its name, a scope would open twice.
  if (is_patch && Dice(seed).of("renamed").one_in(2) && uses.find("serial") != std::string::npos) {
    common = map_words(common, [](const std::string& word) { return word == "serial" ? "serial_number" : word; });
    common += "renamed serial to serial_number\n";
  }
  Dice dice = Dice(seed).of("modules");
  if (!dice.one_in(3)) return indented(early + late + common);

  // The main file reaches `lib.common` both directly and through `early`, and hides one of its names.
  for (const std::string_view name : {"LIMIT", "Mood.", "Pair(", "Chase(", "twice", "Ping", "heat"}) {
    qualify(late, name, "common.", dice);
  }
  early = with_private(early, late, dice);
  const std::string mark(file_mark);
  return indented("import early\nimport lib.common\n" + late + "const LIMIT = 2\n" + mark +
                  "early.ruse\nimport lib.common\n" + early + mark + "lib/common.ruse\n" + common);
}

}  // namespace ruse::fuzz
