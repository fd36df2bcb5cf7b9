#include "tools/lsp/workspace/uri.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "compiler/platform/files.h"

namespace ruse::lsp {
namespace {

// A `%` that starts no escape stays as it is, and so does `%00`, which would cut a path short.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    uint8_t byte = 0;
    const char* digits = text.data() + 1;
    const bool is_escape = text.size() >= 3 && text[0] == '%' &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const unsigned char byte : path) {
    const bool is_plain =
        (byte < 0x80 && std::isalnum(byte) != 0) || std::ranges::count(std::string_view("-._~/"), byte) != 0;
    encoded += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

bool starts_with_drive(std::string_view path) { return platform::has_drives() && path.size() >= 2 && path[1] == ':'; }

}  // namespace

// Editors write `file:///path`, `file:/path` or `file://host/path`. On Windows a path is `/C:/...` or `/c%3A/...`.
std::optional<std::string> path_of_uri(const std::string& uri) {
  if (!uri.starts_with("file:/")) return {};
  std::string path = platform::with_slashes(percent_decoded(std::string_view(uri).substr(sizeof "file:" - 1)));
  if (path.starts_with("///")) {
    path.erase(0, sizeof "//" - 1);
  } else if (path.starts_with("//localhost/")) {
    path.erase(0, sizeof "//localhost" - 1);
  }
  if (path.starts_with("//")) return platform::has_drives() ? std::optional(path) : std::nullopt;
  if (starts_with_drive(std::string_view(path).substr(1))) {
    path.erase(0, 1);
    path[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[0])));
  }
  return path;
}

std::string uri_of_path(const std::string& path) {
  const std::string slashed = platform::with_slashes(path);
  if (starts_with_drive(slashed)) return "file:///" + slashed.substr(0, 2) + percent_encoded(slashed.substr(2));
  const bool has_host = platform::has_drives() && slashed.starts_with("//");
  return (has_host ? "file:" : "file://") + percent_encoded(slashed);
}

}  // namespace ruse::lsp
