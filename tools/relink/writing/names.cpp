#include "tools/relink/writing/names.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "compiler/check/index.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/text.h"
#include "tools/relink/literals.h"

namespace ruse::relink {
namespace {

constexpr size_t longest_name = 80;
constexpr uint32_t compared_bits = 0x7FFF'FFFF;

// Not keywords, but a declaration that took one would change what the output means.
bool is_built_in(std::string_view name) {
  const auto is_it = [&](const check::BuiltIn& built_in) {
    return built_in.name == name && built_in.kind <= check::BuiltIn::Kind::type;
  };
  return name == "end" || name == "_" || std::ranges::any_of(check::built_ins(), is_it);
}

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
char lowered(char letter) { return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter; }
char raised(char letter) { return is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter; }

}  // namespace

std::string plain_name(std::string_view text) {
  std::string name;
  bool after_gap = false;
  while (!text.empty() && name.size() < longest_name) {
    const std::string character(text.substr(0, syntax::first_character(text).size));
    text.remove_prefix(character.size());
    const bool fits = syntax::is_name("x" + character);
    if (fits && (name.empty() ? !syntax::is_name(character) : after_gap)) name += '_';
    if (fits) name += character;
    after_gap = !fits;
  }
  // The compiler does this too, so two spellings of a name must be seen to collide here.
  return syntax::to_nfc(name);
}

std::string pascal_case(std::string_view text) {
  std::string name;
  bool starts_word = true;
  for (const char letter : plain_name(text)) {
    if (letter != '_') name += starts_word ? raised(letter) : letter;
    starts_word = letter == '_';
  }
  return plain_name(name);
}

std::string snake_case(std::string_view text) {
  std::string name;
  char previous = '_';
  for (const char letter : plain_name(text)) {
    if (is_upper(letter) && previous != '_' && !is_upper(previous)) name += '_';
    if (letter != '_' || previous != '_') name += lowered(letter);
    previous = letter;
  }
  if (name.ends_with('_')) name.pop_back();
  return plain_name(name);
}

std::string Scope::claim(const std::string& name, std::string_view fallback) {
  std::string wanted = name.empty() ? std::string(fallback) : name;
  if (syntax::is_keyword(wanted) || is_built_in(wanted)) wanted += '_';
  std::string given = wanted;
  while (!taken_.insert(given).second) given = fmt::format("{}_{}", wanted, ++last_suffix_[wanted] + 1);
  return given;
}

NameList::NameList(std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    const std::string_view name = tools::trimmed(line);
    const std::string lower = lower_case(name);
    const uint32_t hash = crc32_z(0, reinterpret_cast<const Bytef*>(lower.data()), lower.size());
    if (!name.empty()) by_hash_.emplace(hash & compared_bits, name);
  }
}

std::string_view NameList::find(uint64_t hash) const {
  const auto found = by_hash_.find(hash & compared_bits);
  return found == by_hash_.end() ? std::string_view() : found->second;
}

}  // namespace ruse::relink
