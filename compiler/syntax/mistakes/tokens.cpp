// Text that is no token of Ruse.
#include <fmt/format.h>

#include "compiler/syntax/mistakes/mistake.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

struct ForeignSign {
  std::string_view sign;
  std::string_view replacement;  // if one does the same
  std::string_view help;         // otherwise
};

constexpr ForeignSign foreign_signs[] = {
    {"&&", "and"},
    {"||", "or"},
    {"!", "not"},
    {"~", "not"},
    {"~=", "!="},
    {"<>", "!="},
    {"!==", "!="},
    {"===", "=="},
    {"%", "mod"},
    {"=>", "->"},
    {":=", "="},
    {"::", "."},
    {"...", ".."},
    {"++", "+= 1"},
    {"--", "-= 1"},
    {"**", "", "write `pow(a, b)`"},
    {"^", "", "write `pow(a, b)` for a power, or `bit_xor(a, b)` for flags"},
    {"%=", "", "write `a = a mod b`"},
    {"?\?=", "", "write `a = a ?? b`"},
    {"..=", "", "`a..b` stops before b, so write `a..b + 1`"},
    {"#", "", "the length of a list is `items.count`"},
    {"$", "", "`print` fills in `{holes}` by itself, as in `print(\"hp {hp}\")`"},
    {"\\", "", "a line goes on by itself after an operator or a comma, and inside `( )`"},
    {"`", "", "a string stands between double quotes: `\"...\"`"},
    {"−", "-"},
    {"–", "-"},
    {"—", "-"},
    {"×", "*"},
    {"÷", "/"},
    {"≤", "<="},
    {"≥", ">="},
    {"≠", "!="},
    {"→", "->"},
    {"…", ".."},
    {"、", ","},
};

Diagnostic explain_character(const Mistake& m) {
  const Character character = first_character(m.text(*m.found));
  const auto code = static_cast<uint32_t>(character.code);
  if (code >= 0xFF01 && code <= 0xFF5E) {
    return m.replace(*m.found, fmt::format("`{}` is a full-width character", m.text(*m.found)),
                     std::string(1, static_cast<char>(code - 0xFEE0)));
  }
  if (code == 0x1B && m.text(m.at(1)) == "[") {
    return m.error(*m.found, "this is a terminal's colour code", "copy the text again, without colours");
  }
  const bool is_visible = character.valid && code > 0x20 && (code < 0x7F || code > 0xAD) &&
                          (code < 0x2028 || code > 0x206F) && (code < 0xFE00 || code > 0xFE0F);
  const std::string shown =
      is_visible ? fmt::format("`{}`", m.text(*m.found)) : fmt::format("the character U+{:04X}", code);
  return m.error(*m.found, shown + " can stand only in a string or a comment", "remove it")
      .with_fix(m.span(*m.found), "");
}

// `&` and `|` join conditions in some languages, and flags in others.
Diagnostic explain_bit_sign(const Mistake& m) {
  const std::string_view word = m.text(*m.found) == "&" ? "and" : "or";
  const std::string message = fmt::format("Ruse has no `{}`", m.text(*m.found));
  if (m.at(1).sym == Sym::SET) return m.error(*m.found, message, fmt::format("write `a = bit_{}(a, b)`", word));
  if (m.at(1).sym != Sym::INTEGER) {
    return m.error(*m.found, message,
                   fmt::format("write `{0}` between conditions, or `bit_{0}(a, b)` for flags", word));
  }
  const bool is_plain = can_be_name(m.at(-1).sym) && m.at(-2).sym != Sym::TOUCHING_DOT;
  return m.error(*m.found, message,
                 fmt::format("write `bit_{}({}, {})`", word, is_plain ? m.text(m.at(-1)) : "...", m.text(m.at(1))));
}

Diagnostic explain_sign(const Mistake& m) {
  const std::string_view sign = m.text(*m.found);
  if (sign == "&" || sign == "|") return explain_bit_sign(m);
  if (sign == "%" && is_number(m.at(-1).sym) && !is_number(m.at(1).sym) && !can_be_name(m.at(1).sym)) {
    return m.error(*m.found, "a `%` must touch its number", fmt::format("write `{}%`", m.text(m.at(-1))))
        .with_fix(join(m.after(m.at(-1)), m.span(*m.found)), "%");
  }
  for (const ForeignSign& known : foreign_signs) {
    if (known.sign != sign) continue;
    std::string message = fmt::format("Ruse has no `{}`", sign);
    if (known.replacement.empty()) return m.error(*m.found, std::move(message), std::string(known.help));
    Diagnostic error = m.replace(*m.found, std::move(message), known.replacement);
    std::string& typed = error.fix[0].replacement;
    const bool is_word_like = typed[0] >= 'a' && typed[0] <= 'z';
    const bool is_step = typed.ends_with('1');
    if ((is_word_like || is_step) && m.at(-1).end == m.found->begin && !opens_group(m.at(-1).sym)) typed.insert(0, " ");
    if (is_word_like && m.at(1).begin == m.found->end) typed += ' ';
    if (is_step && m.position() == 0) error.fix.clear();
    return error;
  }
  return explain_character(m);
}

Diagnostic explain_quotes(const Mistake& m) {
  std::string_view inner = m.text(*m.found);
  const bool is_curly = inner[0] != '\'';
  inner.remove_prefix(first_character(inner).size);
  while (is_continuation_byte(inner.back())) inner.remove_suffix(1);
  inner.remove_suffix(1);
  Diagnostic error = m.replace(
      *m.found,
      is_curly ? "these are curly quotes, as a word processor makes them" : "a string stands between double quotes",
      fmt::format("\"{}\"", inner));
  if (is_curly || inner.size() > 60) error.help = "type straight double quotes: `\"...\"`";
  return error;
}

Diagnostic explain_unclosed_string(const Mistake& m) {
  const std::string_view text = m.text(*m.found);
  if (text[0] == '\'') return m.error(*m.found, "a string stands between double quotes", "write `\"...\"`");
  if (text[0] != '"' || text.find("”") != std::string_view::npos) {
    return m.error(*m.found, "this string has a curly quote, as a word processor makes them",
                   "type straight double quotes: `\"...\"`");
  }
  return m.error(*m.found, "this string is never closed", "end it with `\"` on the same line");
}

Diagnostic explain_number(const Mistake& m) {
  const std::string_view text = m.text(*m.found);
  if (text[0] == '.') return m.replace(*m.found, "a number needs a digit before its point", fmt::format("0{}", text));
  const size_t digits = std::min(text.find_first_not_of("0123456789_."), text.size());
  const std::string_view suffix = text.substr(digits);
  if (suffix == "f" || suffix == "F" || suffix == "d" || suffix == "L") {
    const bool needs_point = suffix != "L" && text.find('.') == std::string_view::npos;
    return m.replace(*m.found, fmt::format("a number needs no `{}`", suffix),
                     fmt::format("{}{}", text.substr(0, digits), needs_point ? ".0" : ""));
  }
  if (const std::string_view unit = time_unit_meant_by(suffix); !unit.empty()) {
    return m.replace(*m.found, "the units of time are `ms`, `s`, `min` and `h`",
                     fmt::format("{}{}", text.substr(0, digits), unit));
  }
  return m.error(*m.found, fmt::format("`{}` is neither a number nor a name", m.quote(*m.found, *m.found)),
                 "numbers look like `3`, `1.5`, `20%`, `250ms`, `2s` or `1min`, and a name starts with a letter");
}

}  // namespace

std::string_view time_unit_meant_by(std::string_view word) {
  if (is_one_of(word, {"s", "S", "sec", "secs", "second", "seconds"})) return "s";
  if (is_one_of(word, {"ms", "MS", "msec", "millis", "milliseconds"})) return "ms";
  if (is_one_of(word, {"min", "mins", "minute", "minutes"})) return "min";
  if (is_one_of(word, {"h", "hr", "hrs", "hour", "hours"})) return "h";
  return {};
}

Explanation explain_bad_token(const Mistake& m) {
  switch (m.found->sym) {
    case Sym::FOREIGN: return explain_sign(m);
    case Sym::FOREIGN_STRING: return explain_quotes(m);
    case Sym::UNCLOSED_STRING: return explain_unclosed_string(m);
    case Sym::BAD_NUMBER: return explain_number(m);
    case Sym::UNCLOSED_HOLE:
      return m.error(*m.found, "a `{` in this string is never closed",
                     "add the `}`, or write `\\{` for a brace itself");
    case Sym::STRAY_BRACE:
      return m.error(*m.found, "this `}` closes nothing", "remove it, or add the `{` that is missing above")
          .with_fix(m.span(*m.found), "");
    default: return std::nullopt;
  }
}

}  // namespace ruse::syntax
