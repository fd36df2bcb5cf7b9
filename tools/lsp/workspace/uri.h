#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ruse::lsp {

// Nothing, unless it is a `file:` URI of this machine.
std::optional<std::string> path_of_uri(std::string_view uri);
// `path` is absolute.
std::string uri_of_path(std::string_view path);

}  // namespace ruse::lsp
