// Compiles, after each edit, only the part of a large program that some agent types need.
//
// One check of the whole gives an outline of its modules. After that, an edit has only these checked: the edited
// modules, those that use them, and what all of those use. The outline holds for as long as no edit changes what can
// matter to a module without its using it. Any other edit, and any error, has the whole checked again, so the
// diagnostics are always those of the whole.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/check/outline.h"
#include "compiler/driver/compile.h"

namespace ruse::driver {

class Focus {
 public:
  // `names` has the agent types that are to run, and any other names that the run may look up. If it has no agent type,
  // those of the last module that has any are taken. A program of few modules is compiled whole.
  //
  // `saved` has the files that have changed since the last call. The result lists all files that the whole has read, if
  // that was checked.
  Compilation compile(const std::string& path, const Options& options, const std::set<std::string>& names,
                      const std::vector<std::string>& saved);

  // For a prompt, whose main file changes with every line: `outline` is from its own check of the whole.
  void start_prompt(const std::string& path, check::Outline outline);
  // Checks the main file with the modules that declare any of the `words`. The main file must have the same imports,
  // spreadsheets and `renamed` lines as before. Nothing if the whole must be checked, as after any error.
  std::optional<Compilation> check_for_prompt(const Options& options, const std::set<std::string>& words,
                                              const std::vector<std::string>& edited_files);

  // For tests: how many modules the last call has checked, in all of its passes.
  [[nodiscard]] size_t modules_checked() const { return modules_checked_; }

 private:
  using ModuleSet = std::set<std::string>;

  Compilation compile_after_whole_check();
  std::optional<Compilation> compile_after_edits(const std::vector<std::string>& saved);
  Compilation compile_part(const ModuleSet& modules, Stage last_stage, check::Outline& outline);

  [[nodiscard]] ModuleSet needed_to_run() const;
  // Whether the whole has enough modules besides these.
  [[nodiscard]] bool is_worth_leaving_out(const ModuleSet& needed) const;
  [[nodiscard]] ModuleSet affected_by(const ModuleSet& edited) const;
  [[nodiscard]] ModuleSet with_all_that_they_need(ModuleSet modules) const;

  std::string path_;
  Options options_;
  std::set<std::string> names_;
  bool is_for_prompt_ = false;
  std::optional<check::Outline> outline_;  // of the whole, while that has no errors
  size_t modules_checked_ = 0;
};

}  // namespace ruse::driver
