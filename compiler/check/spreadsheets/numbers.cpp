#include "compiler/check/spreadsheets/numbers.h"

#include <fmt/format.h>

#include <algorithm>

namespace ruse::check {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct CellNumber {
  std::string sign;
  std::string whole;     // without the marks between its thousands
  std::string fraction;  // empty if it has none
  std::string unit;      // or a `%`, or an exponent
  char decimal_mark = 0;
  // As in `1,500`: what is taken for its decimal mark may as well stand between its thousands.
  bool is_ambiguous = false;
};

std::string with_plain_signs(std::string_view cell) {
  constexpr std::pair<std::string_view, char> signs[] = {
      {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2019", '\''}, {"\u2212", '-'}};
  std::string text;
  while (!cell.empty()) {
    const auto* sign = std::ranges::find_if(signs, [&](const auto& each) { return cell.starts_with(each.first); });
    text += sign == std::end(signs) ? cell[0] : sign->second;
    cell.remove_prefix(sign == std::end(signs) ? 1 : sign->first.size());
  }
  return text;
}

// Whether it is one to three digits, and then groups of three, each after the same mark.
bool is_in_thousands(std::string_view text) {
  const size_t lead = text.find_first_not_of(decimal_digits);
  if (lead == 0 || lead > 3 || text[0] == '0' || (text.size() - lead) % 4 != 0) return false;
  for (size_t at = lead; at < text.size(); ++at) {
    const bool fits =
        (at - lead) % 4 == 0 ? text[at] == text[lead] : decimal_digits.find(text[at]) != std::string_view::npos;
    if (!fits) return false;
  }
  return true;
}

bool has_only_digits(std::string_view text) { return text.find_first_not_of(decimal_digits) == std::string_view::npos; }

std::optional<CellNumber> split_number(std::string_view cell) {
  const std::string plain = with_plain_signs(cell);
  std::string_view text = plain;
  CellNumber number;
  if (text.starts_with('-')) number.sign = "-";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const size_t end = std::min(text.find_first_not_of("0123456789.,' "), text.size());
  number.unit = text.substr(end);
  text = text.substr(0, end);
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.empty()) return std::nullopt;

  // A mark that comes twice is no decimal mark.
  if (const size_t mark = text.find_last_of(".,"); mark != std::string_view::npos && text.find(text[mark]) == mark) {
    number.decimal_mark = text[mark];
    number.fraction = text.substr(mark + 1);
    number.is_ambiguous = is_in_thousands(text) && !number.unit.starts_with('e') && !number.unit.starts_with('E');
    text = text.substr(0, mark);
    if (number.fraction.empty() || !has_only_digits(number.fraction)) return std::nullopt;
  }
  if (!has_only_digits(text) && !is_in_thousands(text)) return std::nullopt;
  std::ranges::copy_if(text, std::back_inserter(number.whole), [](char byte) { return byte >= '0' && byte <= '9'; });
  if (number.whole.empty()) number.whole = "0";
  return number;
}

literal::Problem ambiguity(std::string_view cell, const CellNumber& number) {
  const std::string large = number.sign + number.whole + number.fraction + number.unit;
  std::string fraction = number.fraction.substr(0, number.fraction.find_last_not_of('0') + 1);
  // A fourth digit shows that the three are no thousands.
  if (fraction.size() == 3) fraction += '0';
  const std::string small =
      number.sign + number.whole + (fraction.empty() ? "" : number.decimal_mark + fraction) + number.unit;
  return {fmt::format("`{}` could mean two numbers: its `{}` may be a decimal mark, or may separate thousands", cell,
                      number.decimal_mark),
          fmt::format("write `{}` or `{}`", small, large)};
}

}  // namespace

void NumberStyle::observe(std::string_view cell) {
  const std::optional<CellNumber> number = split_number(cell);
  if (!number || number->is_ambiguous) return;
  has_decimal_point_ |= number->decimal_mark == '.';
  has_decimal_comma_ |= number->decimal_mark == ',';
}

bool NumberStyle::is_only_decimal_mark(char mark) const {
  if (!has_decimal_point_ && !has_decimal_comma_) return mark == usual_mark_;
  return mark == '.' ? !has_decimal_comma_ : !has_decimal_point_;
}

std::optional<std::string> NumberStyle::respell(std::string_view cell, bool is_int, literal::Problem& problem) const {
  const std::optional<CellNumber> number = split_number(cell);
  if (!number) return std::string(cell);
  if (number->is_ambiguous && (is_int || !is_only_decimal_mark(number->decimal_mark))) {
    problem = ambiguity(cell, *number);
    return std::nullopt;
  }
  // A column that shows decimals gives `3.00` for an int.
  const bool is_whole = number->fraction.find_first_not_of('0') == std::string::npos;
  return number->sign + number->whole + (is_whole ? "" : '.' + number->fraction) + number->unit;
}

bool NumberStyle::has_clear_items(std::string_view cell, literal::Problem& problem) const {
  if (is_only_decimal_mark('.')) return true;
  for (size_t start = 0; (start = cell.find_first_of(decimal_digits, start)) != std::string_view::npos;) {
    std::string_view run = cell.substr(start, cell.find_first_not_of("0123456789.,", start) - start);
    start += run.size();
    if (run.ends_with(',')) run.remove_suffix(1);
    if (std::ranges::count(run, ',') != 1 || run.find('.') != std::string_view::npos) continue;
    const std::string_view before = run.substr(0, run.find(','));
    const std::string_view after = run.substr(before.size() + 1);
    problem = {fmt::format("`{}` could be one item of this list, or two", run),
               fmt::format("in brackets, write `{0}.{1}` for one, or `{0}, {1}` for two", before, after)};
    return false;
  }
  return true;
}

}  // namespace ruse::check
