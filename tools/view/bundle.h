// The viewer's page, as built from page/src.
#pragma once

#include <string_view>

namespace ruse::tools {

extern const std::string_view viewer_script;
extern const std::string_view viewer_style;

}  // namespace ruse::tools
