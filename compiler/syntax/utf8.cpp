#include "compiler/syntax/utf8.h"

#include <utf8.h>
#include <utf8proc.h>

#include <cstdlib>
#include <iterator>
#include <memory>

namespace ruse::syntax {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

const utf8proc_property_t& properties_of(char32_t code) { return *utf8proc_get_property(static_cast<int32_t>(code)); }

// Normalising a run of marks takes quadratic time. No language needs a run that is longer than Unicode's stream-safe
// format allows.
bool has_overlong_run_of_marks(std::string_view text) {
  constexpr int longest_run = 30;
  for (int run = 0; !text.empty();) {
    const Character character = first_character(text);
    const auto category = properties_of(character.code).category;
    run = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? run + 1 : 0;
    if (run > longest_run) return true;
    text.remove_prefix(character.size);
  }
  return false;
}

}  // namespace

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  return size > 0 ? Character{static_cast<char32_t>(code), static_cast<uint32_t>(size), true} : Character{};
}

void append_character(std::string& text, char32_t code) { utf8::unchecked::append(code, std::back_inserter(text)); }

std::optional<uint32_t> find_invalid_utf8(std::string_view text) {
  const auto invalid = utf8::find_invalid(text.begin(), text.end());
  if (invalid == text.end()) return std::nullopt;
  return invalid - text.begin();
}

std::string replace_invalid_utf8(std::string_view text) {
  std::string valid;
  utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

std::optional<std::string> from_utf16(std::string_view bytes, std::endian order) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const size_t high = order == std::endian::big ? 0 : 1;
  std::u16string units;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    units += static_cast<char16_t>(bytes_of(bytes)[at + high] << 8 | bytes_of(bytes)[at + 1 - high]);
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
  return text;
}

std::string to_nfc(std::string_view text) {
  if (is_ascii(text) || has_overlong_run_of_marks(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &bytes,
                                             static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::string to_lower(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const Character character = first_character(text);
    append_character(lower, static_cast<char32_t>(utf8proc_tolower(static_cast<int32_t>(character.code))));
    text.remove_prefix(character.size);
  }
  return lower;
}

bool is_control(char32_t code) {
  const utf8proc_property_t& properties = properties_of(code);
  switch (properties.bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI: return true;
    default:
      return properties.category == UTF8PROC_CATEGORY_CC || properties.category == UTF8PROC_CATEGORY_ZL ||
             properties.category == UTF8PROC_CATEGORY_ZP;
  }
}

uint32_t display_width(char32_t code) {
  // Terminals give a column to a spacing mark, such as a vowel sign of Hindi, where utf8proc gives none.
  if (properties_of(code).category == UTF8PROC_CATEGORY_MC) return 1;
  return utf8proc_charwidth(static_cast<int32_t>(code));
}

uint32_t display_width(std::string_view text) {
  uint32_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += display_width(character.code);
    text.remove_prefix(character.size);
  }
  return width;
}

}  // namespace ruse::syntax
