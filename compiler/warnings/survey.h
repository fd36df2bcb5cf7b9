// What the searches for warnings share: where they report, and whether a step can wait or fail.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/warnings/names.h"
#include "compiler/warnings/traversal.h"
#include "compiler/warnings/warnings.h"

namespace ruse::warnings {

class Survey {
 public:
  Survey(const Subject& of, Warnings& found) : subject(of), warnings_(found) {}

  syntax::Diagnostic& warn(Span span, std::string_view name, std::string message);

  bool can_fail(const Step& step) { return abilities(step, 0).fails; }
  bool can_wait(const Step& step) { return abilities(step, 0).waits; }

  const Subject& subject;

 private:
  struct Abilities {
    bool fails = false;
    bool waits = false;
  };

  Abilities abilities(const Step& step, size_t depth);
  Abilities abilities(const Behaviour& behaviour, size_t depth);
  Abilities abilities(const Block& block, size_t depth);

  Warnings& warnings_;
  std::unordered_map<const void*, Abilities> known_;  // of behaviours and step blocks
};

bool is_wait(const Statement& statement);

void find_dead_branches(Survey& survey, const Block& body);
void find_dead_branches(Survey& survey, const Behaviour& behaviour);
void find_unhandled_events(Survey& survey);
void examine_layer(Survey& survey, const Layer& layer);
void examine_choose(Survey& survey, const Choose& choose);
void examine_loop(Survey& survey, const Statement& statement, const While& loop);

}  // namespace ruse::warnings
