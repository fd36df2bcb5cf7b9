// Odds as a table, as JSON and as a chart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/odds/sweep.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

struct OddsReport {
  std::string subject;
  std::string situation;              // "distance = 9, since(Leap) = 4s"
  std::vector<std::string> versions;  // the files, old and then new
  std::optional<Axis> axis;
  std::vector<Band> bands;  // without an axis, one band of one point

  // Every step that some reading has, in the order first met.
  std::vector<std::string> steps() const;
};

// A few points, evenly spread, of a band that is not flat; or its first.
std::vector<const Band::Point*> shown_points(const Band& band);

std::string odds_table(const OddsReport& report, const FileNames& files, Painter paint);
std::string odds_json(const OddsReport& report);
std::string odds_chart(const OddsReport& report);

}  // namespace ruse::tools
