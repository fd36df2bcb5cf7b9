#include "tools/lsp/protocol/channel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <stdexcept>

#include "compiler/platform/streams.h"
#include "compiler/syntax/utf8.h"

namespace ruse::lsp {
namespace {

constexpr std::string_view end_of_header = "\r\n\r\n";
constexpr size_t longest_header = 8192;
// Room for the largest source file with every character escaped.
constexpr size_t longest_content = size_t{128} << 20;

size_t content_length(std::string header) {
  std::transform(header.begin(), header.end(), header.begin(), [](unsigned char byte) { return std::tolower(byte); });
  constexpr std::string_view field = "\ncontent-length:";
  header = '\n' + header + '\r';
  const size_t found = header.find(field);
  if (found == std::string::npos) throw std::runtime_error("a message has no Content-Length header");
  const char* digits = &header[header.find_first_not_of(' ', found + field.size())];
  size_t length = 0;
  const auto [end, error] = std::from_chars(digits, header.data() + header.size(), length);
  if (error != std::errc() || (*end != '\r' && *end != ' ') || length > longest_content) {
    throw std::runtime_error("a message's Content-Length is not a number of bytes up to 128 MiB");
  }
  return length;
}

// The code unit of the escape `\uXXXX` at the start of the text, or 0.
uint32_t escaped_unit(std::string_view text) {
  uint32_t unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(&text[2], &text[2] + 4, unit, 16);
  return unit;
}

}  // namespace

bool Channel::read_more() {
  const std::string bytes = platform::read_input();
  buffer_ += bytes;
  return !bytes.empty();
}

std::optional<std::string> Channel::receive() {
  size_t header_size = 0;
  while ((header_size = buffer_.find(end_of_header)) == std::string::npos) {
    if (buffer_.size() > longest_header) throw std::runtime_error("the input is not the Language Server Protocol");
    if (!read_more()) return std::nullopt;
  }
  const size_t start = header_size + end_of_header.size();
  const size_t length = content_length(buffer_.substr(0, header_size));
  while (buffer_.size() < start + length) {
    if (!read_more()) return std::nullopt;
  }
  std::string content = buffer_.substr(start, length);
  buffer_.erase(0, start + length);
  return content;
}

bool Channel::has_input(int milliseconds) const { return !buffer_.empty() || platform::wait_for_input(milliseconds); }

void Channel::send(std::string_view content) {
  const std::string message = fmt::format("Content-Length: {}{}{}", content.size(), end_of_header, content);
  if (platform::write(platform::Stream::output, message) != 0 || platform::flush(platform::Stream::output) != 0) {
    throw std::runtime_error("the editor no longer reads what is sent to it");
  }
}

std::string with_valid_unicode(std::string_view content) {
  std::string valid = syntax::replace_invalid_utf8(content);
  const std::string_view text = valid;
  // The step of two passes over what a backslash escapes, which may be another.
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
    const uint32_t half = escaped_unit(text.substr(at)) & 0xFC00;
    if (half == 0xD800 && (escaped_unit(text.substr(at + 6)) & 0xFC00) == 0xDC00) {
      at += 6;
    } else if (half == 0xD800 || half == 0xDC00) {
      std::ranges::copy(std::string_view("fffd"), &valid[at + 2]);
    }
  }
  return valid;
}

}  // namespace ruse::lsp
