// All that has been declared at a prompt or loaded into it. Of two declarations with one name, the later counts.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/syntax/ast.h"
#include "tools/repl/code/assembly.h"

namespace ruse::tools {

class Declarations {
 public:
  // Takes all but the tests. What an earlier version of a loaded file declared is gone.
  void add(const syntax::Tree& tree, const std::string& loaded_path = "");

  void write(const syntax::Sources& sources, Assembly& assembly, bool only_typed = false) const;
  std::vector<std::string> loaded_paths() const;
  bool is_loaded(const std::string& path) const;
  std::vector<std::string> names() const;
  // Of what was typed, and still counts.
  std::set<std::string> typed_names() const;

 private:
  // A key is one by itself, so that it can be declared again without its block.
  struct Declaration {
    std::string name;
    syntax::Span span;
    const char* opening = "";
    const char* closing = "";
  };

  struct Group {
    std::string path;  // empty for what was typed
    uint32_t age = 0;
    std::vector<Declaration> declarations;
  };

  static std::vector<Declaration> declarations_of(const syntax::Tree& tree);

  // By name: the age of the group whose declaration counts.
  std::map<std::string_view, uint32_t> latest_ages() const;

  std::vector<Group> groups_;
  uint32_t additions_ = 0;
};

}  // namespace ruse::tools
