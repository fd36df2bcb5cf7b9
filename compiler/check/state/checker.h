// What is known of the whole program while it is checked.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/check/calls/replacements.h"
#include "compiler/check/editor/indexer.h"
#include "compiler/check/state/reporter.h"
#include "compiler/check/state/storage.h"
#include "compiler/check/state/symbols.h"
#include "compiler/check/types/types.h"

namespace ruse::check {

// All instances of a symbol whose first fixed arguments are these: what `since`, `ready` and `is` name.
using Family = std::pair<Symbol*, FixedArguments>;

// How much code the instances of generic declarations may come to, in bytes of source.
inline constexpr int64_t instance_allowance = 4 << 20;
inline constexpr int64_t instance_bytes_per_source_byte = 32;

// The same for text that is read again: a base's in its variants, a table's where it is used, and a copy's.
inline constexpr int64_t rereading_allowance = 16 << 20;
inline constexpr int64_t rereading_bytes_per_source_byte = 256;

struct ReadinessTest {
  Ready* ready;
  Family family;
  Replacements* replacements;
};

// An option that `odds` may ask about.
struct Offer {
  const Option* option;
  const Instance* instance;
  size_t written_arguments;
};

struct Checker {
  Checker(const syntax::Sources& files, syntax::Diagnostics& diagnostics, Index* index)
      : sources(files), report(files, diagnostics), indexer(index, report) {}

  const syntax::Sources& sources;
  bool is_partial = false;  // see Options::skips_import
  std::shared_ptr<Storage> storage = std::make_shared<Storage>();
  Types types{*storage};
  Reporter report;
  Indexer indexer;
  Program program;
  std::unordered_map<std::string_view, int64_t> string_numbers{{"", 0}};

  std::deque<Module> all_modules;  // the main file's is first
  std::vector<Module*> modules;    // each after those that it imports
  std::deque<Symbol> symbols;
  std::unordered_map<std::string_view, std::vector<Symbol*>> symbols_by_name;
  std::unordered_map<const Key*, Symbol*> key_symbols;

  std::vector<const Type*> header_containers;  // the types of containers that declarations name, and not only code

  std::deque<Instance> instances;
  std::map<Family, std::vector<Instance*>> families;
  std::deque<Instance*> unchecked;
  std::deque<Instance*> unchecked_test_functions;  // they come last, since they ask about all the rest
  std::vector<Instance*> skipped_instances;        // those of modules that are skipped
  bool depends_on_whole = false;                   // see Reuse::needs_whole
  int64_t instance_budget = instance_allowance;    // in bytes of source; negative once it is overdrawn
  int64_t rereading_budget = rereading_allowance;
  std::vector<const Symbol*> open_tables;  // whose lines are being checked
  std::deque<Replacements> replacements;
  std::map<std::pair<const Instance*, Replacements::Rules>, Instance*> copies;
  std::map<std::pair<const Symbol*, std::string>, Symbol*> applications;  // by target and full name
  std::set<std::pair<uint32_t, uint32_t>> used_by_variants;  // the file and offset of each such variable's name
  std::vector<std::function<void()>> late_checks;            // of what needs every instance to be known

  std::deque<EffectSummary> default_effects;
  std::vector<RestrictedCall> restricted_calls;

  std::map<std::pair<std::string, Family>, Timer*> timers;  // by full name
  std::vector<ReadinessTest> readiness_tests;
  std::unordered_map<const Symbol*, std::vector<Offer>> step_offers;
  std::unordered_map<std::string_view, std::vector<const Option*>> target_offers;
  std::unordered_map<const Layer*, std::unordered_map<std::string_view, const State*>> states;

  Module& main_module() { return all_modules.front(); }
};

}  // namespace ruse::check
