// A machine as pieces of text, kept apart so that it can be compared with its base. Each piece is whole lines, which
// may be comments.
#pragma once

#include <string>
#include <vector>

namespace ruse::relink {

struct StateOutline;

struct LayerOutline {
  std::string heading;  // the comments above it
  std::string overrides;
  std::vector<StateOutline> states;  // the first is the entry; none if there is no layer
};

struct StateOutline {
  std::string remarks;
  std::string name;
  std::string guid;
  std::string components;
  LayerOutline layer;
  std::string transitions;
};

// `header` is "layer", or "machine Name".
std::string layer_text(const std::string& header, const LayerOutline& layer);

// Why no variant of `base` can mean `patched`; empty if one can.
std::string obstacle_to_variant(const LayerOutline& base, const LayerOutline& patched);
// Only what the patches have changed. There must be no obstacle.
std::string variant_text(const std::string& header, const LayerOutline& base, const LayerOutline& patched);

}  // namespace ruse::relink
