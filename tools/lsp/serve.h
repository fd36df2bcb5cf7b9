// The language server: version 3.17 of the protocol, on standard input and output.
#pragma once

#include <string>
#include <vector>

namespace ruse::lsp {

// Runs until the editor says `exit` or hangs up, and gives whether it asked for a shutdown first. It throws a
// std::runtime_error if the input is not framed as the protocol says.
bool serve(const std::vector<std::string>& import_folders);

}  // namespace ruse::lsp
