// An agent's `replace` lines, and which declarations they change.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/check/state/symbols.h"

namespace ruse::check {

class Replacements {
 public:
  // What is replaced, and by what, in the order in which they apply.
  using Rule = std::pair<const Symbol*, Symbol*>;
  using Rules = std::vector<Rule>;

  explicit Replacements(Rules rules);

  const Rules& rules() const { return rules_; }
  // What a mention means in the text of `author`, when that is a part of `reader`: the author, or a variant of it.
  Symbol* meaning(Symbol* mentioned, const Symbol* author, const Symbol* reader) const {
    return apply(mentioned, author, reader, nullptr);
  }
  // The rules that change anything that the symbol or the arguments can reach. Code needs a copy only if there are
  // some, and agents share a copy if those are the same. Every declaration must have had its first reading.
  Rules changing(const Symbol& symbol, const FixedArguments& arguments = {});

 private:
  using RuleSet = std::vector<uint32_t>;  // places in rules_, in order

  Symbol* apply(Symbol* mentioned, const Symbol* author, const Symbol* reader, RuleSet* applied) const;
  const RuleSet& reached_from(const Symbol& root);

  Rules rules_;
  std::unordered_map<const Symbol*, RuleSet> by_replaced_;
  std::unordered_map<const Symbol*, RuleSet> reached_;
};

}  // namespace ruse::check
