// A behaviour or an agent as a Graphviz picture.
#pragma once

#include <optional>
#include <string>

#include "compiler/check/index.h"
#include "compiler/model/model.h"
#include "compiler/syntax/source.h"

namespace ruse::tools {

// DOT for the behaviour or agent of that name. What it runs is drawn too, `depth` behaviours deep, but for what the
// standard library holds: by default, none for a behaviour and all for an agent. Throws a Failure if there is no such
// name. The program must have been checked with `default_instances`, and with that index.
std::string draw_graph(const model::Program& program, const syntax::Sources& sources, const check::Index& index,
                       const std::string& name, std::optional<uint32_t> depth);

}  // namespace ruse::tools
