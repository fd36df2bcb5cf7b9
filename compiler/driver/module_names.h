// What a file is called in images, and its module's path. Both follow from where the file lies among the folders that
// are searched: not from how it was imported, from what else is, or from where those folders are on this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/file_system.h"
#include "compiler/driver/project.h"

namespace ruse::driver {

struct ModuleName {
  std::filesystem::path module;  // "enemies/imp.ruse"
  std::string file;              // the same, unless it lies in an import folder outside the project

  // "enemies.imp"
  std::string dotted() const;
};

class ModuleNames {
 public:
  ModuleNames(const FileSystem& files, const std::string& main_path, const std::optional<Project>& project);
  void add_import_folder(const std::string& folder) { roots_.push_back({folder, files_.locate(folder), {}}); }

  // Nothing if the file lies in none of the folders. `location` is as FileSystem::locate spells it.
  std::optional<ModuleName> name_of(const std::filesystem::path& location) const;

 private:
  struct Root {
    std::filesystem::path folder;
    std::filesystem::path location;
    std::filesystem::path from_project;  // empty unless the project file gives the way to it
  };

  const FileSystem& files_;
  bool has_project_;
  std::vector<Root> roots_;  // the project's folder, or else the main file's; then the import folders
};

}  // namespace ruse::driver
