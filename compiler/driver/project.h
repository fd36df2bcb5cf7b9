// A project is a folder with a `ruse.json`: {"main": "game.ruse", "import_folders": ["../common"]}, both optional.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compile.h"

namespace ruse::driver {

inline constexpr std::string_view project_file_name = "ruse.json";

// Each path leads from the current folder, or is absolute.
struct Project {
  std::string file;
  std::string folder;
  std::string main;  // empty if it names none
  std::vector<std::string> import_folders;
  std::vector<std::string> written_import_folders;  // the same, as the file has them
};

// The nearest project at or above a folder, or above a file. `compilation` gets the file among its sources, the places
// where it was looked for, and any errors in it. After those, the project has only what could be read.
std::optional<Project> find_project(const std::string& path, Compilation& compilation, const Options& options = {});

}  // namespace ruse::driver
