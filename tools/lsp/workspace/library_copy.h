// The standard library is inside the compiler, but an editor can only show files. So it gets read-only copies.
#pragma once

#include <string>

namespace ruse::lsp {

// Where the copy of a module such as "std/combat.ruse" belongs: in the user's cache, in a folder for this very library.
std::string library_copy_path(const std::string& module);
bool is_library_copy(const std::string& path);
// Writes those that are missing. If it cannot, the editor will say that it cannot open them.
void write_library_copies();

}  // namespace ruse::lsp
