// The folder that `ruse build --emit native-c` keeps up to date.
#pragma once

#include <span>
#include <string>

#include "compiler/native/native.h"

namespace ruse::tools {

// These throw a Failure.

// Makes the folder if it is missing. It writes only the files that have changed, so that the game's build compiles no
// others, and deletes those that an earlier build of this program wrote and this one does not.
// Several programs may share a folder, with each other and with the game's own files.
void update_c_folder(const std::string& folder, const std::string& program, std::span<const native::SourceFile> files);

// The names of those that are to be compiled, one on each line.
std::string list_of_c_files(std::span<const native::SourceFile> files);

// Leaves a file alone if it holds this text already.
void update_file(const std::string& path, const std::string& text);

}  // namespace ruse::tools
