#include "link/address.h"

#include <algorithm>
#include <charconv>

#include "ruse/link.h"

namespace ruse::game_link {

std::string text_of(const Address& address) {
  return "name=" + address.name + "\nprocess=" + std::to_string(address.process) +
         "\nport=" + std::to_string(address.port) + "\nsecret=" + address.secret + "\nscript=" + address.script + '\n';
}

std::optional<Address> parse_address(std::string_view text) {
  Address address;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view name = line.substr(0, line.find('='));
    const std::string_view value = line.substr(std::min(name.size() + 1, line.size()));
    if (name == "name") address.name = value;
    if (name == "process") std::from_chars(value.data(), value.data() + value.size(), address.process);
    if (name == "port") std::from_chars(value.data(), value.data() + value.size(), address.port);
    if (name == "secret") address.secret = value;
    if (name == "script") address.script = value;
  }
  if (address.port == 0 || address.secret.size() != RUSE_LINK_SECRET_SIZE) return std::nullopt;
  return address;
}

}  // namespace ruse::game_link
