// Users' files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/platform/files.h"

namespace ruse::tools {

// These throw a Failure that names the file and the cause.
std::string read_or_fail(const std::string& path);
void write_or_fail(const std::string& path, std::string_view bytes);
// Refuses an output that would take the place of one of the inputs.
void protect_inputs(const std::string& output, const std::vector<std::string>& inputs);

// Without its folders.
std::string file_name_of(std::string_view path);

using platform::FileStamp;
using platform::stamp_of;

}  // namespace ruse::tools
