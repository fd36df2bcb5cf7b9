// JSON files that build on others, by naming them in an `include` member.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ruse/json.h"

namespace ruse::json {

inline constexpr size_t max_include_depth = 16;
inline constexpr size_t max_included_files = 256;
inline constexpr size_t max_included_bytes = size_t{16} << 20;

struct File {
  uint32_t number = 0;    // goes into each place in it
  std::string_view text;  // UTF-8
};

// Finds the file that `path` names, from the folder of the file in which `from` lies. A file has one number, however it
// is reached, and its text need last only until the next call. If it gives nothing, it has reported why.
using FileLoader = std::function<std::optional<File>(const std::string& path, Place from)>;

// One file's own values, without its `include`.
struct Layer {
  Value root;
  std::string folder;  // as seen from the first file's: empty, or ending in `/`

  // A path that this file gives, as seen from the first file's folder.
  std::string path_of(const std::string& written) const;
};

// Reads a file and all that it includes. Each file comes once, after those that it includes, so the first is last.
// It stops at the first mistake, and then returns nothing. With an empty `load`, an `include` is a mistake.
std::optional<std::vector<Layer>> parse_layers(File first, const FileLoader& load, std::vector<Problem>& problems);

// Lays each layer over those before it. Two objects are merged member by member, and any other value replaces the old.
Value merge(std::vector<Layer> layers);

}  // namespace ruse::json
