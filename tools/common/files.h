// Users' files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::tools {

// These throw a Failure that names the file and the cause.
std::string read_or_fail(const std::string& path);
void write_or_fail(const std::string& path, std::string_view bytes);
// Refuses an output that would take the place of one of the inputs.
void protect_inputs(const std::string& output, const std::vector<std::string>& inputs);

// Without its folders.
std::string file_name_of(std::string_view path);

// Differs after each save. It is all zeros for a file that is missing.
struct FileStamp {
  uint64_t inode = 0;  // a file that is renamed into place may have the old one's time and size
  int64_t written = 0;
  uint64_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
FileStamp stamp_of(const std::string& path);

}  // namespace ruse::tools
