#include "tools/common/files.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "compiler/driver/files.h"
#include "tools/common/failure.h"

namespace ruse::tools {

std::string read_or_fail(const std::string& path) {
  std::string error;
  std::optional<std::string> bytes = driver::read_file(path, error);
  if (!bytes) throw Failure(error);
  return std::move(*bytes);
}

void write_or_fail(const std::string& path, std::string_view bytes) {
  // A file is replaced by a rename, which its own permissions would not stop. The superuser heeds them too.
  if (struct stat old{};
      stat(path.c_str(), &old) == 0 && ((old.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0))
    throw Failure(fmt::format("cannot write {}: it is read-only", path));
  if (std::string error; !driver::write_file(path, bytes, error)) throw Failure(error);
}

void protect_inputs(const std::string& output, const std::vector<std::string>& inputs) {
  if (output.empty()) throw Failure("the name of a file to write is empty");
  const std::string target = driver::canonical_path(output);
  for (const std::string& input : inputs) {
    if (driver::canonical_path(input) == target)
      throw Failure(fmt::format("{} is an input; write to another file", output));
  }
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

FileStamp stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  std::error_code ignored;
  return {.inode = status.st_ino,
          .written = static_cast<int64_t>(std::filesystem::last_write_time(path, ignored).time_since_epoch().count()),
          .size = static_cast<uint64_t>(status.st_size)};
}

}  // namespace ruse::tools
