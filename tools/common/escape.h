// Users' text, made safe for where it is going. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace ruse::tools {

// For content or an attribute. Characters that XML cannot hold become U+FFFD.
std::string xml_text(std::string_view text);
// One line that cannot steer a terminal: control characters are spelled out.
std::string printable(std::string_view text);

}  // namespace ruse::tools
