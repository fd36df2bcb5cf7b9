#include "tools/odds/odds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "tools/common/text.h"
#include "tools/odds/trial.h"

namespace ruse::tools {
namespace {

constexpr uint32_t most_ways = 2000;

double error_of(double mean, double mean_square, uint32_t samples) {
  constexpr double deviations_for_95_percent = 1.96;
  return samples == 0 ? 0 : deviations_for_95_percent * std::sqrt(std::max(mean_square - mean * mean, 0.0) / samples);
}

// Gives each run to a fresh tally, with its chance: all of them if they are few enough, and else a sample.
template <class Tally>
std::pair<Tally, Method> explore(Trial& trial, const Question& question, bool follows) {
  Method method{.ways = 0};
  {
    Tally tally;
    LoadedDice dice;
    while (method.ways < most_ways) {
      const Trial::Result result = trial.run(follows, &dice, 1);
      method.draw = result.wild_draw.value_or(result.first_draw);
      if (result.wild_draw) break;
      tally.add(result, dice.chance());
      ++method.ways;
      if (!dice.advance()) return {std::move(tally), method};
    }
  }
  Tally tally;
  method.samples = question.samples;
  for (uint64_t seed = 1; seed <= method.samples; ++seed)
    tally.add(trial.run(follows, nullptr, seed), 1.0 / method.samples);
  return {std::move(tally), method};
}

struct OptionTally {
  void add(const Trial::Result& result, double chance) {
    if (!result.choice) {
      odds.no_choice += chance;
      odds.why_no_choice = result.sequence.ending;
      return;
    }
    if (odds.place.line == 0) {
      odds.place = result.choice->place;
      odds.tests = result.choice->notes;
    }
    odds.delay = std::max(odds.delay, result.delay);
    for (const Decision::Option& offered : result.choice->options) {
      // A loop's line that offered nothing is listed only where there is nothing else to say.
      if (offered.is_unoffered_loop && !result.choice->options.front().is_unoffered_loop) continue;
      const auto [entry, is_new] = numbers.try_emplace({offered.text, offered.is_otherwise}, odds.options.size());
      if (is_new) {
        odds.options.push_back({.step = offered.text, .remark = offered.remark});
        squares.push_back(0);
      }
      Odds::Option& option = odds.options[entry->second];
      option.weight += offered.weight * chance;
      option.probability += offered.chance * chance;
      squares[entry->second] += offered.chance * offered.chance * chance;
      if (option.remark != offered.remark) option.remark.clear();
    }
  }

  Odds odds;
  std::map<std::pair<std::string, bool>, size_t> numbers;
  std::vector<double> squares;
};

struct SequenceTally {
  void add(const Trial::Result& result, double chance) {
    if (!result.choice) return;
    for (const Decision::Option& option : result.choice->options) {
      if (!option.is_taken) continue;
      sequences[option.text].try_emplace(result.sequence.text(), result.sequence).first->second.probability += chance;
    }
  }

  std::map<std::string, std::map<std::string, Sequence>> sequences;
};

// `otherwise` may name a step that is an option too, and at any one time only one of the two has a chance.
void merge_namesakes(std::vector<Odds::Option>& options) {
  std::vector<Odds::Option> merged;
  std::map<std::string, size_t> numbers;
  for (Odds::Option& option : options) {
    const auto [entry, is_new] = numbers.try_emplace(option.step, merged.size());
    if (is_new) {
      merged.push_back(std::move(option));
      continue;
    }
    Odds::Option& first = merged[entry->second];
    first.remark = first.probability == 0 ? option.remark : "";
    first.weight += option.weight;
    first.probability += option.probability;
    first.error += option.error;
  }
  options = std::move(merged);
}

}  // namespace

std::string Sequence::text() const {
  std::vector<std::string> parts;
  for (size_t first = 0, last = 0; first < actions.size(); first = last) {
    while (last < actions.size() && actions[last] == actions[first]) ++last;
    parts.push_back(last - first > 1 ? fmt::format("{} ×{}", actions[first], last - first) : actions[first]);
  }
  const std::string whole = parts.empty() ? "no extern action" : joined(parts, " > ");
  return ending.empty() ? whole : fmt::format("{} ({})", whole, ending);
}

const Odds::Option* Odds::find(const std::string& step) const {
  const auto found =
      std::find_if(options.begin(), options.end(), [&](const Option& each) { return each.step == step; });
  return found == options.end() ? nullptr : &*found;
}

double Odds::chance_of(const std::string& step) const {
  const Option* option = find(step);
  return option != nullptr ? option->probability : 0;
}

Odds measure(const Question& question) {
  Trial trial(question);
  auto [tally, method] = explore<OptionTally>(trial, question, false);
  Odds odds = std::move(tally.odds);
  odds.method = method;
  for (size_t number = 0; number < odds.options.size(); ++number) {
    Odds::Option& option = odds.options[number];
    option.error = error_of(option.probability, tally.squares[number], method.samples);
  }
  merge_namesakes(odds.options);
  if (!question.follows || odds.options.empty()) return odds;

  auto [followed, following] = explore<SequenceTally>(trial, question, true);
  odds.following = following;
  for (Odds::Option& option : odds.options) {
    for (auto& [text, sequence] : followed.sequences[option.step]) {
      sequence.error = error_of(sequence.probability, sequence.probability, following.samples);
      option.sequences.push_back(std::move(sequence));
    }
    std::sort(option.sequences.begin(), option.sequences.end(), [](const Sequence& a, const Sequence& b) {
      return std::tie(b.probability, a.actions, a.ending) < std::tie(a.probability, b.actions, b.ending);
    });
  }
  return odds;
}

}  // namespace ruse::tools
