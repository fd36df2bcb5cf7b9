// Standard output and standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::tools {

enum class Style : uint8_t { plain, bold, faint, red, green, yellow, blue, magenta, cyan };

// Wraps text in a style's escape codes, or leaves it as it is.
struct Painter {
  bool enabled = false;

  std::string operator()(Style style, std::string_view text) const;
};

// Never throws, so it may be used in a callback from the runtime. A long job should stop once `failed`.
class Console {
 public:
  static const Console out;
  static const Console err;

  void write(std::string_view text) const;
  void line(std::string_view text = {}) const;
  void flush() const;
  // The `errno` of the first write that failed, or 0.
  int failure() const;

  bool is_terminal() const;
  // It paints on a terminal, unless NO_COLOR is set.
  Painter painter() const;

 private:
  explicit constexpr Console(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

// "ruse: error: MESSAGE", on standard error.
void report_error(std::string_view message);

}  // namespace ruse::tools
