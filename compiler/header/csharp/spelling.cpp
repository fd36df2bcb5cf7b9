#include "compiler/header/csharp/spelling.h"

#include <fmt/format.h>

#include <utility>

#include "compiler/header/names.h"

namespace ruse::header::csharp {
namespace {

// Those that Scope does not know from C++.
constexpr std::string_view keywords[] = {
    "abstract", "as",     "base",       "byte",     "checked", "decimal",   "delegate", "event",
    "finally",  "fixed",  "foreach",    "implicit", "in",      "internal",  "is",       "lock",
    "null",     "object", "out",        "override", "params",  "readonly",  "ref",      "sbyte",
    "sealed",   "string", "stackalloc", "uint",     "ulong",   "unchecked", "unsafe",   "ushort"};

constexpr std::string_view members_of_object[] = {"Equals",   "Finalize",        "GetHashCode",    "GetType",
                                                  "ToString", "MemberwiseClone", "ReferenceEquals"};

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string spelled;
  bool starts_word = true;
  for (const char c : c_identifier(name)) {
    const bool is_first = std::exchange(starts_word, c == '_');
    if (c != '_') spelled += is_first && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return spelled.empty() || spelled[0] <= '9' ? '_' + spelled : spelled;
}

std::string camel_case(std::string_view name) {
  std::string spelled = pascal_case(name);
  if (spelled[0] != '_') spelled[0] = static_cast<char>(spelled[0] - 'A' + 'a');
  return spelled;
}

Scope member_scope(std::string_view type_name, std::initializer_list<std::string_view> taken) {
  Scope scope;
  scope.claim(std::string(type_name));
  for (const std::string_view name : members_of_object) scope.claim(std::string(name));
  for (const std::string_view name : taken) scope.claim(std::string(name));
  return scope;
}

Scope parameter_scope(std::initializer_list<std::string_view> taken) {
  Scope scope;
  for (const std::string_view name : keywords) scope.claim(std::string(name));
  for (const std::string_view name : taken) scope.claim(std::string(name));
  return scope;
}

// The file stays ASCII, so that no compiler has to guess its encoding.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    const int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0xC0 ? 1 : 0;
    uint32_t point = more == 0 ? first : first & (0x3FU >> more);
    for (int count = 0; count < more && at < text.size(); ++count) point = point << 6 | (text[at++] & 0x3FU);
    if (point >= ' ' && point <= '~' && point != '"' && point != '\\') {
      literal += static_cast<char>(point);
    } else {
      literal += point <= 0xFFFF ? fmt::format("\\u{:04x}", point) : fmt::format("\\U{:08x}", point);
    }
  }
  return literal + '"';
}

std::string indented(std::string_view lines) {
  std::string text;
  bool starts_line = true;
  for (const char c : lines) {
    if (std::exchange(starts_line, c == '\n') && c != '\n') text += "  ";
    text += c;
  }
  return text;
}

}  // namespace ruse::header::csharp
