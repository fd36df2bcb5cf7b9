// The part of a scene that says what moves do: its effects, animations and items.
#pragma once

#include <string>
#include <vector>

#include "ruse/arena/scene.h"
#include "stdlib/arena/scene/reader.h"

namespace ruse::arena {

inline constexpr Range health_range{0, 1'000'000};

// Gives the scene the rules that std.opponent needs, and then its own, which may change those.
void read_rules(Reader& reader, Fields& fields, Scene& scene);

template <class Named>
int index_by_name(const std::vector<Named>& all, const std::string& name) {
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].name == name) return static_cast<int>(i);
  }
  return nothing;
}

// Like index_by_name, but reports a name that is not there. `subject` is "item" or "effect".
template <class Named>
int resolve(Reader& reader, const std::vector<Named>& all, const Mention& mention, const std::string& subject) {
  const int index = index_by_name(all, mention.name);
  if (index != nothing) return index;
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& each : all) names.push_back(each.name);
  reader.report(mention.place, "the scene has no " + subject + " `" + mention.name + "`", "it has " + listed(names));
  return nothing;
}

}  // namespace ruse::arena
