#pragma once

#include <string>
#include <string_view>

namespace ruse::bench {

// Fills in a template for the enemy type with this name and number:
//   $name     the name
//   $id(3)    an animation id that no other type has
//   $(50)     a number within a fifth of 50, which depends on the type; $(2.5) gives one with two decimals
std::string fill_template(std::string_view text, std::string_view name, int number);

}  // namespace ruse::bench
