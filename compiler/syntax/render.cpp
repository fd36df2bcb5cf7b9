// Diagnostics as text for a terminal.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";

// How many bytes of a long line are shown on each side of the place.
constexpr size_t reach = 160;

// Text from a file must not steer the terminal, reorder the line, or start a line that seems to be the compiler's.
std::string printable(std::string_view text, std::string_view newline = "\\n") {
  std::string shown;
  while (!text.empty()) {
    const auto [code, size, valid] = first_character(text);
    shown += code == '\t'                 ? "    "
             : code == '\n'               ? newline
             : !valid || is_control(code) ? "\uFFFD"
                                          : text.substr(0, size);
    text.remove_prefix(size);
  }
  return shown;
}

size_t character_start(std::string_view text, size_t offset) {
  while (offset > 0 && offset < text.size() && is_continuation_byte(text[offset])) --offset;
  return std::min(offset, text.size());
}

class Renderer {
 public:
  Renderer(const Sources& sources, Colour colour) : sources_(sources), colour_(colour) {}

  std::string render(const Diagnostic& diagnostic) const {
    const bool is_error = diagnostic.severity == Severity::error;
    const std::string_view tint = is_error ? red : yellow;
    std::string text =
        fmt::format("{} {} {}", place(diagnostic.span, diagnostic.whole_file),
                    paint(tint, is_error ? "error:" : "warning:"), paint(bold, printable(diagnostic.message)));
    text += diagnostic.name.empty() ? "\n" : fmt::format(" [{}]\n", diagnostic.name);
    if (!diagnostic.whole_file) text += excerpt(diagnostic.span, tint);
    if (!diagnostic.help.empty())
      text += fmt::format("  {} {}\n", paint(green, "help:"), printable(diagnostic.help, "\n"));
    for (const Note& note : diagnostic.notes) {
      text += fmt::format("{} {} {}\n", place(note.span, false), paint(blue, "note:"), printable(note.message));
      text += excerpt(note.span, blue);
    }
    return text;
  }

 private:
  std::string paint(std::string_view tint, std::string_view text) const {
    return colour_.opening.empty() ? std::string(text) : fmt::format("{0}{1}m{2}{0}0m", colour_.opening, tint, text);
  }

  std::string place(Span span, bool whole_file) const {
    if (span.file >= sources_.count()) return paint(bold, "ruse:");
    const std::string path = printable(sources_.path(span.file));
    if (whole_file) return paint(bold, path + ":");
    const Position position = sources_.position(span);
    return paint(bold, fmt::format("{}:{}:{}:", path, position.line, position.column));
  }

  std::string excerpt(Span span, std::string_view tint) const {
    if (span.file >= sources_.count()) return {};
    const uint32_t number = sources_.position(span).line;
    const std::string_view line = sources_.line_text(span.file, number);
    const uint32_t line_start = sources_.line_start(span.file, number);
    const size_t begin = std::min<size_t>(span.begin - line_start, line.size());
    const size_t from = character_start(line, begin > reach ? begin - reach / 2 : 0);
    const size_t to = std::max(begin, character_start(line, begin + reach));
    size_t end = std::clamp<size_t>(std::max(span.end, span.begin) - line_start, begin, to);
    while (end < to && is_continuation_byte(line[end])) ++end;

    const std::string before = (from > 0 ? "..." : "") + printable(line.substr(from, begin - from));
    const std::string marked = printable(line.substr(begin, end - begin));
    const std::string after = printable(line.substr(end, to - end)) + (to < line.size() ? "..." : "");
    const std::string gutter = fmt::format("{:>5} |", number);
    return fmt::format("{} {}{}{}\n{} {}{}\n", paint(blue, gutter), before, marked, after,
                       paint(blue, std::string(gutter.size() - 1, ' ') + '|'), std::string(display_width(before), ' '),
                       paint(tint, std::string(std::max(display_width(marked), 1U), '^')));
  }

  const Sources& sources_;
  Colour colour_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const Sources& sources, Colour colour) {
  return Renderer(sources, colour).render(diagnostic);
}

std::string render(const Diagnostics& diagnostics, const Sources& sources, Colour colour) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += render(diagnostic, sources, colour);
  if (diagnostics.dropped_count() > 0) text += fmt::format("... and {} more\n", diagnostics.dropped_count());
  return text;
}

}  // namespace ruse::syntax
