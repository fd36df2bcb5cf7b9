// Win rates and their margins of error, as a chart in SVG.
#pragma once

#include <string>

#include "tools/batch/batch.h"

namespace ruse::tools {

std::string win_chart(const Batch& batch, const BatchResult& result);

}  // namespace ruse::tools
