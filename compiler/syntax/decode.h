// Turns files, as people save them, into UTF-8 text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/source.h"

namespace ruse::syntax {

inline constexpr size_t max_source_bytes = size_t{16} << 20;

// Adds a file's bytes to `sources`: UTF-8, or UTF-16 with its mark. The mark is dropped and line endings become LF.
// If the bytes are not such text, or are too many, it reports why and returns nothing.
std::optional<uint32_t> decode_source(Sources& sources, std::string path, std::string bytes, Diagnostics& diagnostics);

// Reads a file and decodes it; a file that cannot be read is reported too. `raw`, if given, gets its bytes.
std::optional<uint32_t> read_source(Sources& sources, const std::string& path, Diagnostics& diagnostics,
                                    std::string* raw = nullptr);

}  // namespace ruse::syntax
