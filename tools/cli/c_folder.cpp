#include "tools/cli/c_folder.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "compiler/driver/files.h"
#include "tools/cli/compiling.h"
#include "tools/common/failure.h"

namespace ruse::tools {
namespace {

// A file must say that it is ours, so nothing of the game's is lost, whatever its name.
void delete_stale_files(const std::string& folder, const std::string& program, const std::set<std::string>& current) {
  std::error_code error;
  std::vector<std::filesystem::path> stale;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with(program + '.') && name.ends_with(".c") && !current.contains(name) &&
        driver::peek_file(entry->path().string(), native::c_notice.size()) == native::c_notice) {
      stale.push_back(entry->path());
    }
  }
  if (error) throw Failure(fmt::format("cannot read the folder {}: {}", folder, error.message()));
  for (const std::filesystem::path& path : stale) {
    std::filesystem::remove(path, error);
    if (error) throw Failure(fmt::format("cannot delete {}: {}", path.string(), error.message()));
  }
}

}  // namespace

void update_c_folder(const std::string& folder, const std::string& program, std::span<const native::SourceFile> files) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Failure(fmt::format("cannot make the folder {}: {}", folder, error.message()));
  std::set<std::string> names;
  for (const auto& [name, text] : files) names.insert(name);
  delete_stale_files(folder, program, names);
  for (const auto& [name, text] : files) update_file(fmt::format("{}/{}", folder, name), text);
}

std::string list_of_c_files(std::span<const native::SourceFile> files) {
  std::string list;
  for (const auto& [name, text] : files) {
    if (name.ends_with(".c")) list += name + '\n';
  }
  return list;
}

void update_file(const std::string& path, const std::string& text) {
  if (driver::peek_file(path, text.size() + 1) != text) write_output(path, text);
}

}  // namespace ruse::tools
