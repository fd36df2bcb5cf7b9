#include "tools/lsp/workspace/uri.h"

#include <uriparser/Uri.h>

namespace ruse::lsp {

// The sizes of the buffers are those that the library asks for.

std::optional<std::string> path_of_uri(const std::string& uri) {
  std::string buffer(uri.size() + 1, '\0');
  if (!uri.starts_with("file:") || uriUriStringToUnixFilenameA(uri.c_str(), buffer.data()) != URI_SUCCESS) return {};
  // The library leaves a host's name before the path.
  const std::string_view name = buffer.c_str();
  const std::string_view host = name.substr(0, name.find('/'));
  if (host == name || (!host.empty() && host != "localhost") || name.starts_with("//")) return {};
  return std::string(name.substr(host.size()));
}

std::string uri_of_path(const std::string& path) {
  std::string buffer(sizeof "file://" + 3 * path.size(), '\0');
  uriUnixFilenameToUriStringA(path.c_str(), buffer.data());
  return buffer.c_str();
}

}  // namespace ruse::lsp
