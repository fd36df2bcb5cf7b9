#include "tools/common/svg.h"

#include <fmt/format.h>

#include "tools/common/escape.h"

namespace ruse::tools {

std::string svg_start(double width, double height, std::string_view title) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#3c4257" role="img">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="100%" height="100%" rx="8" fill="white"/>)"
      "\n",
      width, height, xml_text(title));
}

std::string svg_text(double x, double y, std::string_view words, std::string_view attributes) {
  if (words.empty()) return {};
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)"
                     "\n",
                     x, y, attributes, xml_text(printable(words)));
}

}  // namespace ruse::tools
