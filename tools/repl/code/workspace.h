// The code behind a prompt: the files that were loaded and what was typed, as one program.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/check/index.h"
#include "compiler/driver/focus.h"
#include "compiler/driver/program.h"
#include "tools/repl/code/declarations.h"
#include "tools/repl/code/line.h"
#include "tools/simulation/problem.h"

namespace ruse::tools {

// What the program would be with some change. It counts once it is accepted.
struct Draft {
  Declarations declarations;
  std::set<std::string> modules_importing_prompt;  // edited ones, whose new code uses names of the prompt's own
  bool declares = false;
  std::vector<std::string> remarks;  // on what has taken the place of what
  std::unique_ptr<syntax::Tree> tree;
  std::unique_ptr<Line> line;               // if there are statements, which are the last test
  uint32_t typed_tests = 0;                 // these are the first
  std::string path;                         // where the prompt's own file is taken to lie
  Assembly assembly;                        // the prompt's own file
  std::map<std::string, Assembly> modules;  // the edited ones, by path
  // A large program is checked whole only when it must be. Otherwise it has just the modules that these words need.
  std::set<std::string> words;
  driver::Focus focus;
  bool is_whole = true;
  check::Index index;
  driver::Compilation compilation;
  driver::Program program;  // on the VM, since LLVM would take seconds over each line
};

// A draft that fails shows its diagnostics and throws a Failure.
class Workspace {
 public:
  Workspace(driver::Options options, driver::Engine engine);

  Draft with_input(const std::string& text, const PromptVariables& variables);
  // Reads these files, and the imports, afresh.
  Draft with_files(const std::vector<std::string>& paths);
  // Reads the loaded files afresh, and undoes the edits of modules.
  Draft with_files_again();
  // The accepted declarations, with each module that the words in this text need; or without a text, with all.
  Draft with_modules_for(const std::optional<std::string>& text);
  void accept(const Draft& draft);
  // From now on, each draft has the modules that these words need.
  void keep_modules_for(const std::set<std::string>& words) { words_.insert(words.begin(), words.end()); }

  // The draft, or the accepted declarations alone, on the chosen engine. The latter is kept until they change.
  driver::Program on_engine(const Draft& draft) const;
  driver::Program declarations_on_engine();
  bool is_loaded(const std::string& path) const { return declarations_.is_loaded(path); }

  void show(const Problem& problem, const Draft& draft);
  // The file and the line that a position in the draft's program came from.
  std::pair<std::string, uint32_t> line_of(std::string_view path, syntax::Position position, const Draft& draft);
  std::vector<std::string> loaded_paths() const { return declarations_.loaded_paths(); }
  std::string typed_declarations() const;
  // What a line may mention.
  const std::set<std::string>& names() const { return names_; }

 private:
  using Imports = std::map<std::string, std::string>;

  // A name that the last input declares, and the imported module that declares it too.
  struct Namesake {
    std::string name;
    std::string module_path;
    std::shared_ptr<const syntax::Tree> module;
  };

  // redeclaring.cpp
  void note_imported_names(const Draft& draft);
  std::vector<Namesake> namesakes_in(Draft& draft);
  bool check_in_modules(Draft& draft);

  Draft with_files(const std::vector<std::string>& paths, Declarations declarations);
  bool check_input(Draft& draft) const;
  uint32_t source_for(const std::string& path, std::string_view contents);
  driver::Options options_for(const Draft& draft, const Imports& imports) const;
  void write_files(Draft& draft, bool shows_calls) const;
  // These two say whether it has no errors. A part may have some that the whole has not.
  bool check_whole(Draft& draft, const Imports& imports, bool shows_calls) const;
  bool check_part(Draft& draft, bool shows_calls) const;
  void finish(Draft& draft);
  void require_no_errors(const syntax::Diagnostics& diagnostics) const;
  syntax::Span origin_of(syntax::Span span, const Draft& draft);

  driver::Options options_;
  driver::Engine engine_;
  syntax::Sources sources_;  // every input, and every version of each file
  uint32_t inputs_ = 0;
  Declarations declarations_;
  std::set<std::string> modules_importing_prompt_;
  std::multimap<std::string, uint32_t> imported_names_;  // each with its module, among `sources_`
  Imports imports_;  // as they were read, so that saving one changes nothing until it is reloaded
  std::set<std::string> names_;
  // Of all input so far, since the world or its past may still hold what an earlier line has named.
  std::set<std::string> words_;
  driver::Focus focus_;
  uint32_t file_count_ = 0;
  driver::Program on_engine_;
};

}  // namespace ruse::tools
