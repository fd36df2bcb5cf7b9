#include "compiler/driver/module_names.h"

#include <algorithm>
#include <cctype>

#include "compiler/syntax/utf8.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

// The way down from a folder to a file, if it lies below.
std::optional<fs::path> way_down(const fs::path& folder, const fs::path& file) {
  if (folder.is_absolute() != file.is_absolute()) return std::nullopt;
  auto [unmatched, rest] = std::mismatch(folder.begin(), folder.end(), file.begin(), file.end());
  if (unmatched != folder.end() || rest == file.end() || *rest == "..") return std::nullopt;
  fs::path way;
  for (; rest != file.end(); ++rest) way /= *rest;
  return way;
}

// A folder may be called `boss fights` or `2d`, but a module's path is made of names.
std::string as_name(const fs::path& part) {
  std::string name = syntax::to_nfc(part.string());
  std::ranges::replace_if(name, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, '_');
  return name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? '_' + name : name;
}

}  // namespace

std::string ModuleName::dotted() const {
  std::string path;
  for (const fs::path& folder : module.parent_path()) path += as_name(folder) + '.';
  return path + as_name(module.stem());
}

ModuleNames::ModuleNames(const FileSystem& files, const std::string& main_path, const std::optional<Project>& project)
    : files_(files), has_project_(project.has_value()) {
  add_import_folder(project ? project->folder : fs::path(main_path).parent_path().string());
  if (!project) return;
  for (size_t i = 0; i < project->import_folders.size(); ++i) {
    add_import_folder(project->import_folders[i]);
    const fs::path written = project->written_import_folders[i];
    if (written.is_relative()) roots_.back().from_project = written;
  }
}

std::optional<ModuleName> ModuleNames::name_of(const fs::path& location) const {
  // The project's folder has all that is below it. Of the others, the innermost has the file.
  const Root* owner = nullptr;
  fs::path way;
  for (const Root& root : roots_) {
    const std::optional<fs::path> found = way_down(root.location, location);
    if (!found || (owner && found->native().size() >= way.native().size())) continue;
    owner = &root;
    way = *found;
    if (has_project_ && owner == roots_.data()) break;
  }
  if (!owner) return std::nullopt;

  // Two import folders may each have a `common.ruse` for their own modules. The later one's name tells them apart.
  const auto has_namesake = [&](const Root& root) { return files_.exists(tidy_path(root.folder / way)); };
  const fs::path module = std::any_of(roots_.data(), owner, has_namesake) ? owner->location.filename() / way : way;
  const fs::path file = owner->from_project.empty() ? module : (owner->from_project / way).lexically_normal();
  return ModuleName{module, file.generic_string()};
}

}  // namespace ruse::driver
