// Scenes from the disk, for a game that has no file system of its own.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "ruse/arena/scene.h"

namespace ruse::arena {
namespace {

std::optional<std::string> read_scene_text(const std::string& path, Place from, std::vector<Problem>& problems) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > json::max_included_bytes) {
    problems.push_back({from, path + " is larger than " + std::to_string(json::max_included_bytes >> 20) + " MiB"});
    return std::nullopt;
  }
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (file.is_open()) return std::string(std::istreambuf_iterator<char>(file), {});
  problems.push_back({from, "cannot read " + path + (error ? ": " + error.message() : "")});
  return std::nullopt;
}

}  // namespace

std::optional<Scene> load_scene(const std::string& path, std::vector<Problem>& problems,
                                std::vector<std::string>& files) {
  files = {path};
  std::optional<std::string> text = read_scene_text(path, {}, problems);
  if (!text) return std::nullopt;
  std::optional<std::string> included;
  const auto load = [&](const std::string& relative, Place from) -> std::optional<json::File> {
    const std::string found = (std::filesystem::path(files[from.file]).parent_path() / relative).generic_string();
    included = read_scene_text(found, from, problems);
    if (!included) return std::nullopt;
    std::error_code ignored;
    const auto is_same = [&](const std::string& known) { return std::filesystem::equivalent(known, found, ignored); };
    const auto number = static_cast<uint32_t>(std::ranges::find_if(files, is_same) - files.begin());
    if (number == files.size()) files.push_back(found);
    return json::File{number, *included};
  };
  const std::optional<Json> root = parse_scene_json(*text, load, problems);
  return root ? scene_from_json(*root, problems) : std::nullopt;
}

}  // namespace ruse::arena
