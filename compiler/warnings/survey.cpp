#include "compiler/warnings/survey.h"

#include <algorithm>

namespace ruse::warnings {
namespace {

// Beyond this, a behaviour is taken to be capable of anything.
constexpr size_t deepest_followed = 100;

bool is_jump(const Statement& statement, Jump kind) {
  const auto* jump = std::get_if<Jump>(&statement.node);
  return jump && *jump == kind;
}

// Whether some line gives an option that is always there to be drawn.
bool offers_sure_option(const Block& block) {
  return std::ranges::any_of(block, [](const Statement* line) {
    if (const auto* table = std::get_if<Scope>(&line->node)) return offers_sure_option(table->block);
    const auto* weigh = std::get_if<Weigh>(&line->node);
    if (!weigh || weigh->kind != Weigh::Kind::weight || !std::holds_alternative<Constant>(weigh->weight->node))
      return false;
    const Step* step = weigh->option->step;
    return !step || !step->behaviour || !step->behaviour->cooldown;
  });
}

// What a body does itself, and the steps that it runs.
struct Outline {
  struct Child {
    const Step* step;
    bool is_tried;
  };
  bool fails = false;
  bool waits = false;
  std::vector<Child> children;

  void add(const Block& block) {
    for (const Statement* statement : block) {
      const auto* choose = std::get_if<Choose>(&statement->node);
      const auto* run = std::get_if<Run>(&statement->node);
      const auto* push = std::get_if<Push>(&statement->node);
      fails = fails || is_jump(*statement, Jump::fail) || std::holds_alternative<Require>(statement->node) ||
              std::holds_alternative<RequestSpawn>(statement->node) ||
              (choose && !choose->otherwise && !offers_sure_option(choose->block));
      waits = waits || is_wait(*statement);
      for_each_step(*statement, [&](const Step& step) {
        children.push_back({&step, (run && run->tries) || (push && push->tries)});
      });
      for_each_block(*statement, [&](const Block& inner) { add(inner); });
    }
  }
};

bool leads_to(const Layer& layer, Target::Kind kind) {
  bool found = false;
  const auto search = [&](const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
      if (clause.kind != Clause::Kind::transition) continue;
      for_each_target(clause.target, [&](const Target& target) { found = found || target.kind == kind; });
    }
  };
  search(layer.overrides);
  for (const State* state : layer.states) search(state->members.clauses);
  return found;
}

bool says_fail(const Behaviour& behaviour) {
  bool found = behaviour.layer && leads_to(*behaviour.layer, Target::Kind::fail);
  for_each_body(behaviour, [&](const Block& body) {
    for_each_statement(body, [&](const Statement& statement) { found = found || is_jump(statement, Jump::fail); });
  });
  return found;
}

void examine_body(Survey& survey, const Block& body) {
  for_each_statement(body, [&](const Statement& statement) {
    if (const auto* choose = std::get_if<Choose>(&statement.node)) examine_choose(survey, *choose);
    if (const auto* loop = std::get_if<While>(&statement.node)) examine_loop(survey, statement, *loop);
  });
}

}  // namespace

bool is_wait(const Statement& statement) {
  const auto& node = statement.node;
  if (const auto* wait = std::get_if<WaitFor>(&node)) {
    const auto* constant = std::get_if<Constant>(&wait->duration->node);
    return !constant || constant->integer > 0;
  }
  return std::holds_alternative<WaitUntil>(node) || std::holds_alternative<WaitOn>(node) ||
         std::holds_alternative<Yield>(node) || std::holds_alternative<Every>(node) ||
         std::holds_alternative<RequestSpawn>(node);
}

syntax::Diagnostic& Survey::warn(Span span, std::string_view name, std::string message) {
  return warnings_.emplace_back(syntax::Diagnostic{
      .severity = syntax::Severity::warning, .span = span, .message = std::move(message), .name = std::string(name)});
}

Survey::Abilities Survey::abilities(const Step& step, size_t depth) {
  if (depth > deepest_followed) return {true, true};
  const void* code = step.behaviour ? static_cast<const void*>(step.behaviour) : &step;
  auto known = known_.find(code);
  if (known == known_.end()) {
    known_[code] = {true, true};  // in case it starts itself
    const Abilities found = step.behaviour ? abilities(*step.behaviour, depth) : abilities(step.block, depth);
    known = known_.insert_or_assign(code, found).first;
  }
  Abilities result = known->second;
  const bool has_default_lifetime = step.behaviour && step.behaviour->within && !step.limits.duration;
  result.fails =
      result.fails || step.limits.keep_while || (result.waits && (step.limits.within || has_default_lifetime));
  return result;
}

Survey::Abilities Survey::abilities(const Behaviour& behaviour, size_t depth) {
  if (behaviour.kind == Behaviour::Kind::extern_action) return {true, true};
  Abilities result = behaviour.kind == Behaviour::Kind::action ? abilities(behaviour.body, depth)
                                                               : Abilities{says_fail(behaviour), true};
  for (const Variable* parameter : behaviour.parameters)
    result.fails = result.fails || parameter->type->kind == TypeKind::entity;
  return result;
}

Survey::Abilities Survey::abilities(const Block& block, size_t depth) {
  Outline outline;
  outline.add(block);
  Abilities result{outline.fails, outline.waits};
  for (const auto& [step, is_tried] : outline.children) {
    const Abilities child = abilities(*step, depth + 1);
    result = {result.fails || (child.fails && !is_tried), result.waits || child.waits};
  }
  return result;
}

void find_warnings(const Subject& subject, Warnings& warnings) {
  Survey survey(subject, warnings);
  size_t judged = warnings.size();
  // What it has from a base or a table is judged in their own text. Here a variant may well mean to shadow a clause,
  // and a table's arguments may well settle a test.
  const auto keep_own = [&](const void* code) {
    const auto text = subject.texts.find(code);
    const auto is_foreign = [&](const syntax::Diagnostic& warning) {
      return text != subject.texts.end() && !is_within(warning.span, text->second);
    };
    warnings.erase(std::remove_if(warnings.begin() + static_cast<ptrdiff_t>(judged), warnings.end(), is_foreign),
                   warnings.end());
    judged = warnings.size();
  };
  for (const auto* bodies : {&subject.bodies, &subject.tests}) {
    for (const Block* body : *bodies) {
      examine_body(survey, *body);
      find_dead_branches(survey, *body);
      keep_own(body);
    }
  }
  find_unhandled_events(survey);
  judged = warnings.size();
  for (const Behaviour* behaviour : subject.behaviours) {
    for_each_body(*behaviour, [&](const Block& body) { examine_body(survey, body); });
    for_each_layer(behaviour->layer, [&](const Layer& layer) { examine_layer(survey, layer); });
    find_dead_branches(survey, *behaviour);
    keep_own(behaviour);
  }
}

}  // namespace ruse::warnings
