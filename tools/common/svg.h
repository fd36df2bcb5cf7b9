// What the charts in SVG share.
#pragma once

#include <string>
#include <string_view>

namespace ruse::tools {

inline constexpr const char* chart_colours[] = {"#4c78a8", "#e8833a", "#4f9d69", "#d1575a", "#8e6bb8", "#3aa3a8",
                                                "#b5942c", "#c76a9c", "#8a6f5a", "#6f7f95", "#2f4f7f", "#7a9a35"};
// About what a letter takes, at the size of a chart's text.
inline constexpr double letter_width = 7.2;

// The opening tag, the title and the background. What is drawn follows it, and then `</svg>`.
std::string svg_start(double width, double height, std::string_view title);
// The words may be a user's. With none, it gives nothing.
std::string svg_text(double x, double y, std::string_view words, std::string_view attributes);

}  // namespace ruse::tools
