// Checking a program's code module by module, so that a build can leave out what an earlier one has checked.
//
// The declarations of all modules are always checked, since names can clash between any two. After that, a module's
// code depends only on the modules that it imports, and on a few facts that a Survey lists. The exceptions are rare,
// and are reported in `Reuse::needs_whole`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace ruse::check {

// What is known of a program before any of its code is checked. Modules go by their places in `modules`.
struct Survey {
  struct Module {
    uint32_t file;
    std::vector<uint32_t> imports;
    // What the rest of the program decides about its declarations: their short names and their numbers.
    std::string context;
  };
  struct Agent {
    std::string full_name;
    uint32_t family;                // the first agent type with the same code
    std::vector<uint32_t> modules;  // its own, and those of the keys that spreadsheets give it
    std::string cells;              // what spreadsheets give it
  };

  std::vector<Module> modules;  // each after those that it imports, so the main file's is last
  std::vector<Agent> agents;    // as in the program
  // What all code depends on: how many events there are, and the modules that decide where shared keys lie.
  uint32_t event_count = 0;
  std::vector<uint32_t> team_modules;
};

struct Reuse {
  // Gives, by module, whether its code and its agent types may be left unchecked. One that other code turns out to name
  // is checked all the same. The program then has only the names of what was left out.
  std::function<std::vector<bool>(const Survey&)> find_unchanged;

  // The rest is filled in by the check.
  uint32_t modules_left_out = 0;
  // Some code depends on modules that it does not import. The result is then right only if none was left out, and says
  // nothing of any later program.
  bool needs_whole = false;
  std::vector<std::vector<uint32_t>> strings;  // by module: the places in Program::strings of those that it has
};

}  // namespace ruse::check
