#include "tools/common/files.h"

#include <fmt/format.h>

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
  // A file is replaced by a rename, which its own permissions would not stop.
  if (platform::is_read_only(path)) throw Failure(fmt::format("cannot write {}: it is read-only", path));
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

}  // namespace ruse::tools
