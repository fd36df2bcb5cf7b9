#include "tools/cli/command.h"

#include <fmt/format.h>

#include <limits>

#include "tools/common/text.h"

namespace ruse::tools {
namespace {

template <class T>
void parse_whole_number(const std::string& text, T& value) {
  const std::optional<T> number = parse_number<T>(text);
  if (!number)
    throw UsageError(fmt::format("`{}` is not a whole number from 0 to {}", text, std::numeric_limits<T>::max()));
  value = *number;
}

}  // namespace

void parse_option(const std::string& text, std::string& value) { value = text; }
void parse_option(const std::string& text, uint32_t& value) { parse_whole_number(text, value); }
void parse_option(const std::string& text, uint64_t& value) { parse_whole_number(text, value); }

std::map<std::string, RegisteredCommand>& registered_commands() {
  static std::map<std::string, RegisteredCommand> commands;
  return commands;
}

}  // namespace ruse::tools
