// Finds the name that was probably meant.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/check/state/reporter.h"
#include "compiler/syntax/ast/node.h"

namespace ruse::check {

class Speller {
 public:
  explicit Speller(std::string_view written) : written_(written) {}

  void consider(std::string_view candidate);
  std::string_view best() const { return best_; }
  // Adds "did you mean" and its fix, if any candidate was close.
  bool suggest(Diagnostic& diagnostic, syntax::Span span) const;

 private:
  std::string_view written_;
  std::string_view best_;
  size_t best_distance_ = SIZE_MAX;
};

// Helps with the one of `names` that is near what was written, or else lists them all after `lead_in`.
void suggest_among(Diagnostic& diagnostic, const syntax::Name& written, const std::vector<std::string_view>& names,
                   std::string_view lead_in = "it has", std::string_view conjunction = "and");

// What Ruse calls something that has this name in Lua, C# or Python; empty if it is no such name.
std::string_view native_value(std::string_view foreign);
std::string_view native_type(std::string_view foreign);
std::string_view native_member(std::string_view foreign);
// For those that take more than another word.
std::string_view advice_for_foreign(std::string_view foreign);

}  // namespace ruse::check
