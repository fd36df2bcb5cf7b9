#include "tools/why/writer.h"

#include <fmt/format.h>

#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"
#include "tools/terminal/columns.h"

namespace ruse::tools {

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
  for (const Reason& each : with_causes(decision.notes)) text += note(each, margin);
  std::vector<std::string> names;
  names.reserve(decision.options.size());
  for (const Decision::Option& option : decision.options) names.push_back(option.text);
  const size_t width = column_width(names);
  for (const Decision::Option& option : decision.options) {
    const Style style = option.is_taken ? Style::bold : option.weight > 0 ? Style::plain : Style::faint;
    const std::string row =
        fmt::format("{} {} {:>6}", option.is_taken ? "▶" : " ", padded(option.text, width), percent(option.chance));
    text += margin + paint(style, row);
    if (const std::string filled = bar(option.chance, bar_width); !filled.empty())
      text += "  " + paint(option.is_taken ? Style::yellow : Style::blue, filled);
    text += '\n';
    for (const Reason& each : with_causes(option.reasons)) text += note(each, margin + "    ");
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
  const ruse_outcome outcome = frame.outcome.value_or(RUSE_OUTCOME_ABORTED);
  const std::string what = fmt::format("{} {}", printable(frame.label), verb_of(outcome));
  std::string text =
      fmt::format("{}  {} {}: {}{}\n", paint(Style::faint, format_time(frame.end)), paint(Style::bold, printable(who)),
                  paint(outcome == RUSE_OUTCOME_SUCCESS ? Style::green : Style::red, what), printable(frame.ending),
                  at(frame.end_cause ? frame.end_cause->place : frame.step));
  if (!frame.end_cause) return text;
  if (frame.ending.find(frame.end_cause->title) == std::string::npos)
    text += "    because: " + printable(frame.end_cause->title) + '\n';
  return text + reasons(*frame.end_cause, "  ");
}

}  // namespace ruse::tools
