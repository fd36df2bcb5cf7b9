// The statements of one input, as a test.
//
// They are written as a `test fn` whose parameters are the prompt's variables, and checked like any other. The checked
// function is then turned into a test that reads its parameters from, and writes its variables to, keys that no agent
// carries. The prompt answers for those keys.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "compiler/model/model.h"
#include "compiler/syntax/ast.h"
#include "tools/repl/code/assembly.h"
#include "tools/repl/code/variables.h"

namespace ruse::tools {

class Line {
 public:
  // What one of the keys stands for.
  struct Slot {
    std::string name;  // empty for the value of an expression, which is to be shown
    PromptVariable variable;
  };

  Line(const syntax::Tree& tree, const PromptVariables& variables);

  // Leaves out the variables whose types are not what they were, and gives the error for a line that needs them.
  std::string drop_stale_variables(const model::Program& program);

  bool has_calls() const;
  // A call may have no value to show, and only the checker knows.
  void write(const syntax::Sources& sources, Assembly& assembly, bool shows_calls) const;
  // Makes it the program's last test. The line must outlive the program.
  void add_test_to(model::Program& program);

  std::optional<Slot> slot_of(const std::string& key) const;

 private:
  bool is_declared_mutable(const model::Variable& variable) const;
  const model::Expression* add_slot(model::Program& program, const model::Variable& variable, const std::string& name,
                                    bool is_mutable);
  void load_parameters(model::Program& program, const model::Function& function);
  void store(const model::Variable& variable, const model::Expression* key);

  const syntax::Tree& tree_;
  PromptVariables used_;
  std::map<std::string, Slot> slots_;

  model::Test test_;
  std::deque<model::Key> keys_;
  std::deque<model::Expression> expressions_;
  std::deque<model::Statement> statements_;
};

}  // namespace ruse::tools
