#include "compiler/platform/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace ruse::platform {
namespace {

namespace fs = std::filesystem;

// The XDG specification says that a relative path is to be ignored.
fs::path folder_from(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

std::string user_folder(const char* variable, const char* below_home) {
  if (const fs::path given = folder_from(variable); !given.empty()) return given / "ruse";
  const fs::path home = folder_from("HOME");
  return home.empty() ? "" : home / below_home / "ruse";
}

}  // namespace

File open_file(const std::string& path, Access access) {
  return File(std::fopen(path.c_str(), access == Access::read ? "rb" : access == Access::overwrite ? "wb" : "wbx"));
}

std::error_code replace_file(const std::string& draft, const std::string& target) {
  std::error_code failure;
  fs::rename(draft, target, failure);
  return failure;
}

bool is_read_only(const std::string& path) {
  // `access` alone would let the superuser write to anything.
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && ((status.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

FileStamp stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  // Linux and macOS name the exact time differently in `status`.
  std::error_code ignored;
  return {.identity = status.st_ino,
          .written = static_cast<int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count()),
          .size = static_cast<uint64_t>(status.st_size)};
}

bool has_drives() { return false; }

std::string with_slashes(std::string path) { return path; }

std::string absolute_path(const std::string& path) {
  std::error_code failure;
  const fs::path absolute = fs::absolute(path, failure);
  return failure ? path : absolute.string();
}

std::string canonical_path(const std::string& path) {
  std::error_code failure;
  const fs::path canonical = fs::weakly_canonical(absolute_path(path), failure);
  return failure ? path : canonical.string();
}

std::string listed_name(const std::string& path) { return fs::path(path).filename(); }

std::string cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }
std::string state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace ruse::platform
