#include "compiler/syntax/decode.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "compiler/platform/files.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

constexpr std::string_view save_as_utf8 = "save it as UTF-8";

struct Refusal {
  std::string message;
  std::string_view help;
};

std::nullopt_t refuse(Sources& sources, std::string path, Refusal refusal, Diagnostics& diagnostics) {
  diagnostics.add({.span = {sources.add(std::move(path), "")},
                   .message = std::move(refusal.message),
                   .help = std::string(refusal.help),
                   .whole_file = true});
  return std::nullopt;
}

// Leaves the text without its mark in `bytes`. The mark alone says that a file is UTF-16, and any other is UTF-8,
// though perhaps not valid.
std::optional<Refusal> transcode(std::string& bytes) {
  if (bytes.size() > max_source_bytes) {
    return Refusal{fmt::format("this file is too large: the limit is {} MiB", max_source_bytes >> 20),
                   "split it into modules, and `import` them"};
  }
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (big_endian || bytes.starts_with("\xFF\xFE")) {
    std::optional<std::string> text = from_utf16(bytes, big_endian ? std::endian::big : std::endian::little);
    if (!text) return Refusal{"this file is marked as UTF-16, but is damaged or cut short", save_as_utf8};
    bytes = std::move(*text);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.find('\0') == std::string::npos) return std::nullopt;
  return Refusal{"this file has a NUL byte: it is a binary file, UTF-32, or UTF-16 without a byte-order mark",
                 "if it is text, save it as UTF-8"};
}

void normalise_line_endings(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (size_t i = kept; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

// Reads a little past the limit at most, so that an endless file ends too.
std::error_code read_bounded(const std::string& path, std::string& bytes) {
  const platform::File file = platform::open_file(path, platform::Access::read);
  if (!file) return {errno, std::generic_category()};
  char buffer[1 << 14];
  while (bytes.size() <= max_source_bytes && std::feof(file.get()) == 0) {
    bytes.append(buffer, std::fread(buffer, 1, sizeof buffer, file.get()));
    if (std::ferror(file.get()) != 0) return {errno, std::generic_category()};
  }
  return {};
}

}  // namespace

std::optional<uint32_t> decode_source(Sources& sources, std::string path, std::string bytes, Diagnostics& diagnostics) {
  if (auto refusal = transcode(bytes)) return refuse(sources, std::move(path), std::move(*refusal), diagnostics);
  normalise_line_endings(bytes);
  const uint32_t file = sources.add(std::move(path), std::move(bytes));
  const std::optional<uint32_t> invalid = find_invalid_utf8(sources.contents(file));
  if (!invalid) return file;
  diagnostics
      .error({file, *invalid, *invalid + 1},
             "this is not UTF-8: it is in a legacy code page, such as Windows-1252 or Shift JIS, or is a binary file")
      .with_help(std::string(save_as_utf8));
  return std::nullopt;
}

std::optional<uint32_t> read_source(Sources& sources, const std::string& path, Diagnostics& diagnostics,
                                    std::string* raw) {
  std::string bytes;
  if (const std::error_code error = read_bounded(path, bytes)) {
    return refuse(sources, path, {"cannot read this file: " + error.message()}, diagnostics);
  }
  if (raw != nullptr) *raw = bytes;
  return decode_source(sources, path, std::move(bytes), diagnostics);
}

}  // namespace ruse::syntax
