// The whole compiler in one call: from a file's name to a checked program, IR and bytecode.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/lower/lower.h"
#include "compiler/model/model.h"
#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/source.h"

namespace ruse::check {
struct Index;
struct Outline;
}  // namespace ruse::check

namespace ruse::driver {

enum class Stage : uint8_t { check, lower, bytecode };

// Gives the bytes of a file that is held in memory, as by an editor, or else nothing.
using Overlay = std::function<std::optional<std::string>(const std::string& path)>;

struct Options {
  std::vector<std::string> import_folders;
  Overlay overlay;  // is asked before the disk
  bool reads_disk = true;
  // If given, these are all the files that there are, as when a recording's sources are compiled again.
  const syntax::Sources* stored = nullptr;

  Stage last_stage = Stage::bytecode;
  bool warnings = true;
  check::Index* index = nullptr;
  // See check::Options for these three.
  bool default_instances = false;
  check::Outline* outline = nullptr;
  std::function<bool(const std::string& importer, const std::string& import)> skips_import;
  lower::Options lowering;
  bool optimise = true;
  bool keeps_ir = true;       // as native code needs; else the module has only its tables, and far less memory is used
  bool keeps_program = true;  // else the result may lack the checked program

  // About how many agent types are compiled together, not counting variants that differ only in their values.
  uint32_t group_size = 40;
  std::string cache_folder;  // keeps a large program's unchanged parts; none if it is empty
};

// Each result is there if its stage was reached and found no error.
struct Compilation {
  syntax::Sources sources;  // the main file is number 0; the project's file is among them
  syntax::Diagnostics diagnostics{syntax::Diagnostics::default_limit};
  std::vector<std::string> files_read;    // all but those of the built-in library
  std::vector<std::string> files_missed;  // where an import or a project's file was looked for in vain

  std::optional<model::Program> program;
  std::optional<ir::Module> module;
  std::vector<uint8_t> image;
  struct {
    uint32_t count = 0;  // 0 if it was built whole
    uint32_t from_cache = 0;
    uint32_t modules_left_out = 0;  // whose code was not checked again
  } groups;
  std::string cache_folder;  // as in the options, for native code

  bool succeeded() const { return !diagnostics.has_errors(); }
};

// It uses the nearest project above the file: see project.h.
Compilation compile(const std::string& path, const Options& options = {});

// The stages after checking, for a compilation that has its `program`. It may be called again with other options.
void generate(Compilation& compilation, const Options& options);

// The source that the tables call this. A source that was stored under a longer path is found too.
std::optional<uint32_t> find_file(const syntax::Sources& sources, std::string_view name);

// The word that starts at a position of the tables, if the file is among the sources.
std::optional<syntax::Span> span_at(const syntax::Sources& sources, std::string_view file, syntax::Position position);

}  // namespace ruse::driver
