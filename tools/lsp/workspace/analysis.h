// What the compiler knows of one file and its imports.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compiler/check/index.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/project.h"
#include "compiler/syntax/ast.h"
#include "tools/lsp/workspace/text.h"

namespace ruse::lsp {

inline constexpr uint32_t main_file = 0;

class Analysis {
 public:
  // Checks the file at `path`, which is absolute. `uri` is that of the document that holds its text, if one does.
  Analysis(const std::string& path, driver::Options options, std::string uri = {});

  const std::string& uri() const { return uri_; }
  const check::Index& index() const { return index_; }
  const syntax::Sources& sources() const { return compilation_.sources; }
  const syntax::Diagnostics& diagnostics() const { return compilation_.diagnostics; }
  // The nearest one above the main file.
  const std::optional<driver::Project>& project() const { return project_; }
  // Every file that was read or looked for.
  std::vector<std::string> inputs() const;
  // The tree of the main file.
  const syntax::Tree& tree();

  // Some limits, such as an agent's size, are found only by lowering. That waits for a pause in the typing.
  bool can_lower() const { return compilation_.program.has_value(); }
  void lower();
  void skip_lowering() { compilation_.program.reset(); }

  // Absolute. For a module of the standard library, it is that of the copy.
  const std::string& path(uint32_t file) const { return paths_[file].shown; }
  // "boss.ruse:12"
  std::string brief_place(syntax::Span span) const;
  // One name for the file, however it was reached.
  const std::string& identity(uint32_t file) const { return paths_[file].canonical; }

  uint32_t offset(Position position) const;  // in the main file
  Position position(uint32_t file, uint32_t offset) const;
  Range range(syntax::Span span) const { return {position(span.file, span.begin), position(span.file, span.end)}; }

  // These give null for check::no_entry.
  const check::Definition* definition(uint32_t number) const;
  const check::IndexedType* type(uint32_t number) const;
  uint32_t number_of(const check::Definition& own) const {
    return static_cast<uint32_t>(&own - index_.definitions.data());
  }

 private:
  struct Paths {
    std::string shown;
    std::string canonical;
  };

  std::string uri_;
  check::Index index_;
  driver::Compilation compilation_;
  std::optional<driver::Project> project_;
  std::vector<Paths> paths_;
};

}  // namespace ruse::lsp
