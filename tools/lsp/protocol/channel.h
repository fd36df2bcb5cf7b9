// The protocol's framing: a Content-Length header, a blank line, and so many bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ruse::lsp {

class Channel {
 public:
  // Waits for the next message's content. It gives nothing at the end of the input, and throws on a bad header.
  std::optional<std::string> receive();
  // Whether more input comes within that time.
  bool has_input(int milliseconds) const;
  static void send(std::string_view content);

 private:
  bool read_more();

  std::string buffer_;
};

// Editors pass on whatever their buffers hold, but JSON may not have bytes that are not UTF-8, nor escapes of half a
// surrogate pair. Each becomes U+FFFD, which takes the same one column.
std::string with_valid_unicode(std::string_view content);

}  // namespace ruse::lsp
