// Numbers as spreadsheets write them: `2,5`, `1,234.5`, `30 %`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/literal/literal.h"

namespace ruse::check {

// How one spreadsheet writes numbers. It sees them all before it respells any, since `1.500` alone does not say.
class NumberStyle {
 public:
  explicit NumberStyle(char separator) : usual_mark_(separator == ';' ? ',' : '.') {}

  // These take a cell for an int, a float or a time.
  void observe(std::string_view cell);
  // The number as a script spells it; any other text stays as it is. Nothing, with a problem, if it could mean two
  // things.
  std::optional<std::string> respell(std::string_view cell, bool is_int, literal::Problem& problem) const;

  // Of a cell for a list of floats or times: whether it is clear which commas separate items. If not, there is a
  // problem.
  bool has_clear_items(std::string_view cell, literal::Problem& problem) const;

 private:
  bool is_only_decimal_mark(char mark) const;

  char usual_mark_;
  bool has_decimal_point_ = false;
  bool has_decimal_comma_ = false;
};

}  // namespace ruse::check
