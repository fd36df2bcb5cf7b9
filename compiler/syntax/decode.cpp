#include "compiler/syntax/decode.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

using namespace std::string_view_literals;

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

std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const auto unit = [&](size_t at) -> char32_t {
    if (at >= bytes.size()) return 0;
    return static_cast<uint8_t>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
           static_cast<uint8_t>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code <= 0xDFFF) {
      const char32_t low = unit(at += 2);
      if (code > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return std::nullopt;
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    append_character(text, code);
  }
  return text;
}

// Mostly Latin text in UTF-16 has a zero in every other byte.
bool looks_like_utf16(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 256);
  size_t zeros[2] = {};
  for (size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  return std::min(zeros[0], zeros[1]) == 0 && std::max(zeros[0], zeros[1]) > start.size() / 4;
}

bool looks_binary(std::string_view text) {
  const std::string_view start = text.substr(0, 1024);
  const auto is_control = [](char byte) { return (byte >= 0 && byte < '\t') || (byte > '\r' && byte < ' '); };
  return text.find('\0') != std::string_view::npos || std::ranges::count_if(start, is_control) > 8;
}

// Leaves UTF-8 without a mark in `bytes`, though perhaps not valid.
std::optional<Refusal> transcode(std::string& bytes) {
  if (bytes.size() > max_source_bytes) {
    return Refusal{fmt::format("this file is too large: the limit is {} MiB", max_source_bytes >> 20),
                   "split it into modules, and `import` them"};
  }
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return Refusal{"this file is saved as UTF-32", save_as_utf8};
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::optional<std::string> text = from_utf16(bytes, bytes[0] == '\xFE');
    if (!text) return Refusal{"this file is marked as UTF-16, but is damaged or cut short", save_as_utf8};
    bytes = std::move(*text);
  } else if (looks_like_utf16(bytes)) {
    return Refusal{"this file seems to be UTF-16 without a byte-order mark", save_as_utf8};
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (looks_binary(bytes)) return Refusal{"this is a binary file, not Ruse source text", ""};
  return std::nullopt;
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

std::optional<uint32_t> find_invalid_utf8(std::string_view text) {
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (static_cast<uint8_t>(text[at]) < 0x80) continue;
    const Character character = first_character(text.substr(at));
    if (!character.valid) return at;
    at += character.size - 1;
  }
  return std::nullopt;
}

// Reads a little past the limit at most, so that an endless file ends too.
std::error_code read_bounded(const std::string& path, std::string& bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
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
             "this is not UTF-8: the file seems to be saved in a legacy code page, such as Windows-1252 or Shift JIS")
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
