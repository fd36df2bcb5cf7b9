// Finds and reads the files of one compilation.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/driver/compile.h"

namespace ruse::driver {

// `import enemies.common` is the first `enemies/common.ruse` found in: the main file's folder; the importing file's;
// the folder that holds an `enemies` folder around the importing file; the import folders; and the built-in library.
class Modules {
 public:
  Modules(Compilation& compilation, const Options& options) : compilation_(compilation), options_(options) {}

  std::optional<uint32_t> load_main(const std::string& path);
  std::optional<uint32_t> load(const check::Import& import);

 private:
  std::vector<std::string> candidates(const std::string& file, uint32_t importer) const;
  bool exists(const std::string& path) const;
  std::optional<uint32_t> read(const std::string& path);
  void report_missing(const check::Import& import, const std::string& file);

  Compilation& compilation_;
  const Options& options_;
  std::map<std::string, std::optional<uint32_t>> files_;  // by canonical path
  std::map<std::string, uint32_t> built_in_;
};

}  // namespace ruse::driver
