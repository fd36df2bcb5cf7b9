// Whole files in and out, with errors that name the cause.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::driver {

inline constexpr size_t max_file_bytes = size_t{1} << 30;

// On failure these set `error` to a sentence such as "cannot read boss.rbc: No such file or directory".
std::optional<std::string> read_file(const std::string& path, std::string& error, size_t limit = max_file_bytes);

// The first bytes of a regular file. Anything else gives none, so that a pipe loses nothing.
std::string peek_file(const std::string& path, size_t count);

// The file holds either its old bytes or all of the new ones. It keeps its permissions, and a link stays a link.
// A device or a pipe is simply written to.
bool write_file(const std::string& path, std::string_view bytes, std::string& error);

// Whether it ends in `.ruse`, in either case.
bool is_source_name(std::string_view path);

// Each folder among `paths` is replaced by the .ruse files below it, in order of name, passing over hidden folders.
// A folder that has none is an error. Any other path stays as it is, and no file is listed twice.
std::optional<std::vector<std::string>> find_sources(const std::vector<std::string>& paths, std::string& error);

// One name for a file, however it is reached; it need not exist.
std::string canonical_path(const std::string& path);

}  // namespace ruse::driver
