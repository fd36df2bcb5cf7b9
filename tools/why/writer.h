// Decisions and frames, laid out for a terminal.
#pragma once

#include <string>
#include <vector>

#include "tools/terminal/console.h"
#include "tools/why/decision.h"

namespace ruse::tools {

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
