// The stable name of each warning. docs/warnings.md explains them.
#pragma once

#include <array>
#include <string_view>

namespace ruse::warnings {

inline constexpr std::string_view never_taken = "never-taken";
inline constexpr std::string_view never_entered = "never-entered";
inline constexpr std::string_view stuck_on_failure = "stuck-on-failure";
inline constexpr std::string_view all_cooling = "all-cooling";
inline constexpr std::string_view unmatched_option = "unmatched-option";
inline constexpr std::string_view hidden_cooldown = "hidden-cooldown";
inline constexpr std::string_view never_written = "never-written";
inline constexpr std::string_view never_handled = "never-handled";
inline constexpr std::string_view endless_loop = "endless-loop";
inline constexpr std::string_view int_division = "int-division";
inline constexpr std::string_view unfilled_braces = "unfilled-braces";
inline constexpr std::string_view unused = "unused";
inline constexpr std::string_view unknown_warning = "unknown-warning";

inline constexpr std::array all_names{never_taken,     never_entered, stuck_on_failure, all_cooling,  unmatched_option,
                                      hidden_cooldown, never_written, never_handled,    endless_loop, int_division,
                                      unfilled_braces, unused,        unknown_warning};

}  // namespace ruse::warnings
