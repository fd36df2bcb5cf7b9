// A whole game's scripts, made from the templates in families/. The same arguments always give the same text.
#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace ruse::bench {

// Release 0.1 has no variants, so its form of a project writes them out in full. The behaviour is the same.
enum class Language { current, release_0_1 };

struct Project {
  static constexpr const char* main_file = "game.ruse";

  std::map<std::string, std::string> files;  // the text, by the path from the main file's folder

  size_t line_count() const;
};

// There is a module for each enemy type. Every tenth type is a variant of the one before it: some change only values,
// and the others replace an action too. A larger project starts with the types of a smaller one.
Project generate_project(int type_count, Language language = Language::current);

// Throws a std::runtime_error on failure.
void write_project(const Project& project, const std::string& folder);

}  // namespace ruse::bench
