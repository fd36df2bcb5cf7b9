#include "compiler/driver/modules.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/index.h"
#include "compiler/driver/files.h"
#include "compiler/driver/standard_library.h"
#include "compiler/syntax/utf8.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

std::string file_of_module(std::string module) {
  std::replace(module.begin(), module.end(), '.', '/');
  return module + ".ruse";
}

// The folder from which `file` would lie in `folder`, or in one of those around it.
std::optional<fs::path> package_root(const fs::path& file, fs::path folder) {
  if (!file.has_parent_path()) return std::nullopt;
  for (fs::path real = canonical_path((folder / ".").string()); real.has_relative_path(); real = real.parent_path()) {
    if (!real.has_filename()) continue;
    folder /= "..";
    if (real.filename() == *file.begin()) return folder;
  }
  return std::nullopt;
}

std::string help_for_case(const std::string& on_disk) {
  return fmt::format("the file is `{}`; its name must match in upper and lower case, as on other systems", on_disk);
}

std::string standard_module_names() {
  std::string names;
  for (const StandardModule& module : standard_library()) {
    names += fmt::format("{}std.{}", names.empty() ? "" : ", ", fs::path(module.path).stem().string());
  }
  return names;
}

}  // namespace

std::optional<check::ModuleFile> Modules::load_main(const std::string& path) {
  const std::optional<uint32_t> file = files_.read(path);
  if (!file) return std::nullopt;
  project_ = find_project(path, compilation_, options_);
  names_.emplace(files_, path, project_);
  if (project_) {
    import_folders_.push_back(folder_at(project_->folder));
    for (const std::string& folder : project_->import_folders) import_folders_.push_back(folder_at(folder));
  }
  for (const std::string& folder : options_.import_folders) {
    import_folders_.push_back(folder_at(folder));
    names_->add_import_folder(folder);
  }

  const Folder folder = folder_at(fs::path(path).parent_path());
  const fs::path own_name = files_.spelling_of(folder.path, fs::path(path).filename().string());
  ModuleName name = names_->name_of(folder.location / own_name).value_or(ModuleName{own_name, own_name.string()});
  return by_file_[canonical_path(path)] = enter(*file, {folder, std::move(name)}, {});
}

std::optional<check::ModuleFile> Modules::load(const check::Import& import) {
  const Loaded& importer = loaded_.at(import.span.file);
  std::optional<check::ModuleFile>& known =
      by_import_[{importer.folder.path.string(), std::string(compilation_.sources.text(import.span))}];
  // One that is missing is looked for again, and so reported at each place.
  return known ? known : known = find(import, importer);
}

std::optional<check::ModuleFile> Modules::find(const check::Import& import, const Loaded& importer) {
  std::string file = file_of_module(import.module);
  // The module's name is normalised, but a file's is as it was typed.
  std::vector<std::string> spellings{file, file_of_module(std::string(compilation_.sources.text(import.span)))};
  if (spellings[1] == file) spellings.pop_back();
  // Windows finds a file in any case. Passing over such a file gives the program that every other system would make.
  std::string other_case;
  for (const std::string& spelling : spellings) {
    for (const Folder& folder : folders_for(spelling, importer)) {
      std::string path = tidy_path(folder.path / spelling);
      if (files_.exists(path)) {
        const std::string on_disk = files_.spelling_of(folder.path, spelling);
        if (on_disk == spelling) return read(folder, spelling, importer, import.span);
        other_case = on_disk;
      }
      compilation_.files_missed.push_back(std::move(path));
    }
  }
  if (const std::optional<Folder> folder = find_stored(file)) return read(*folder, file, importer, import.span);

  for (const StandardModule& module : standard_library()) {
    if (module.path != file) continue;
    if (const auto known = by_file_.find(file); known != by_file_.end()) return known->second;
    const uint32_t number = compilation_.sources.add(file, std::string(module.text));
    return by_file_[file] = enter(number, {loaded_.at(0).folder, {file, file}}, import.span);
  }
  report_missing(import, file, other_case);
  return std::nullopt;
}

std::optional<uint32_t> Modules::load_beside(const std::string& path, syntax::Span span, std::string_view what) {
  // A project that was written on Windows must build everywhere.
  std::string portable = path;
  std::ranges::replace(portable, '\\', '/');
  const fs::path folder = fs::path(compilation_.sources.path(span.file)).parent_path();
  const std::string found = tidy_path(folder / portable);
  const std::string on_disk = files_.spelling_of(folder, portable);
  if (!files_.exists(found) || on_disk != portable) {
    compilation_.files_missed.push_back(found);
    compilation_.diagnostics.error(span, fmt::format("there is no {} {}", what, found))
        .with_help(on_disk != portable ? help_for_case(on_disk) : "give its path from the folder of this file");
    return std::nullopt;
  }
  const auto [entry, is_new] = other_files_.try_emplace(canonical_path(found));
  OtherFile& file = entry->second;
  if (is_new) {
    // A file that cannot be read is among the sources too, as the place of its error.
    file.number = compilation_.sources.count();
    file.is_text = files_.read(found).has_value();
    const fs::path name = fs::path(compilation_.sources.name(span.file)).parent_path() / portable;
    compilation_.sources.set_name(file.number, syntax::to_nfc(name.lexically_normal().generic_string()));
  }
  if (options_.index != nullptr) options_.index->file_uses.push_back({span, file.number});
  return file.is_text ? std::optional(file.number) : std::nullopt;
}

const std::vector<Modules::Folder>& Modules::folders_for(const fs::path& file, const Loaded& importer) {
  const std::string package = file.has_parent_path() ? file.begin()->string() : "";
  std::vector<Folder>& folders = searches_[{importer.folder.path.string(), package}];
  if (!folders.empty()) return folders;
  const auto look_in = [&](const Folder& folder) {
    if (std::ranges::count(folders, folder.location, &Folder::location) == 0) folders.push_back(folder);
  };
  look_in(loaded_.at(0).folder);
  look_in(importer.folder);
  if (const std::optional<fs::path> root = package_root(file, importer.folder.path)) look_in(folder_at(*root));
  for (const Folder& folder : import_folders_) look_in(folder);
  return folders;
}

// Stored sources do not say which import folders they were found in, but a path that ends as the import does gives one
// away. Failing that, the file was stored under a name shorter than the import's, and `file` becomes that.
std::optional<Modules::Folder> Modules::find_stored(std::string& file) {
  const syntax::Sources* stored = options_.stored;
  for (uint32_t number = 0; stored && number < stored->count(); ++number) {
    const std::string path = '/' + stored->path(number);
    if (!path.ends_with('/' + file)) continue;
    const std::string folder = stored->path(number).substr(0, stored->path(number).size() - file.size());
    names_->add_import_folder(folder);
    return folder_at(folder);
  }
  for (size_t slash = file.find('/'); stored && slash != std::string::npos; slash = file.find('/', slash + 1)) {
    if (!files_.exists(file.substr(slash + 1))) continue;
    file.erase(0, slash + 1);
    return folder_at("");
  }
  return std::nullopt;
}

std::optional<check::ModuleFile> Modules::read(const Folder& folder, const fs::path& file, const Loaded& importer,
                                               syntax::Span import) {
  const std::string path = tidy_path(folder.path / file);
  const auto [entry, is_new] = by_file_.try_emplace(canonical_path(path));
  if (!is_new) return entry->second;
  const std::optional<uint32_t> number = files_.read(path);
  if (!number) return std::nullopt;

  const fs::path location = folder.location / file;
  std::optional<ModuleName> name = names_->name_of(location);
  if (!name) {
    // It lies in a package around the main file, or beside a module of that package.
    const fs::path module =
        folder.location == importer.folder.location ? importer.name.module.parent_path() / file : file;
    name = {module, module.generic_string()};
  }
  return entry->second = enter(*number, {{fs::path(path).parent_path(), location.parent_path()}, *name}, import);
}

std::optional<check::ModuleFile> Modules::enter(uint32_t file, Loaded loaded, syntax::Span import) {
  syntax::Sources& sources = compilation_.sources;
  check::ModuleFile module{file, loaded.name.dotted()};
  sources.set_name(file, syntax::to_nfc(loaded.name.file));
  loaded_.emplace(file, std::move(loaded));
  // The main file's path is in no full name.
  const uint32_t first = file == 0 ? 0 : by_module_path_.emplace(module.path, file).first->second;
  if (first == file) return module;
  compilation_.diagnostics
      .error(import, fmt::format("both {} and {} would be the module `{}`", sources.path(first), sources.path(file),
                                 module.path))
      .with_help("rename one of the files or of their folders");
  return std::nullopt;
}

void Modules::report_missing(const check::Import& import, const std::string& file, const std::string& other_case) {
  std::string help = fmt::format("put `{}` beside this file, or name the folder that holds it with `-I`", file);
  if (project_) {
    help = fmt::format("put `{}` in the project's folder, or add the folder that holds it to `import_folders` in {}",
                       file, project_->file);
    const auto is_folder = [&](const std::string& folder) { return files_.is_folder(folder); };
    const auto lost = std::ranges::find_if_not(project_->import_folders, is_folder);
    if (lost != project_->import_folders.end() && is_folder(project_->folder)) {
      help = fmt::format("{} has the import folder {}, which does not exist", project_->file, *lost);
    }
  }
  if (import.module.starts_with("std.")) help = "the standard library has " + standard_module_names();
  if (!other_case.empty()) help = help_for_case(other_case);
  compilation_.diagnostics.error(import.span, fmt::format("there is no module `{}`", import.module)).with_help(help);
}

}  // namespace ruse::driver
