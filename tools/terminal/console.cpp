#include "tools/terminal/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "tools/common/escape.h"

namespace ruse::tools {
namespace {

std::array<int, 3> failures;

std::FILE* stream_of(int descriptor) { return descriptor == STDOUT_FILENO ? stdout : stderr; }

void note_failure(int descriptor) {
  if (failures[descriptor] == 0 && std::ferror(stream_of(descriptor)) != 0) failures[descriptor] = errno ? errno : EIO;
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

const Console Console::out(STDOUT_FILENO);
const Console Console::err(STDERR_FILENO);

void Console::put(std::string_view bytes) const {
  if (bytes.empty()) return;
  // Both often lead to one place, where they should stay in order.
  if (this == &err) out.flush();
  std::fwrite(bytes.data(), 1, bytes.size(), stream_of(descriptor_));
  note_failure(descriptor_);
}

void Console::write(std::string_view text) const { put(for_terminal(text)); }

void Console::write_data(std::string_view bytes) const { is_terminal() ? write(bytes) : put(bytes); }

void Console::show_status(std::string_view text) const {
  put("\r");
  write(text);
  put("\x1b[K");
}

void Console::line(std::string_view text) const { write(std::string(text) + '\n'); }

void Console::flush() const {
  std::fflush(stream_of(descriptor_));
  note_failure(descriptor_);
}

int Console::failure() const { return failures[descriptor_]; }

bool Console::is_terminal() const { return isatty(descriptor_) != 0; }

Painter Console::painter() const {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  const bool refused = (no_colour && *no_colour) || (terminal && std::string_view(terminal) == "dumb");
  return {is_terminal() && !refused};
}

void report_error(std::string_view message) {
  Console::err.line(fmt::format("ruse: {} {}", Console::err.painter()(Style::red, "error:"), message));
}

}  // namespace ruse::tools
