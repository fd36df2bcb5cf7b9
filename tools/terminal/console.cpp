#include "tools/terminal/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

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

}  // namespace

std::string Painter::operator()(Style style, std::string_view text) const {
  if (!enabled || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", escape_code(style), text);
}

const Console Console::out(STDOUT_FILENO);
const Console Console::err(STDERR_FILENO);

void Console::write(std::string_view text) const {
  if (text.empty()) return;
  // Both often lead to one place, where they should stay in order.
  if (this == &err) out.flush();
  std::fwrite(text.data(), 1, text.size(), stream_of(descriptor_));
  note_failure(descriptor_);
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
