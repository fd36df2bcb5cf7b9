// What can be typed about an agent, in the editor's debug console and at an attached prompt. These throw a Failure.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "tools/debug/feed.h"
#include "tools/debug/stack.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

// These two give whole lines.
std::string explain_why(Twin& twin, ruse_entity agent, const std::string& word, Painter painter);
std::string explain_odds(Twin& twin, ruse_entity agent, const StackEntry& scope, std::string step, Painter painter);

// The two sides of `key = value`. Nothing if the text is no assignment.
std::optional<std::pair<std::string, std::string>> split_assignment(std::string_view text);
// `path` is a key or a field of one, and `value` is spelled as after `--set`, or is the name of an entity.
void set_key_of(Twin& twin, Feed& feed, ruse_entity agent, const std::string& path, const std::string& value);

// RUSE_NO_ENTITY if nothing has the name.
ruse_entity find_entity(Twin& twin, std::string_view name);

}  // namespace ruse::tools
