// A temporary folder in which a compiler or a linker runs, and the library that it makes. What fails throws a Failure.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/native/native.h"

namespace ruse::native {

// How a program has ended, and all that it has printed.
struct Run {
  bool succeeded = false;
  std::string output;
};

// A private folder, which goes when this does. Threads may use it at once, with different names.
class WorkFolder {
 public:
  WorkFolder();
  ~WorkFolder();
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;

  [[nodiscard]] std::string path_of(std::string_view name) const;
  // Gives the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  // Empty if there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;

  // The first word is looked for on the PATH, and no shell reads any. What is printed passes through the file `log`.
  // Gives nothing if there is no such program.
  [[nodiscard]] std::optional<Run> run(const std::vector<std::string>& words, std::string_view log) const;

 private:
  std::string path_;
};

// Gives the vm::NativeProgram that a shared library in the folder exports.
LoadedProgram load_library(const std::shared_ptr<const WorkFolder>& folder, std::string_view name,
                           const std::string& symbol);

}  // namespace ruse::native
