#include "tools/lsp/workspace/library_copy.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/driver/files.h"
#include "compiler/driver/standard_library.h"
#include "compiler/platform/files.h"

namespace ruse::lsp {
namespace {

const std::string& library_folder() {
  static const std::string folder = [] {
    size_t hash = 0;
    for (const driver::StandardModule& module : driver::standard_library()) {
      hash = hash * 31 + std::hash<std::string_view>()(module.text);
    }
    return driver::canonical_path(fmt::format("{}/library-{:016x}", platform::cache_folder(), hash)) + '/';
  }();
  return folder;
}

}  // namespace

std::string library_copy_path(const std::string& module) { return library_folder() + module; }

bool is_library_copy(const std::string& path) { return path.starts_with(library_folder()); }

void write_library_copies() {
  namespace fs = std::filesystem;
  for (const driver::StandardModule& module : driver::standard_library()) {
    const fs::path path = library_copy_path(std::string(module.path));
    std::error_code ignored;
    if (fs::exists(path, ignored)) continue;
    fs::create_directories(path.parent_path(), ignored);
    std::string error;
    if (!driver::write_file(path.string(), module.text, error)) return;
    fs::permissions(path, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read, ignored);
  }
}

}  // namespace ruse::lsp
