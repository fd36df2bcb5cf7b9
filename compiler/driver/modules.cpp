#include "compiler/driver/modules.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "compiler/driver/files.h"
#include "compiler/driver/standard_library.h"
#include "compiler/syntax/decode.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

std::string file_of_module(std::string module) {
  std::replace(module.begin(), module.end(), '.', '/');
  return module + ".ruse";
}

// The folder from which `file` would lie in one of the folders around `importer`.
std::optional<fs::path> package_root(const std::string& file, const std::string& importer) {
  const size_t slash = file.find('/');
  if (slash == std::string::npos) return std::nullopt;
  fs::path root = fs::path(importer).parent_path();
  for (fs::path folder = fs::path(canonical_path(importer)).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    root /= "..";
    if (folder.filename() == file.substr(0, slash)) return root;
  }
  return std::nullopt;
}

std::string standard_module_names() {
  std::string names;
  for (const StandardModule& module : standard_library()) {
    names += fmt::format("{}std.{}", names.empty() ? "" : ", ", fs::path(module.path).stem().string());
  }
  return names;
}

// Without `.` and `..`, unless a link would then lead elsewhere.
std::string tidy_path(const fs::path& path) {
  const std::string tidy = path.lexically_normal().string();
  return tidy == path.string() || canonical_path(tidy) == canonical_path(path.string()) ? tidy : path.string();
}

}  // namespace

std::optional<uint32_t> Modules::load_main(const std::string& path) { return read(path); }

std::optional<uint32_t> Modules::load(const check::Import& import) {
  const std::string file = file_of_module(import.module);
  for (const std::string& path : candidates(file, import.span.file)) {
    if (exists(path)) return read(path);
    compilation_.files_missed.push_back(path);
  }
  for (const StandardModule& module : standard_library()) {
    if (module.path != file) continue;
    if (!built_in_.contains(file)) built_in_[file] = compilation_.sources.add(file, std::string(module.text));
    return built_in_[file];
  }
  report_missing(import, file);
  return std::nullopt;
}

std::vector<std::string> Modules::candidates(const std::string& file, uint32_t importer) const {
  std::vector<std::string> paths;
  const auto look_in = [&](const fs::path& folder) {
    const std::string path = tidy_path(folder / file);
    if (std::find(paths.begin(), paths.end(), path) == paths.end()) paths.push_back(path);
  };
  const std::string& importer_path = compilation_.sources.path(importer);
  const auto built_in = built_in_.find(importer_path);
  const bool is_built_in = built_in != built_in_.end() && built_in->second == importer;
  const std::string& nearest = is_built_in ? compilation_.sources.path(0) : importer_path;

  look_in(fs::path(compilation_.sources.path(0)).parent_path());
  look_in(fs::path(nearest).parent_path());
  if (const std::optional<fs::path> root = package_root(file, nearest)) look_in(*root);
  for (const std::string& folder : options_.import_folders) look_in(folder);
  return paths;
}

bool Modules::exists(const std::string& path) const {
  std::error_code ignored;
  return (options_.overlay && options_.overlay(path)) || (options_.reads_disk && fs::is_regular_file(path, ignored));
}

std::optional<uint32_t> Modules::read(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(canonical_path(path));
  if (!is_new) return entry->second;

  compilation_.files_read.push_back(path);
  syntax::Sources& sources = compilation_.sources;
  syntax::Diagnostics& diagnostics = compilation_.diagnostics;
  if (std::optional<std::string> bytes = options_.overlay ? options_.overlay(path) : std::nullopt) {
    entry->second = syntax::decode_source(sources, path, std::move(*bytes), diagnostics);
  } else if (options_.reads_disk) {
    entry->second = syntax::read_source(sources, path, diagnostics);
  } else {
    diagnostics.error({sources.add(path, "")}, "there is no such file").whole_file = true;
  }
  return entry->second;
}

void Modules::report_missing(const check::Import& import, const std::string& file) {
  const std::string help =
      import.module.starts_with("std.")
          ? "the standard library has " + standard_module_names()
          : fmt::format("put `{}` beside this file, or name the folder that holds it with `-I`", file);
  compilation_.diagnostics.error(import.span, fmt::format("there is no module `{}`", import.module)).with_help(help);
}

}  // namespace ruse::driver
