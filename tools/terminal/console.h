// Standard output and standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/platform/streams.h"

namespace ruse::tools {

enum class Style : uint8_t { plain, bold, faint, red, green, yellow, blue, magenta, cyan };

// Stands for the start of an escape code in text for a Console. It differs in each run, so a script cannot write it.
std::string_view style_mark();

// Wraps text in a style, or leaves it as it is. The result is for a Console alone.
struct Painter {
  bool enabled = false;

  std::string operator()(Style style, std::string_view text) const;
};

// Never throws, so it may be used in a callback from the runtime. A long job should stop after a `failure`.
class Console {
 public:
  static const Console out;
  static const Console err;

  // No text can steer the terminal: control characters are spelled out, but for tabs, newlines and a Painter's styles.
  // That is so for a pipe or a file too, which may be shown on a terminal later.
  void write(std::string_view text) const;
  void line(std::string_view text = {}) const;
  // Data, such as bytecode or source. A file or a pipe gets it exactly, and a terminal gets it as `write` shows it.
  void write_data(std::string_view bytes) const;
  // Takes the place of the terminal's last line, as a progress bar does. Empty text clears the line.
  void show_status(std::string_view text) const;
  void flush() const;
  // The `errno` of the first write that failed, or 0.
  int failure() const;

  bool is_terminal() const;
  // It paints on a terminal, unless NO_COLOR is set.
  Painter painter() const;

 private:
  explicit constexpr Console(platform::Stream stream) : stream_(stream) {}

  void put(std::string_view bytes) const;

  platform::Stream stream_;
};

// "ruse: error: MESSAGE", on standard error.
void report_error(std::string_view message);

}  // namespace ruse::tools
