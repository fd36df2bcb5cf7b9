// Errors and warnings, and how they are shown.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.h"

namespace ruse::syntax {

enum class Severity : uint8_t { error, warning };

// Another place that explains a diagnostic, such as an earlier declaration.
struct Note {
  Span span;
  std::string message;
};

struct Edit {
  Span span;
  std::string replacement;
};

struct Diagnostic {
  Severity severity = Severity::error;
  Span span;
  std::string message;
  std::string help;
  std::vector<Note> notes;
  std::string name;         // a warning's stable name, such as "unused"
  std::vector<Edit> fix;    // edits that together carry out the help
  bool whole_file = false;  // about the file itself, so that it has no line to show

  Diagnostic& with_help(std::string text);
  Diagnostic& with_note(Span where, std::string text);
  Diagnostic& with_fix(Span where, std::string replacement);
};

// Collects diagnostics. Past `limit` errors, or as many warnings, it only counts them.
class Diagnostics {
 public:
  static constexpr size_t default_limit = 100;

  explicit Diagnostics(size_t limit = default_limit) : limit_(limit) {}

  // The result is valid until the next diagnostic is added.
  Diagnostic& add(Diagnostic diagnostic);
  Diagnostic& error(Span span, std::string message);
  Diagnostic& warning(Span span, std::string name, std::string message);

  const std::vector<Diagnostic>& all() const { return kept_; }
  bool has_errors() const { return errors_ > 0; }
  size_t error_count() const { return errors_; }
  size_t warning_count() const { return warnings_; }
  size_t dropped_count() const { return errors_ + warnings_ - kept_.size(); }
  // Whether further errors would be dropped, so that costly work on them can be skipped.
  bool flooded() const { return errors_ >= limit_; }

  // Orders them by file and offset.
  void sort();

 private:
  std::vector<Diagnostic> kept_;
  Diagnostic dropped_;
  size_t limit_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

// What opens each colour code, or nothing for no colour. A console that filters escape codes has a mark of its own.
struct Colour {
  static const Colour off, on;

  std::string_view opening;
};
inline constexpr Colour Colour::off{};
inline constexpr Colour Colour::on{"\x1B["};

// The headline, the source line with a caret, the help and the notes. It ends in a newline.
std::string render(const Diagnostic& diagnostic, const Sources& sources, Colour colour = Colour::off);
// All that were kept, in order, and a line that counts the rest.
std::string render(const Diagnostics& diagnostics, const Sources& sources, Colour colour = Colour::off);

}  // namespace ruse::syntax
