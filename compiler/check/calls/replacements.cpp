#include "compiler/check/calls/replacements.h"

#include <algorithm>
#include <iterator>

namespace ruse::check {
namespace {

// Returns whether that added any.
bool unite(std::vector<uint32_t>& into, const std::vector<uint32_t>& more) {
  if (std::ranges::includes(into, more)) return false;
  std::vector<uint32_t> both;
  std::ranges::set_union(into, more, std::back_inserter(both));
  into = std::move(both);
  return true;
}

}  // namespace

Replacements::Replacements(Rules rules) : rules_(std::move(rules)) {
  for (uint32_t number = 0; number < rules_.size(); ++number) by_replaced_[rules_[number].first].push_back(number);
}

Symbol* Replacements::apply(Symbol* mentioned, const Symbol* author, const Symbol* reader, RuleSet* applied) const {
  // What a variant inherits is its own text. But where a base speaks of itself, as in `self is Guard.Fight`, it means
  // the variant that runs in its place.
  const Symbol* owner = mentioned == author ? author : reader;
  for (uint32_t next = 0;;) {
    const auto found = by_replaced_.find(mentioned);
    if (found == by_replaced_.end()) return mentioned;
    // In the replacement's own text the name keeps its meaning, so that it can wrap what it replaces.
    const auto rule = std::ranges::find_if(
        found->second, [&](uint32_t number) { return number >= next && rules_[number].second != owner; });
    if (rule == found->second.end()) return mentioned;
    if (applied) unite(*applied, {*rule});
    mentioned = rules_[*rule].second;
    next = *rule + 1;
  }
}

// Functions may call each other in circles. So it first finds all that is newly reached, with the rules that apply in
// each one's own text, and then passes those back to whatever leads there until nothing changes.
const Replacements::RuleSet& Replacements::reached_from(const Symbol& root) {
  if (!reached_.try_emplace(&root).second) return reached_.at(&root);
  std::unordered_map<const Symbol*, std::vector<const Symbol*>> users;
  std::vector<const Symbol*> found{&root};
  for (size_t next = 0; next < found.size(); ++next) {
    const Symbol* user = found[next];
    const auto reach = [&](const Symbol* symbol) {
      if (!symbol) return;
      users[symbol].push_back(user);
      if (reached_.try_emplace(symbol).second) found.push_back(symbol);
    };
    for (const Symbol* author = user; author; author = author->base) {
      for (Symbol* mentioned : author->mentions) reach(apply(mentioned, author, user, &reached_.at(user)));
    }
    reach(user->applies.target);
    for (const Symbol* argument : user->applies.fixed) reach(argument);
  }

  std::vector<const Symbol*> changed;
  changed.reserve(users.size());
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): any order leads to the same fixed point.
  for (const auto& [symbol, its_users] : users) changed.push_back(symbol);
  while (!changed.empty()) {
    const Symbol* symbol = changed.back();
    changed.pop_back();
    for (const Symbol* user : users[symbol]) {
      if (unite(reached_.at(user), reached_.at(symbol))) changed.push_back(user);
    }
  }
  return reached_.at(&root);
}

Replacements::Rules Replacements::changing(const Symbol& symbol, const FixedArguments& arguments) {
  RuleSet numbers = reached_from(symbol);
  for (const Symbol* argument : arguments) unite(numbers, reached_from(*argument));
  Rules rules;
  rules.reserve(numbers.size());
  for (const uint32_t number : numbers) rules.push_back(rules_[number]);
  return rules;
}

}  // namespace ruse::check
