// The language server: version 3.17 of the protocol, on standard input and output.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ruse::lsp {

// Runs until the editor says `exit`, hangs up or dies, and gives whether it asked for a shutdown first. It throws a
// std::runtime_error if the input is not framed as the protocol says. `editor_process` is 0 if it is not known.
bool serve(const std::vector<std::string>& import_folders, uint32_t editor_process);

}  // namespace ruse::lsp
