// What a body can do, and under which conditions, in the words of its source.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/check/index.h"
#include "compiler/model/model.h"
#include "compiler/syntax/source.h"

namespace ruse::tools {

// A statement that leads somewhere: a step, a `spawn`, a `choose`, a `weight` or `limit` line, a plan, a subtree or
// `stop`.
struct Lead {
  const model::Statement* statement;
  std::string condition;  // "if distance > 6", "else if enraged"; empty if it is always reached
};

class Outliner {
 public:
  explicit Outliner(const syntax::Sources& sources) : sources_(sources) {}
  // The model has a table's lines but not its name, so that is taken from the index.
  Outliner(const syntax::Sources& sources, const check::Index& index);

  // On one line.
  std::string quote(syntax::Span span) const;
  // A step with its limits.
  std::string step(const model::Step& step) const;
  // What sets a clause off, without its target: "when target == none".
  std::string trigger(const model::Clause& clause) const;

  // In source order. It does not look into a `choose`.
  std::vector<Lead> leads(const model::Block& block) const;
  // "50  if distance > 6", for each line that weighs the option.
  std::vector<std::string> weights(const model::Choose& choose, const model::Option& option) const;

 private:
  void collect(const model::Block& block, const std::string& condition, std::vector<Lead>& leads) const;
  std::string test(const model::Condition& condition) const;
  // How a statement runs the blocks in it: "race", "for need in Need", "from Basics(2)". It is empty for most.
  std::string manner(const model::Statement& statement) const;
  std::string table_use(const model::Statement& statement, const model::Block& lines) const;

  const syntax::Sources& sources_;
  std::map<std::pair<uint32_t, uint32_t>, const check::Definition*> tables_;  // by file and end
};

}  // namespace ruse::tools
