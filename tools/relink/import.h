// Converts the state machines of Granblue Fantasy: Relink to Ruse. docs/relink.md says how each part is read.
#pragma once

#include <optional>
#include <string>

#include "compiler/syntax/diagnostics.h"

namespace ruse::relink {

struct Options {
  std::string root;   // where other FSM files are found; by default, the folder above the file's own
  std::string names;  // optional: a file with one name a line, for the nodes' name hashes
};

struct Import {
  syntax::Sources sources;  // the files that were read
  syntax::Diagnostics diagnostics{1000};
  std::optional<std::string> text;  // formatted and checked; nothing after an error
};

Import import_file(const std::string& path, const Options& options);

}  // namespace ruse::relink
