// The file in which a game tells its user's tools how to reach it. Each line is `name=value`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ruse::game_link {

inline constexpr std::string_view address_extension = ".link";

struct Address {
  std::string name;
  uint32_t process = 0;  // the file counts only while this runs
  uint16_t port = 0;
  std::string secret;
  std::string script;  // may be empty
};

std::string text_of(const Address& address);
std::optional<Address> parse_address(std::string_view text);

}  // namespace ruse::game_link
