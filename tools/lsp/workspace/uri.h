#pragma once

#include <optional>
#include <string>

namespace ruse::lsp {

// Nothing, unless it is a `file:` URI of this machine or, on Windows, of a shared folder.
std::optional<std::string> path_of_uri(const std::string& uri);
// `path` is absolute.
std::string uri_of_path(const std::string& path);

}  // namespace ruse::lsp
