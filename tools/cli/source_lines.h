// Finds the sources that an image names. It names them from their project's folder, or else from the main file's, and
// does not say where that folder is.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/syntax/source.h"

namespace ruse::tools {

class SourceLines {
 public:
  // For an image that has just been compiled from these.
  explicit SourceLines(syntax::Sources known) : sources_(std::move(known)) {}
  // For the image in this file.
  SourceLines(const std::string& image_path, const std::vector<std::string>& import_folders);

  // Empty if the file is not found.
  std::string operator()(std::string_view file, uint32_t line);

 private:
  std::optional<uint32_t> find(const std::string& name);
  std::optional<std::filesystem::path> locate(const std::filesystem::path& name);

  syntax::Sources sources_;
  std::map<std::string, std::optional<uint32_t>> numbers_;
  std::vector<std::filesystem::path> roots_;          // in the order in which they are tried
  std::vector<std::filesystem::path> folders_below_;  // of the current one
};

}  // namespace ruse::tools
