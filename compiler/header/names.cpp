#include "compiler/header/names.h"

#include <fmt/format.h>

namespace ruse::header {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// A program `ruse_world` would define ruse_world_load. The whole prefix is kept free, so that the API can grow.
bool is_taken_by_the_api(std::string_view name) {
  const std::string_view first_word = name.substr(0, name.find('_'));
  return first_word == "ruse" || first_word == "RUSE";
}

}  // namespace

std::string c_identifier(std::string_view text) {
  std::string identifier;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) {
      identifier += fmt::format("x{:02x}", byte);
    } else {
      identifier += is_letter(c) || is_digit(c) ? c : '_';
    }
  }
  return identifier;
}

std::string default_program_name(std::string_view path) {
  const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
  const std::string name = c_identifier(file.substr(0, file.rfind('.')));
  return check_program_name(name).empty() ? name : "script_" + name;
}

std::string check_program_name(std::string_view name) {
  if (is_taken_by_the_api(name))
    return fmt::format("a program cannot be named `{}`, since ruse.h's own names start so", name);
  if (!name.empty() && is_letter(name[0]) && c_identifier(name) == name) return {};
  return fmt::format("`{}` cannot start a C name; use ASCII letters, digits and `_`, with a letter first", name);
}

std::string program_symbol(std::string_view program) { return fmt::format("{}_program", program); }
std::string loader_symbol(std::string_view program) { return fmt::format("{}_load", program); }

std::string extern_symbol(std::string_view program, std::string_view name, ExternPart part) {
  const char* action_verb = part == ExternPart::start ? "start" : "end";
  return fmt::format("{}_{}_{}", program, part == ExternPart::function ? "fn" : action_verb, c_identifier(name));
}

}  // namespace ruse::header
