// Takes apart a value that is given outside any script: on the command line, or in a spreadsheet.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace ruse::syntax {

// Without blanks at either end.
std::string_view trimmed(std::string_view text);
// What the commas separate, between the first `open` and the last character, which must be `close`.
std::optional<std::vector<std::string_view>> items_in(std::string_view text, char open, char close);
// The "reach" and the "3" of "reach: 3", trimmed. The first is empty if there is no label.
std::pair<std::string_view, std::string_view> split_label(std::string_view item);

}  // namespace ruse::syntax
