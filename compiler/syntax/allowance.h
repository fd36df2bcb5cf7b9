// Comments of the form `// ruse: allow NAME`. One covers its own line and, if it stands alone, the next.
#pragma once

#include <string_view>
#include <vector>

namespace ruse::syntax {

// The warnings that a comment names, as views into it. An ordinary comment has none, and a missing name is empty.
std::vector<std::string_view> allowed_warnings(std::string_view comment);

}  // namespace ruse::syntax
