#include "tools/why/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/session/values.h"
#include "tools/terminal/escape.h"
#include "tools/terminal/text.h"

namespace ruse::tools {

std::string percent(double chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 - 1e-9 && chance > 0.9995) return ">99.9%";
  std::string text = fmt::format("{:.1f}", chance * 100);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text + '%';
}

std::string padded(std::string_view text, size_t width) {
  std::string shown = printable(text);
  const size_t length = syntax::count_characters(shown);
  if (length <= width) return shown + std::string(width - length, ' ');
  size_t end = 0;
  for (size_t kept = 1; kept < width; ++kept) end += syntax::first_character(std::string_view(shown).substr(end)).size;
  return shown.substr(0, end) + "…";
}

size_t column_width(const std::vector<std::string>& texts) {
  constexpr size_t widest = 64;
  size_t width = 0;
  for (const std::string& text : texts) width = std::max<size_t>(width, syntax::count_characters(printable(text)));
  return std::min(width, widest);
}

std::string WhyWriter::at(Place place) const {
  return place.line == 0 ? "" : "   " + paint(Style::faint, printable(files.brief(place)));
}

std::string WhyWriter::note(const Reason& note, const std::string& margin) const {
  const std::string mark = note.mark == Reason::Mark::yes  ? paint(Style::green, "✓ ")
                           : note.mark == Reason::Mark::no ? paint(Style::red, "✗ ")
                                                           : "  ";
  const std::string detail = note.detail.empty() ? "" : "   " + paint(Style::cyan, printable(note.detail));
  return margin + std::string(size_t{2} * note.depth, ' ') + mark + printable(note.text) + detail + at(note.place) +
         '\n';
}

std::string WhyWriter::reasons(const Decision& decision, const std::string& margin) const {
  constexpr int bar_width = 20;
  std::string text;
  for (const Reason& each : decision.notes) text += note(each, margin);
  std::vector<std::string> names;
  names.reserve(decision.options.size());
  for (const Decision::Option& option : decision.options) names.push_back(option.text);
  const size_t width = column_width(names);
  for (const Decision::Option& option : decision.options) {
    const Style style = option.is_taken ? Style::bold : option.weight > 0 ? Style::plain : Style::faint;
    const std::string row =
        fmt::format("{} {} {:>6}", option.is_taken ? "▶" : " ", padded(option.text, width), percent(option.chance));
    text += margin + paint(style, row);
    if (option.chance > 0)
      text += "  " + paint(option.is_taken ? Style::yellow : Style::blue, bar(option.chance, bar_width));
    text += '\n';
    for (const Reason& each : option.reasons) text += note(each, margin + "    ");
  }
  if (decision.roll) text += margin + fmt::format("  rolled {:.4g} of {}\n", *decision.roll, decision.total);
  return text;
}

std::string WhyWriter::decision(const Decision& decision, std::string_view who) const {
  const char* verb = decision.kind == Decision::Kind::event ? "got " : "";
  return fmt::format("{}  {} {}{}\n", paint(Style::faint, format_time(decision.time)),
                     paint(Style::bold, printable(who)), paint(Style::yellow, verb + printable(decision.title)),
                     at(decision.place)) +
         reasons(decision, "  ");
}

std::string WhyWriter::ending(const Frame& frame, std::string_view who) const {
  constexpr const char* verbs[] = {"succeeded", "failed", "timed out", "was aborted"};
  const ruse_outcome outcome = frame.outcome.value_or(RUSE_ABORTED);
  const std::string what = fmt::format("{} {}", printable(frame.label), verbs[outcome]);
  std::string text =
      fmt::format("{}  {} {}: {}{}\n", paint(Style::faint, format_time(frame.end)), paint(Style::bold, printable(who)),
                  paint(outcome == RUSE_SUCCESS ? Style::green : Style::red, what), printable(frame.ending),
                  at(frame.end_cause ? frame.end_cause->place : frame.step));
  if (!frame.end_cause) return text;
  if (frame.ending.find(frame.end_cause->title) == std::string::npos)
    text += "    because: " + printable(frame.end_cause->title) + '\n';
  return text + reasons(*frame.end_cause, "  ");
}

}  // namespace ruse::tools
