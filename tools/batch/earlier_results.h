// Reads the lines that an earlier batch printed with `--json`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/batch/batch.h"

namespace ruse::tools {

// Whether the text starts with such a line.
bool is_result_text(std::string_view text);

// For each cell of the batch. It passes over the lines of other seeds and cells, and throws a Failure if a run is
// missing or a line is damaged. `path` is for the message.
std::vector<Winners> read_winners(const std::string& path, std::string_view text, const Batch& batch);

}  // namespace ruse::tools
