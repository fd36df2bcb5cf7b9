// Reports each mistake once, however many instances repeat it.
#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "compiler/syntax/diagnostics.h"

namespace ruse::check {

struct Instance;
using syntax::Diagnostic;

class Reporter {
 public:
  Reporter(const syntax::Sources& sources, syntax::Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics), errors_before_(diagnostics.error_count()) {}

  // Says what is being checked. Nothing is reported of a damaged declaration, whose syntax error says it all.
  void focus(const Instance* instance, bool damaged);

  // While it lives, the text that is checked has its first reading elsewhere: it is a base's, or a table's. `note`
  // says what has it read again.
  class Rereading {
   public:
    Rereading(Reporter& reporter, syntax::Note note, bool damaged);
    Rereading(const Rereading&) = delete;
    Rereading& operator=(const Rereading&) = delete;
    ~Rereading();

   private:
    Reporter& reporter_;
    std::optional<syntax::Note> outer_;
    bool was_damaged_;
  };
  // Reports the errors of such text that its first reading did not have.
  void finish();

  template <class... Values>
  Diagnostic& error(syntax::Span span, fmt::format_string<Values...> message, Values&&... values) {
    latest_ = &add_error(span, fmt::format(message, std::forward<Values>(values)...));
    return *latest_;
  }
  // What `error` gave last. It is valid until the next diagnostic is added.
  Diagnostic& latest_error() { return *latest_; }
  // Warnings are held back, since some are silenced and some are not wanted.
  Diagnostic& warning(syntax::Span span, std::string_view name, std::string message);
  std::vector<Diagnostic> take_warnings() { return std::move(warnings_); }

  bool has_errors() const { return diagnostics_.error_count() > errors_before_ || !reread_.empty(); }
  // Counts repeats and those that were kept quiet too.
  size_t error_count() const { return error_count_; }
  // Whether an error would be shown, and so is worth a search for what was meant.
  bool shows_errors() const { return !damaged_ && !diagnostics_.flooded(); }
  // Whether this is the one time that the code is checked as it is written, and not for some fixed arguments.
  bool is_first_reading() const;

  std::string_view text(syntax::Span span) const { return sources_.text(span); }
  // The same, cut short to fit in a message.
  std::string quote(syntax::Span span) const;

 private:
  Diagnostic& add_error(syntax::Span span, std::string message);

  const syntax::Sources& sources_;
  syntax::Diagnostics& diagnostics_;
  size_t errors_before_;
  size_t error_count_ = 0;
  const Instance* instance_ = nullptr;
  bool damaged_ = false;
  std::set<std::tuple<uint32_t, uint32_t, uint32_t>> reported_;
  std::optional<syntax::Note> rereading_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Diagnostic> reread_;
  std::vector<Diagnostic> warnings_;
  Diagnostic discarded_;
  Diagnostic* latest_ = nullptr;
};

// Makes `replacement` both the advice and the editor's fix.
Diagnostic& advise(Diagnostic& diagnostic, syntax::Span span, const std::string& replacement);

// "`a`, `b` and `c`"; a long list is cut short.
std::string listed(const std::vector<std::string_view>& names, std::string_view conjunction = "and");
// "1 argument", "2 arguments"
std::string counted(size_t count, std::string_view noun);

}  // namespace ruse::check
