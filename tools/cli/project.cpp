#include "tools/cli/project.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/driver/files.h"
#include "compiler/driver/project.h"
#include "tools/cli/compiling.h"

namespace ruse::tools {
namespace {

driver::Project require_project(const char* usage) {
  // The errors in its file are shown when a source is compiled.
  driver::Compilation ignored;
  std::optional<driver::Project> project = driver::find_project(".", ignored);
  if (!project)
    throw UsageError(fmt::format("name a {}, since there is no ruse.json in this folder or above it", usage));
  return std::move(*project);
}

}  // namespace

std::optional<std::string> project_main(const std::string& place) {
  driver::Compilation reading;
  const std::optional<driver::Project> project = driver::find_project(place, reading);
  if (!reading.succeeded()) require_success(reading);
  return project && !project->main.empty() ? std::optional(project->main) : std::nullopt;
}

std::string file_or_project(const std::optional<std::string>& given) {
  if (std::error_code ignored; given && !std::filesystem::is_directory(*given, ignored)) return *given;
  // Only the project's own folder stands for it, since `ruse run enemies` hardly means the whole game.
  if (std::error_code ignored;
      given && !std::filesystem::exists(std::filesystem::path(*given) / driver::project_file_name, ignored))
    return *given;
  if (std::optional<std::string> main = project_main(given.value_or("."))) return std::move(*main);
  const std::string file =
      given ? (std::filesystem::path(*given) / driver::project_file_name).string() : require_project("FILE").file;
  throw UsageError(fmt::format("name a FILE, since {} has no `main`", file));
}

std::vector<std::string> paths_or_project(const std::vector<std::string>& given) {
  if (!given.empty()) return given;
  return {require_project("PATH").folder};
}

std::pair<std::string, std::string> file_and_name(const std::optional<std::string>& first,
                                                  const std::optional<std::string>& second, const char* usage) {
  if (second) return {file_or_project(first), *second};
  if (!first || driver::is_source_name(*first)) throw UsageError(fmt::format("{} is required", usage));
  return {file_or_project(std::nullopt), *first};
}

}  // namespace ruse::tools
