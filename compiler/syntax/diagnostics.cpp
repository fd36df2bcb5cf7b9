#include "compiler/syntax/diagnostics.h"

#include <map>
#include <utility>

namespace ruse::syntax {

Diagnostic& Diagnostic::with_help(std::string text) {
  help = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::with_note(Span where, std::string text) {
  notes.push_back({where, std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::with_fix(Span where, std::string replacement) {
  fix.push_back({where, std::move(replacement)});
  return *this;
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  size_t& count = diagnostic.severity == Severity::error ? errors_ : warnings_;
  if (++count > limit_) return dropped_ = std::move(diagnostic);
  return kept_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::error(Span span, std::string message) {
  return add({.severity = Severity::error, .span = span, .message = std::move(message)});
}

Diagnostic& Diagnostics::warning(Span span, std::string name, std::string message) {
  return add({.severity = Severity::warning, .span = span, .message = std::move(message), .name = std::move(name)});
}

void Diagnostics::sort() {
  std::multimap<std::pair<uint32_t, uint32_t>, Diagnostic> by_place;
  for (Diagnostic& diagnostic : kept_) {
    const std::pair place(diagnostic.span.file, diagnostic.span.begin);
    by_place.emplace(place, std::move(diagnostic));
  }
  kept_.clear();
  for (auto& [place, diagnostic] : by_place) kept_.push_back(std::move(diagnostic));
}

}  // namespace ruse::syntax
