// The files that one compilation sees: stored sources, or else an overlay and the disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "compiler/driver/compile.h"

namespace ruse::driver {

class FileSystem {
 public:
  FileSystem(Compilation& compilation, const Options& options) : compilation_(compilation), options_(options) {}

  bool exists(const std::string& path) const;
  // `relative` as the disk spells it. That differs where a disk finds a name in any case, as those of Windows do.
  std::string spelling_of(std::filesystem::path folder, const std::string& relative) const;
  // A `read_file` that serves a single script may give it whatever path is asked for.
  bool gives_same_for(const std::string& path, const std::string& other) const;
  bool is_folder(const std::string& path) const;
  // One spelling for a folder, so that two can be compared.
  std::filesystem::path locate(const std::filesystem::path& folder) const;
  // Adds the file to the compilation's sources, or else reports why it cannot.
  std::optional<uint32_t> read(const std::string& path);

 private:
  bool reads_disk() const { return options_.reads_disk && options_.stored == nullptr; }
  std::optional<std::string> held_in_memory(const std::string& path) const;

  Compilation& compilation_;
  const Options& options_;
};

// With `/` between folders, and without `.` and `..`, unless a link would then lead elsewhere.
std::string tidy_path(const std::filesystem::path& path);

}  // namespace ruse::driver
