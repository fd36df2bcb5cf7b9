#include "compiler/check/state/reporter.h"

#include <algorithm>

#include "compiler/check/state/symbols.h"
#include "compiler/syntax/utf8.h"

namespace ruse::check {

void Reporter::focus(const Instance* instance, bool damaged) {
  instance_ = instance;
  damaged_ = damaged;
}

Reporter::Rereading::Rereading(Reporter& reporter, syntax::Note note, bool damaged)
    : reporter_(reporter),
      outer_(std::exchange(reporter.rereading_, std::move(note))),
      was_damaged_(std::exchange(reporter.damaged_, reporter.damaged_ || damaged)) {}

Reporter::Rereading::~Rereading() {
  reporter_.rereading_ = std::move(outer_);
  reporter_.damaged_ = was_damaged_;
}

void Reporter::finish() {
  for (auto& [place, error] : std::exchange(reread_, {})) {
    if (reported_.insert(place).second) diagnostics_.add(std::move(error));
  }
}

bool Reporter::is_first_reading() const {
  return !rereading_ && (!instance_ || instance_ == instance_->symbol->general);
}

Diagnostic& Reporter::add_error(Span span, std::string message) {
  ++error_count_;
  if (rereading_ && !damaged_) {
    const auto [entry, is_new] = reread_.try_emplace({span.file, span.begin, span.end});
    if (!is_new) return discarded_ = {};
    return entry->second = {.span = span, .message = std::move(message), .notes = {*rereading_}};
  }
  if (damaged_ || !reported_.emplace(span.file, span.begin, span.end).second) return discarded_ = {};
  Diagnostic& diagnostic = diagnostics_.error(span, std::move(message));
  if (!is_first_reading())
    diagnostic.with_note(instance_->first_use, fmt::format("in `{}`{}", instance_->name(),
                                                           instance_->replacements ? ", after `replace`" : ""));
  return diagnostic;
}

Diagnostic& Reporter::warning(Span span, std::string_view name, std::string message) {
  if (damaged_ || !is_first_reading()) return discarded_ = {};
  return warnings_.emplace_back(Diagnostic{
      .severity = syntax::Severity::warning, .span = span, .message = std::move(message), .name = std::string(name)});
}

std::string Reporter::quote(Span span) const {
  constexpr size_t longest = 48;
  const std::string_view whole = text(span);
  size_t size = std::min(whole.substr(0, longest).find_first_of("\r\n"), longest);
  if (size >= whole.size()) return std::string(whole);
  while (size > 0 && syntax::is_continuation_byte(whole[size])) --size;
  return std::string(whole.substr(0, size)) + "...";
}

Diagnostic& advise(Diagnostic& diagnostic, Span span, const std::string& replacement) {
  return diagnostic.with_help(fmt::format("write `{}`", replacement)).with_fix(span, replacement);
}

std::string listed(const std::vector<std::string_view>& names, std::string_view conjunction) {
  constexpr size_t most = 8;
  const size_t shown = std::min(names.size(), most);
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == names.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += fmt::format("`{}`", names[i]);
  }
  if (shown < names.size()) text += fmt::format(" {} {} more", conjunction, names.size() - shown);
  return text;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), noun, count == 1 ? "" : "s");
}

}  // namespace ruse::check
