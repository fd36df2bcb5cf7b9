// What the searches for warnings share: ways through a declaration's code, and what behaviours can do.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/model/walk.h"
#include "compiler/warnings/names.h"
#include "compiler/warnings/warnings.h"

namespace ruse::warnings {

using namespace model;

template <class T>
using Visitor = std::function<void(const T&)>;

// Every statement, at any depth, also in steps and in cleanup.
void for_each_statement(const Block& block, const Visitor<Statement>& visit);
// The steps that the statement itself names.
void for_each_step(const Statement& statement, const Visitor<Step>& visit);
// The statement's own expressions, and all their parts.
void for_each_expression(const Statement& statement, const Visitor<Expression>& visit);
void for_each_part(const Expression* expression, const Visitor<Expression>& visit);

void for_each_layer(const Layer* layer, const Visitor<Layer>& visit);
// The outermost blocks.
void for_each_body(const Members& members, const Visitor<Block>& visit);
void for_each_body(const Behaviour& behaviour, const Visitor<Block>& visit);

// The variable or the key that an expression reads, or is a part of; otherwise null.
const void* root_of(const Expression& expression);
// The same, of the container that the expression adds to or removes from.
const void* changed_by(const Expression& expression);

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
bool leads_to(const Layer& layer, Target::Kind kind);
void for_each_target(const Target& target, const Visitor<Target>& visit);

void find_dead_branches(Survey& survey, const Block& body);
void find_dead_branches(Survey& survey, const Behaviour& behaviour);
void examine_layer(Survey& survey, const Layer& layer);
void examine_choose(Survey& survey, const Choose& choose);
void examine_loop(Survey& survey, const Statement& statement, const While& loop);

}  // namespace ruse::warnings
