// From source files to a checked program. `check_program` goes through these phases:
//
//   1. load and parse the modules, and make a Symbol for each declaration             names/
//   2. resolve each declaration's header: its types, parameters and constant values   declarations/, types/
//   3. check each body, and build its part of the model                               statements/, expressions/, calls/
//   4. check what needs all of the code: effects, recursion and `renamed` lines       effects/
//
// A declaration with a `ref`, `fn` or `action` parameter is generic. Each set of such arguments makes an *instance* of
// it, whose body is checked by itself, as with a C++ template. A variant, an option table or a `replace` also has text
// checked a second time, which is called *rereading*. Both have a budget, since they could otherwise grow without end.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compiler/model/model.h"
#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/source.h"

namespace ruse::check {

struct Index;
struct Outline;
struct Reuse;

struct Import {
  std::string module;  // "enemies.common"
  syntax::Span span;   // of that name, in the file that imports it
};

struct ModuleFile {
  uint32_t file = 0;  // among the sources
  std::string path;   // "enemies.common", however it was imported. No two files have the same
};

// Finds a module's file and adds it to the sources. It gives the same whenever it is the same file, the main file
// included. If it cannot, it reports why at the import's span, and gives nothing.
using ModuleLoader = std::function<std::optional<ModuleFile>(const Import&)>;

// The names of the agents in a test's scene, whose path is from the test's own file. If it cannot be read, it reports
// why at the path's span, and gives nothing.
using SceneLoader = std::function<std::optional<std::vector<std::string>>(const std::string& path, syntax::Span span)>;

// Adds a spreadsheet to the sources, and gives its number there. Its path is from the importing file. If it cannot, it
// reports why, and gives nothing.
using SpreadsheetLoader = std::function<std::optional<uint32_t>(const std::string& path, syntax::Span span)>;

struct Options {
  bool warnings = true;    // of the main file alone
  Index* index = nullptr;  // filled in for an editor, errors or not: see index.h
  // Each behaviour also gets the instances that take its fixed parameters' defaults, though nothing may run them.
  bool default_instances = false;
  // The sources in a recording of version 1 may have two senses of one name, and must still compile.
  bool one_vocabulary = true;
  Outline* outline = nullptr;  // filled in, errors or not: see outline.h
  Reuse* reuse = nullptr;      // see reuse.h
  // For checking a part of a program that is known to be right as a whole. It is asked with the importing module's path
  // and the import as it is written. A spreadsheet's rows for agents that are not there are then left out too.
  std::function<bool(const std::string& importer, const std::string& import)> skips_import;
  // Calls its second argument with each number below its first, perhaps on several threads.
  std::function<void(size_t, const std::function<void(size_t)>&)> for_each;
  SceneLoader load_scene;
  SpreadsheetLoader load_spreadsheet;
};

// Parses and checks the main file and all that it imports. It gives a program unless it has reported an error. The
// program does not refer to the sources' text, only to places in it.
std::optional<model::Program> check_program(const syntax::Sources& sources, const ModuleFile& main_file,
                                            const ModuleLoader& load, syntax::Diagnostics& diagnostics,
                                            const Options& options = {});

}  // namespace ruse::check
