// Decisions and frames, laid out for a terminal.
#pragma once

#include <string>
#include <vector>

#include "tools/terminal/console.h"
#include "tools/why/decision.h"

namespace ruse::tools {

// "65%", "12.5%", "<0.1%"
std::string percent(double chance);
// Printable, with spaces after it up to `width` characters. What is longer is cut short.
std::string padded(std::string_view text, size_t width);
// The width of a column that is to hold these, which one long text does not stretch without end.
size_t column_width(const std::vector<std::string>& texts);

// Each of these gives whole lines.
struct WhyWriter {
  const FileNames& files;
  Painter paint;

  std::string decision(const Decision& decision, std::string_view who) const;
  // How a frame ended.
  std::string ending(const Frame& frame, std::string_view who) const;
  // The options and notes alone.
  std::string reasons(const Decision& decision, const std::string& margin) const;
  std::string note(const Reason& note, const std::string& margin) const;
  std::string at(Place place) const;
};

}  // namespace ruse::tools
