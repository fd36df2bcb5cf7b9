#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "ruse/json_includes.h"

namespace ruse::json {
namespace {

void mark_file(Value& value, uint32_t file) {
  value.place.file = value.key_place.file = file;
  for (Value& item : value.items) mark_file(item, file);
}

// Takes the `include` member out of a file's root, and gives its items.
std::vector<Value> take_includes(Value& root) {
  const auto member = std::ranges::find(root.items, "include", &Value::key);
  if (member == root.items.end()) return {};
  Value paths = std::move(*member);
  root.items.erase(member);
  if (paths.kind == Value::Kind::null) return {};
  if (paths.kind == Value::Kind::list) return std::move(paths.items);
  return {std::move(paths)};
}

// A file that was written on Windows must work everywhere.
std::string with_slashes(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string from_folder(const std::string& folder, const std::string& path) {
  return path.starts_with('/') || path.find(":/") == 1 ? path : folder + path;
}

class LayerReader {
 public:
  LayerReader(const FileLoader& load, std::vector<Problem>& problems) : load_(load), problems_(problems) {}

  bool read(File file, const std::string& folder) {
    std::optional<Value> root = parse(file.text, problems_);
    if (!root) {
      problems_.back().place.file = file.number;
      return false;
    }
    mark_file(*root, file.number);
    if (!open_.empty() && root->kind != Value::Kind::object)
      return refuse(root->place, "a file that is included must hold an object in { }");
    seen_.insert(file.number);
    open_.push_back(file.number);
    for (const Value& path : take_includes(*root)) {
      if (!include(path, folder)) return false;
    }
    open_.pop_back();
    layers.push_back({std::move(*root), folder});
    return true;
  }

  std::vector<Layer> layers;

 private:
  bool refuse(Place place, std::string message, std::string help = {}) {
    problems_.push_back({place, std::move(message), std::move(help)});
    return false;
  }

  bool include(const Value& written, const std::string& folder) {
    const Place place = written.place;
    if (written.kind != Value::Kind::text || written.text.empty())
      return refuse(place, "expected the path of a file in quotes", "`include` takes one path, or a list of them");
    if (std::ranges::any_of(written.text, [](unsigned char character) { return character < ' '; }))
      return refuse(place, "this path has a control character in it", "write / between folders");
    if (!load_) return refuse(place, "this text was not read from a file, so it cannot include one");
    if (++includes_ > max_included_files)
      return refuse(place, "there are more than " + std::to_string(max_included_files) + " includes in all");

    const std::string path = with_slashes(written.text);
    const std::optional<File> file = load_(path, place);
    if (!file) return false;
    if (file->number == open_.back()) return refuse(place, "this file includes itself");
    if (std::ranges::count(open_, file->number) > 0)
      return refuse(place, "the includes go in a circle: " + path + " has already led to this file");
    if (seen_.contains(file->number)) return true;
    if (open_.size() > max_include_depth)
      return refuse(place, "includes are nested more than " + std::to_string(max_include_depth) + " deep");
    bytes_ += file->text.size();
    if (bytes_ > max_included_bytes)
      return refuse(place, "the included files hold more than " + std::to_string(max_included_bytes >> 20) + " MiB");
    return read(*file, from_folder(folder, path.substr(0, path.rfind('/') + 1)));
  }

  const FileLoader& load_;
  std::vector<Problem>& problems_;
  std::vector<uint32_t> open_;  // the files that have led to the one being read, and that one
  std::set<uint32_t> seen_;
  size_t includes_ = 0;
  size_t bytes_ = 0;
};

// All the versions of a value are merged at once, so that each member is looked at once however many layers there are.
Value merge_versions(std::vector<Value> versions) {
  const auto is_object = [](const Value& value) { return value.kind == Value::Kind::object; };
  const auto first = std::find_if_not(versions.rbegin(), versions.rend(), is_object).base();
  if (versions.end() - first < 2) return std::move(versions.back());

  std::map<std::string, size_t> index_of;
  std::vector<std::vector<Value>> members;
  for (auto version = first; version != versions.end(); ++version) {
    for (Value& member : std::exchange(version->items, {})) {
      const auto [entry, is_new] = index_of.try_emplace(member.key, members.size());
      if (is_new) members.emplace_back();
      members[entry->second].push_back(std::move(member));
    }
  }
  Value merged = std::move(versions.back());
  for (std::vector<Value>& member : members) merged.items.push_back(merge_versions(std::move(member)));
  return merged;
}

}  // namespace

std::string Layer::path_of(const std::string& written) const { return from_folder(folder, with_slashes(written)); }

std::optional<std::vector<Layer>> parse_layers(File first, const FileLoader& load, std::vector<Problem>& problems) {
  LayerReader reader(load, problems);
  if (!reader.read(first, "")) return std::nullopt;
  return std::move(reader.layers);
}

Value merge(std::vector<Layer> layers) {
  std::vector<Value> roots;
  for (Layer& layer : layers) roots.push_back(std::move(layer.root));
  return roots.empty() ? Value{} : merge_versions(std::move(roots));
}

}  // namespace ruse::json
