// The importer's warnings and errors.
#pragma once

#include <cstdint>
#include <exception>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "compiler/syntax/diagnostics.h"

namespace ruse::relink {

// Where a key starts.
struct Place {
  uint32_t file = 0;
  uint32_t offset = 0;
};

// Ends the import. The reason has been reported.
struct Refused : std::exception {};

// Warnings that wait to be written, as comments, above a part of the output.
using Remarks = std::vector<std::string>;

class Report {
 public:
  Report(syntax::Sources& sources, syntax::Diagnostics& diagnostics) : sources_(sources), diagnostics_(diagnostics) {}

  // Throws Refused unless the bytes are text.
  uint32_t add_text_file(const std::string& path, std::string bytes);
  // A place in such a file is told as a count of bytes.
  uint32_t add_binary_file(const std::string& path);
  const syntax::Sources& sources() const { return sources_; }

  // From now on, a warning is only a remark, and a refusal only throws.
  void mute() { is_muted_ = true; }

  // The terminal gets each warning once, however many copies of its place the output has.
  void warn(Place place, std::string message, Remarks& remarks);
  [[noreturn]] void refuse(Place place, std::string message, std::string help = {});
  [[noreturn]] void refuse_file(const std::string& path, std::string message, std::string help = {});

 private:
  syntax::Diagnostic located(Place place, std::string message) const;

  syntax::Sources& sources_;
  syntax::Diagnostics& diagnostics_;
  std::set<uint32_t> binary_files_;
  std::set<std::tuple<uint32_t, uint32_t, std::string>> warned_;
  bool is_muted_ = false;
};

// Text from a file, in backquotes: short, and safe in a message or a comment.
std::string ticked(std::string_view text);

}  // namespace ruse::relink
