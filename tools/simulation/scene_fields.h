// Changes to a scene's fields. They are made in its JSON, so they need no list of the fields that the arena has.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/simulation/scene_file.h"

namespace ruse::tools {

// The way to a value from the root: members' names, and the indices of lists' items.
using FieldPath = std::vector<std::string>;

// The parts of "items.flask", after those of `start`.
FieldPath field_path(FieldPath start, std::string_view dotted);

// Whether the arena reads the last member of this path, be it written in the scene or not.
bool is_field(const SceneFile& file, const FieldPath& path);

// The scene's own field that "seconds" or "animations.slash.damage" names, if its first word is one. Throws a Failure
// if the rest names nothing, or the field cannot be set.
std::optional<FieldPath> find_scene_field(const SceneFile& file, const std::string& name);

// Gathers changes to one scene. It throws a Failure that names the setting at fault.
class SceneEditor {
 public:
  explicit SceneEditor(const Scene& scene) : scene_(scene) {}

  // The value is written as in JSON, but text needs no quotes, and a time may have its unit.
  void set(const std::string& name, const std::vector<FieldPath>& fields, const std::string& value);
  Scene finish() const;

 private:
  const Scene& scene_;
  std::optional<arena::Json> json_;  // copied at the first change
  std::vector<std::string> settings_;
};

}  // namespace ruse::tools
