#include "tools/graph/graph.h"

#include "tools/common/names.h"
#include "tools/graph/drawing.h"

namespace ruse::tools {

std::string draw_graph(const model::Program& program, const syntax::Sources& sources, const std::string& name,
                       std::optional<uint32_t> depth) {
  const model::Agent* agent = find_agent(program, name);
  Drawing drawing(sources, depth.value_or(agent != nullptr ? UINT32_MAX : 0));
  if (agent != nullptr) {
    drawing.agent(*agent);
  } else {
    drawing.behaviour(require_behaviour(program, name));
  }
  return drawing.finish();
}

}  // namespace ruse::tools
