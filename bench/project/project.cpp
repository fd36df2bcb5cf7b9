#include "bench/project/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <stdexcept>
#include <string_view>

#include "bench/project/template.h"
#include "compiler/driver/files.h"

namespace ruse::bench {
namespace {

struct Family {
  std::string_view name;
  std::string_view replaced_action;  // by a variant; it has no parameters
};

constexpr Family families[] = {{"brute", "Slam"}, {"duelist", "Kick"}, {"archer", "Stab"},   {"mage", "Nova"},
                               {"guard", "Bash"}, {"wolf", "Maul"},    {"grazer", "Charge"}, {"bomber", "Jeer"}};
constexpr int family_count = std::size(families);
constexpr int types_per_variant = 10;

// Every family's agent opens with these two values.
constexpr std::string_view variant_values = "  speed = $(3.0)\n  sight_range = $(18)\n";
constexpr std::string_view variant_action = R"(action Signature cooldown $(5.0)s {
  do Approach($(2.0))
  do Attack($id(0), .opener)
  do Attack($id(1), .finisher, reach: $(3.5))
}
)";

struct EnemyType {
  Family family;
  int number = 0;

  std::string module() const { return fmt::format("enemies.{}_{}", family.name, number); }
  std::string path() const { return fmt::format("enemies/{}_{}.ruse", family.name, number); }
  std::string name() const {
    return fmt::format("{:c}{}{}", std::toupper(family.name[0]), family.name.substr(1), number);
  }
  std::string fill(std::string_view text) const { return fill_template(text, name(), number); }
};

std::string read_template(std::string_view name) {
  std::string error;
  auto text = driver::read_file(fmt::format("{}/project/families/{}.ruse.in", RUSE_BENCH_SOURCE_DIR, name), error);
  if (!text) throw std::runtime_error(error);
  return std::move(*text);
}

std::string variant_text(const EnemyType& type, const EnemyType& base, bool replaces) {
  std::string text = fmt::format("import std.movement\n{}import std.targets\nimport {}\n\n",
                                 replaces ? "import std.combat\n" : "", base.module());
  if (replaces) text += type.fill(variant_action) + "\n";
  text += fmt::format("agent {}: {} {{\n{}", type.name(), base.name(), type.fill(variant_values));
  if (replaces) text += fmt::format("  replace {} with Signature\n", base.family.replaced_action);
  return text + "}\n";
}

// A variant that changes only values can run its base's behaviours. One that replaces an action must copy them.
std::string written_out_variant_text(const EnemyType& type, const EnemyType& base, const std::string& base_text,
                                     bool replaces) {
  const size_t agent_start = base_text.rfind("\nagent ") + 1;
  const size_t after_values = base_text.find('\n', base_text.find("sight_range", agent_start)) + 1;
  const std::string agent =
      fmt::format("agent {} {{\n{}{}", type.name(), type.fill(variant_values), base_text.substr(after_values));
  if (!replaces)
    return fmt::format("{}\nimport {}\n\n{}", base_text.substr(0, base_text.find("\n\n")), base.module(), agent);

  std::string text = base_text.substr(0, agent_start);
  const std::string_view replaced = base.family.replaced_action;
  const size_t action_start = text.find(fmt::format("action {} ", replaced));
  text.replace(action_start, text.find("\n}\n", action_start) + 3 - action_start, type.fill(variant_action));
  for (size_t at = 0; (at = text.find(replaced, at + 1)) != std::string::npos;) {
    if (std::isalpha(text[at + replaced.size()]) == 0) text.replace(at, replaced.size(), "Signature");
  }
  return text + agent;
}

}  // namespace

size_t Project::line_count() const {
  size_t count = 0;
  for (const auto& [path, text] : files) count += std::count(text.begin(), text.end(), '\n');
  return count;
}

Project generate_project(int type_count, Language language) {
  std::map<std::string_view, std::string> templates;
  for (const Family& family : families) templates[family.name] = read_template(family.name);
  Project project;
  project.files["common.ruse"] = read_template("common");
  std::string& main_text = project.files[Project::main_file] = "// Every enemy in the game.\n";
  EnemyType previous;
  for (int number = 0; number < type_count; ++number) {
    const int variants_so_far = number / types_per_variant;
    const bool is_variant = number % types_per_variant == types_per_variant - 1;
    const EnemyType type{is_variant ? previous.family : families[(number - variants_so_far) % family_count], number};
    std::string& text = project.files[type.path()];
    // The two kinds take turns, and swap after a round of the families, so that each family gets both.
    const bool replaces = (variants_so_far + variants_so_far / family_count) % 2 == 1;
    if (!is_variant) {
      text = type.fill(templates[type.family.name]);
    } else if (language == Language::current) {
      text = variant_text(type, previous, replaces);
    } else {
      text = written_out_variant_text(type, previous, project.files[previous.path()], replaces);
    }
    main_text += fmt::format("import {}\n", type.module());
    previous = type;
  }
  return project;
}

void write_project(const Project& project, const std::string& folder) {
  for (const auto& [path, text] : project.files) {
    const std::filesystem::path file = std::filesystem::path(folder) / path;
    std::filesystem::create_directories(file.parent_path());
    std::string error;
    if (!driver::write_file(file, text, error)) throw std::runtime_error(error);
  }
}

}  // namespace ruse::bench
