#include "compiler/driver/project.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/driver/file_system.h"
#include "ruse/json.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

class ProjectReader {
 public:
  ProjectReader(Project& project, uint32_t file, syntax::Diagnostics& diagnostics)
      : project_(project), file_(file), diagnostics_(diagnostics) {}

  void read(std::string_view text) {
    // An empty file marks the folder, and says no more.
    if (text.find_first_not_of(" \t\n") == std::string_view::npos) return;
    std::vector<json::Problem> problems;
    const std::optional<json::Value> root = json::parse(text, problems);
    for (const json::Problem& problem : problems) error(problem.place, problem.message, problem.help);
    if (!root) return;
    if (root->kind != json::Value::Kind::object) {
      return error(root->place, "a project file holds one object", R"(write `{}`, or `{"main": "game.ruse"}`)");
    }
    for (const json::Value& setting : root->items) read_setting(setting);
  }

 private:
  void read_setting(const json::Value& setting) {
    constexpr std::string_view folders_example = R"(write it as `"import_folders": ["../common"]`)";
    if (setting.key == "main") {
      const auto file = path_in(setting, "`main` must be the path of a file", R"(write it as `"main": "game.ruse"`)");
      if (file) project_.main = from_here(*file);
    } else if (setting.key != "import_folders") {
      error(setting.key_place, fmt::format("a project has no setting `{}`", setting.key),
            "it has `main` and `import_folders`");
    } else if (setting.kind != json::Value::Kind::list) {
      error(setting.place, "`import_folders` must be a list", folders_example);
    } else {
      for (const json::Value& item : setting.items) {
        const auto folder = path_in(item, "this must be the path of a folder", folders_example);
        if (!folder) continue;
        project_.import_folders.push_back(from_here(*folder));
        project_.written_import_folders.push_back(*folder);
      }
    }
  }

  std::string from_here(const std::string& written) const { return tidy_path(fs::path(project_.folder) / written); }

  std::optional<std::string> path_in(const json::Value& value, std::string message, std::string_view help) {
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    if (value.kind != json::Value::Kind::text || value.text.empty()) {
      error(value.place, std::move(message), help);
    } else if (std::ranges::any_of(value.text, is_control)) {
      error(value.place, "this path holds a control character",
            "write `/` between folders, since `\\` starts an escape");
    } else {
      // A project that was written on Windows must build everywhere.
      std::string path = value.text;
      std::ranges::replace(path, '\\', '/');
      return path;
    }
    return std::nullopt;
  }

  void error(json::Place place, std::string message, std::string_view help) {
    diagnostics_.error({file_, place.begin, place.end}, std::move(message)).with_help(std::string(help));
  }

  Project& project_;
  uint32_t file_;
  syntax::Diagnostics& diagnostics_;
};

}  // namespace

std::optional<Project> find_project(const std::string& path, Compilation& compilation, const Options& options) {
  FileSystem files(compilation, options);
  fs::path folder = files.is_folder(path) ? fs::path(path) : fs::path(path).parent_path();
  for (fs::path location = files.locate(folder);; location = location.parent_path(), folder /= "..") {
    Project project{.file = tidy_path(folder / project_file_name)};
    if (files.exists(project.file) && !files.gives_same_for(project.file, path)) {
      project.folder = fs::path(project.file).parent_path().string();
      if (project.folder.empty()) project.folder = ".";
      if (const std::optional<uint32_t> file = files.read(project.file)) {
        compilation.sources.set_name(*file, std::string(project_file_name));
        ProjectReader(project, *file, compilation.diagnostics).read(compilation.sources.contents(*file));
      }
      return project;
    }
    compilation.files_missed.push_back(std::move(project.file));
    // Of a game's own file system, only the folders in the path are known.
    if (!location.has_relative_path() || location.filename() == "..") return std::nullopt;
  }
}

}  // namespace ruse::driver
