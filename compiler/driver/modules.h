// Finds, reads and names the files of one compilation.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/driver/file_system.h"
#include "compiler/driver/module_names.h"

namespace ruse::driver {

// `import enemies.common` is the first `enemies/common.ruse` found in: the main file's folder; the importing file's;
// the folder that holds an `enemies` folder around the importing file; the project's folder and its import folders; the
// import folders of the options; and the built-in library.
class Modules {
 public:
  Modules(Compilation& compilation, const Options& options)
      : compilation_(compilation), options_(options), files_(compilation, options) {}

  // Also reads its project.
  std::optional<check::ModuleFile> load_main(const std::string& path);
  std::optional<check::ModuleFile> load(const check::Import& import);
  // A file that a source names by a path from its own folder. `what` is "scene" or the like.
  std::optional<uint32_t> load_beside(const std::string& path, syntax::Span span, std::string_view what);

 private:
  // A place in which to look. Its location does not follow the links below a searched folder, so a file that is linked
  // into a project has its name from there.
  struct Folder {
    std::filesystem::path path;
    std::filesystem::path location;
  };
  struct Loaded {
    Folder folder;  // that holds it
    ModuleName name;
  };
  // A spreadsheet or a scene.
  struct OtherFile {
    uint32_t number = 0;  // among the sources
    bool is_text = false;
  };

  Folder folder_at(const std::filesystem::path& path) const { return {path, files_.locate(path)}; }
  std::optional<check::ModuleFile> find(const check::Import& import, const Loaded& importer);
  const std::vector<Folder>& folders_for(const std::filesystem::path& file, const Loaded& importer);
  std::optional<Folder> find_stored(std::string& file);
  std::optional<check::ModuleFile> read(const Folder& folder, const std::filesystem::path& file, const Loaded& importer,
                                        syntax::Span import);
  std::optional<check::ModuleFile> enter(uint32_t file, Loaded loaded, syntax::Span import);
  void report_missing(const check::Import& import, const std::string& file, const std::string& other_case);

  Compilation& compilation_;
  const Options& options_;
  FileSystem files_;
  std::optional<Project> project_;
  std::optional<ModuleNames> names_;
  std::vector<Folder> import_folders_;
  std::map<uint32_t, Loaded> loaded_;                                // by number among the sources
  std::map<std::string, std::optional<check::ModuleFile>> by_file_;  // by canonical path, or by a built-in one's
  std::map<std::string, uint32_t> by_module_path_;
  // Most of a game's files lie in a few folders and import the same modules. These two go by the importing file's
  // folder, and then by the import as it is written, or by its first name.
  std::map<std::pair<std::string, std::string>, std::optional<check::ModuleFile>> by_import_;
  std::map<std::pair<std::string, std::string>, std::vector<Folder>> searches_;
  std::map<std::string, OtherFile> other_files_;  // by canonical path
};

}  // namespace ruse::driver
