// How a program's modules depend on each other, so that an edit need not have all of them checked again.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace ruse::check {

struct Checker;

// Modules go by their paths, and the main file's is empty.
struct ModuleOutline {
  std::string file;                            // as it was opened
  std::map<std::string, std::string> imports;  // by how each is written
  std::vector<std::string> uses;               // those that its code names something of
  std::string first_importer;                  // in the order of checking
  std::vector<std::string> agents;
  // What else a command line or a scene can name: its events, externs, senses, constants and types.
  std::vector<std::string> names;
  // What else code that imports it can name: all that is not private, and the members of its enums.
  std::vector<std::string> exports;
  // It can change an agent that uses nothing of it, by a spreadsheet or a `renamed` line, or it adds to the state that
  // agents share.
  bool reaches_others = false;
  // All of it that can be at odds with a module that does not import it. Only its equality means anything.
  std::string surface;
};

struct Outline {
  std::map<std::string, ModuleOutline> modules;
  std::string last_with_agents;
};

Outline outline_of(const Checker& checker);

}  // namespace ruse::check
