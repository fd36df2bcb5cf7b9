// What the C++ library does not do for files, or does differently on each system.
//
// A path is UTF-8 on every system. One that Ruse makes has `/` between its folders, which Windows takes too.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

namespace ruse::platform {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access : uint8_t { read, overwrite, create_new };

// As bytes, with no change to line endings. On failure it gives null, and sets `errno`.
File open_file(const std::string& path, Access access);

// Renames `draft` to `target` in one step, so that a reader finds either the old file or the new one.
std::error_code replace_file(const std::string& draft, const std::string& target);

// Whether it exists, and is marked so or is not this user's to write.
bool is_read_only(const std::string& path);

// Whether it is a pipe or a device, which cannot be read twice or replaced.
bool is_stream(const std::string& path);

// Differs after each save. It is all zeros for a file that is missing.
struct FileStamp {
  uint64_t identity = 0;  // a file that is renamed into place may have the old one's time and size
  int64_t written = 0;
  uint64_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
FileStamp stamp_of(const std::string& path);

// Whether a path can start as `C:/` or `//server/share/` does.
bool has_drives();

// With `/` for each separator. Where `\` is a letter of a name like any other, nothing changes.
std::string with_slashes(std::string path);

std::string absolute_path(const std::string& path);

// One name for a file, through whichever links and in whichever case it is reached. It need not exist.
std::string canonical_path(const std::string& path);

// The last name in a path, as its folder lists it. On Windows, the path may have it in another case.
std::string listed_name(const std::string& path);

// This user's folders for what Ruse can make again, and for what it should remember. Neither need exist yet.
// Each is empty if the environment names no place for it.
std::string cache_folder();
std::string state_folder();

}  // namespace ruse::platform
