// All that has been declared at a prompt or loaded into it. Of two declarations with one name, the later counts.
//
// Most belong to the prompt's own file. One that is typed in the place of an imported declaration belongs to that
// module instead, since only there does the module's own code use it. Such a module is said to be edited.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/syntax/ast.h"
#include "tools/repl/code/assembly.h"

namespace ruse::tools {

class Declarations {
 public:
  // Takes all but the tests. What an earlier version of a loaded file declared is gone.
  void add(const syntax::Tree& tree, const std::string& loaded_path = "");

  // The names in the last input that no earlier declaration of the prompt's own file had.
  std::set<std::string> new_names() const;
  // Whether a module gives its importers a declaration of the same name and kind as one in the last input.
  bool is_offered_by(const syntax::Tree& module, const std::string& name) const;
  // Puts that one of the last input in its place.
  void move_into(const syntax::Tree& module, const std::string& module_path, const std::string& name);
  std::set<std::string> edited_modules() const;
  void drop_edits_of_modules();

  // The text of an edited module, or of the prompt's own file for an empty path.
  void write(const syntax::Sources& sources, Assembly& assembly, const std::string& module_path,
             bool only_typed = false) const;
  std::vector<std::string> loaded_paths() const;
  bool is_loaded(const std::string& path) const;
  // Of what was typed, and still counts.
  std::set<std::string> typed_names() const;

 private:
  // A key is one by itself, so that it can be declared again without its block.
  struct Declaration {
    std::string name;
    syntax::DeclKind family{};  // values, types, behaviours, events and agents each have names of their own
    syntax::Span span;
    bool is_private = false;
    std::string opening;
    std::string closing;
    std::string module;  // empty for the prompt's own file

    bool can_replace(const Declaration& imported) const {
      return name == imported.name && family == imported.family && !is_private && !imported.is_private;
    }
    auto key() const { return std::tuple<std::string_view, syntax::DeclKind, std::string_view>(name, family, module); }
  };

  enum class Origin : uint8_t { typed, loaded, edited_module };

  struct Group {
    Origin origin{};
    std::string path;  // of the file or the module
    uint32_t age = 0;
    std::vector<Declaration> declarations;
  };

  static std::vector<Declaration> declarations_of(const syntax::Tree& tree);

  void drop_what_is_outdated_by(const syntax::Tree& tree, const Group& added);
  // Calls `visit(group, declaration)` for those whose place no later one has taken.
  template <class Visit>
  void for_each_that_counts(const Visit& visit) const;

  std::vector<Group> groups_;
  uint32_t additions_ = 0;
};

}  // namespace ruse::tools
