// Running other programs, and loading the libraries that they make. Text is UTF-8.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ruse::platform {

// Empty if it is not set.
std::string environment_variable(const char* name);

// A new folder among the temporary files, which is this user's alone. If none can be made, it sets `error`.
std::string make_private_folder(std::string& error);

// Waits for the program, and says whether it has succeeded. The first word is looked for on the PATH, and no shell
// reads any. All that it prints goes to the file `log`. Gives nothing if there is no such program.
std::optional<bool> run_program(const std::vector<std::string>& words, const std::string& log);

// On failure it gives null, and sets `error`. `file_owner` is kept for as long as the system needs the file.
std::shared_ptr<void> open_library(const std::string& path, const std::shared_ptr<const void>& file_owner,
                                   std::string& error);
// Null if the library does not export it.
const void* find_symbol(void* library, const std::string& symbol);

}  // namespace ruse::platform
