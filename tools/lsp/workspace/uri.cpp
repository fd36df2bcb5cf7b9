#include "tools/lsp/workspace/uri.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

namespace ruse::lsp {

std::optional<std::string> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (!uri.starts_with(start)) continue;
    uri.remove_prefix(start.size());
    if (uri.starts_with('/')) return std::nullopt;
    std::string path = "/";
    while (!uri.empty()) {
      uint8_t byte = 0;
      const bool is_escape =
          uri[0] == '%' && uri.size() >= 3 && std::from_chars(&uri[1], &uri[1] + 2, byte, 16).ptr == &uri[1] + 2;
      path += is_escape ? static_cast<char>(byte) : uri[0];
      uri.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
  }
  return std::nullopt;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = "file://";
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    const bool is_plain = std::isalnum(byte) != 0 || std::string_view("/-._~").find(character) != std::string::npos;
    uri += is_plain ? std::string(1, character) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace ruse::lsp
