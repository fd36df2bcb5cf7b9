#include "tools/relink/report.h"

#include <fmt/format.h>

#include "compiler/syntax/decode.h"
#include "compiler/syntax/utf8.h"
#include "tools/relink/literals.h"

namespace ruse::relink {

uint32_t Report::add_text_file(const std::string& path, std::string bytes) {
  const auto file = syntax::decode_source(sources_, path, std::move(bytes), diagnostics_);
  if (!file) throw Refused();
  return *file;
}

uint32_t Report::add_binary_file(const std::string& path) {
  return *binary_files_.insert(sources_.add(path, "")).first;
}

syntax::Diagnostic Report::located(Place place, std::string message) const {
  if (binary_files_.contains(place.file)) {
    return {.span = {place.file}, .message = fmt::format("at byte {}: {}", place.offset, message), .whole_file = true};
  }
  const std::string_view rest = sources_.contents(place.file).substr(place.offset);
  const size_t closing_quote = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
  const uint32_t size = closing_quote == std::string_view::npos ? 0 : closing_quote + 1;
  return {.span = {place.file, place.offset, place.offset + size}, .message = std::move(message)};
}

void Report::warn(Place place, std::string message, Remarks& remarks) {
  if (!is_muted_ && warned_.emplace(place.file, place.offset, message).second) {
    syntax::Diagnostic warning = located(place, message);
    warning.severity = syntax::Severity::warning;
    diagnostics_.add(std::move(warning));
  }
  remarks.push_back(std::move(message));
}

void Report::refuse(Place place, std::string message, std::string help) {
  if (!is_muted_) diagnostics_.add(located(place, std::move(message))).with_help(std::move(help));
  throw Refused();
}

void Report::refuse_file(const std::string& path, std::string message, std::string help) {
  if (is_muted_) throw Refused();
  diagnostics_.add(
      {.span = {sources_.add(path, "")}, .message = std::move(message), .help = std::move(help), .whole_file = true});
  throw Refused();
}

std::string ticked(std::string_view text) {
  constexpr size_t longest = 80;
  size_t end = std::min(text.size(), longest);
  while (end > 0 && end < text.size() && syntax::is_continuation_byte(text[end])) --end;
  return fmt::format("`{}{}`", escaped(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace ruse::relink
