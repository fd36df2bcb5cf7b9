// What a command takes when it is given no file: the nearest project, which is a folder with a ruse.json.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ruse::tools {

// The main file of the project at or above a folder or a file; nothing if there is no project, or it names none.
// Shows the errors in its ruse.json, and then throws a Failure.
std::optional<std::string> project_main(const std::string& place = ".");

// The rest throw a UsageError if they need a project and there is none.

// The file that was given; for a folder or for nothing, the main file of the project there.
std::string file_or_project(const std::optional<std::string>& given);
// The paths that were given, or else the project's folder.
std::vector<std::string> paths_or_project(const std::vector<std::string>& given);
// For the arguments `[FILE] NAME`, of which a lone one is the name. `usage` is what the help calls that.
std::pair<std::string, std::string> file_and_name(const std::optional<std::string>& first,
                                                  const std::optional<std::string>& second, const char* usage);

}  // namespace ruse::tools
