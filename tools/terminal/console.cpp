#include "tools/terminal/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "tools/common/escape.h"

namespace ruse::tools {
namespace {

std::array<int, 3> failures;

void note_failure(platform::Stream stream, int failure) {
  if (int& first = failures[static_cast<size_t>(stream)]; first == 0) first = failure;
}

int escape_code(Style style) {
  switch (style) {
    case Style::plain: return 0;
    case Style::bold: return 1;
    case Style::faint: return 2;
    case Style::red: return 31;
    case Style::green: return 32;
    case Style::yellow: return 33;
    case Style::blue: return 34;
    case Style::magenta: return 35;
    case Style::cyan: return 36;
  }
  return 0;
}

// `printable` is for one line, so it is given what lies between the controls that may pass.
std::string for_terminal(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    size_t size = 1;
    if (text[0] == '\n' || text[0] == '\t') {
      shown += text[0];
    } else if (text[0] == '\x1b' && text.starts_with(style_mark())) {
      shown += "\x1b[";
      size = style_mark().size();
    } else if (!text.starts_with("\r\n")) {
      size = std::min(text.find_first_of("\n\t\r\x1b", 1), text.size());
      shown += printable(text.substr(0, size));
    }
    text.remove_prefix(size);
  }
  return shown;
}

}  // namespace

std::string_view style_mark() {
  static const std::string mark = [] {
    std::random_device random;
    return fmt::format("\x1b{:08x}{:08x}", random(), random());
  }();
  return mark;
}

std::string Painter::operator()(Style style, std::string_view text) const {
  if (!enabled || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("{0}{1}m{2}{0}0m", style_mark(), escape_code(style), text);
}

const Console Console::out(platform::Stream::output);
const Console Console::err(platform::Stream::error);

void Console::put(std::string_view bytes) const {
  if (bytes.empty()) return;
  // Both often lead to one place, where they should stay in order.
  if (this == &err) out.flush();
  note_failure(stream_, platform::write(stream_, bytes));
}

void Console::write(std::string_view text) const { put(for_terminal(text)); }

void Console::write_data(std::string_view bytes) const { is_terminal() ? write(bytes) : put(bytes); }

void Console::show_status(std::string_view text) const {
  put("\r");
  write(text);
  put("\x1b[K");
}

void Console::line(std::string_view text) const { write(std::string(text) + '\n'); }

void Console::flush() const { note_failure(stream_, platform::flush(stream_)); }

int Console::failure() const { return failures[static_cast<size_t>(stream_)]; }

bool Console::is_terminal() const { return platform::is_terminal(stream_); }

Painter Console::painter() const {
  const char* no_colour = std::getenv("NO_COLOR");
  return {(no_colour == nullptr || *no_colour == '\0') && platform::takes_escape_codes(stream_)};
}

void report_error(std::string_view message) {
  Console::err.line(fmt::format("ruse: {} {}", Console::err.painter()(Style::red, "error:"), message));
}

}  // namespace ruse::tools
