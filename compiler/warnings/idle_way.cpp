// The search for a way round a loop on which nothing happens. It tries the branches depth first, and gives up on a way
// unless it is sure that all of that way's tests can come out as they must.
#include <algorithm>
#include <map>
#include <span>

#include "compiler/warnings/knowledge.h"
#include "compiler/warnings/turn.h"

namespace ruse::warnings {
namespace {

// One way through a loop, as far as it has been followed.
struct Way {
  struct Test {
    Condition condition;
    std::optional<bool> holds;  // nothing, for the subject of a `match`
  };
  Turn turn;
  std::vector<Test> tests;
  std::map<const void*, const Expression*> values;       // of the variables that are declared on the way
  std::vector<std::span<const Statement* const>> ahead;  // the rest of each block that it is in, innermost last
};

// Such as `distance < 3`, of which Knowledge understands all.
bool compares_number_with_constant(const Expression& test) {
  const auto* comparison = std::get_if<Operation>(&test.node);
  if (!comparison || comparison->op < Operator::equal || comparison->op > Operator::greater_equal) return false;
  const Expression& subject = *comparison->operands[0];
  const TypeKind kind = subject.type->kind;
  return (std::holds_alternative<ReadKey>(subject.node) || std::holds_alternative<ReadVariable>(subject.node)) &&
         (kind == TypeKind::integer || kind == TypeKind::real || kind == TypeKind::time) &&
         std::holds_alternative<Constant>(comparison->operands[1]->node);
}

class IdleWayFinder {
 public:
  explicit IdleWayFinder(Survey& survey) : survey_(survey) {}

  std::optional<syntax::Note> find(const While& loop) {
    Way way;
    if (pass(way, loop.condition, true)) enter(std::move(way), loop.block);
    return found_;
  }

 private:
  // False if the condition is a constant that says otherwise, or has more parts than a note could speak of.
  bool pass(Way& way, const Condition& condition, bool holds) {
    if (always_holds(condition)) return holds;
    if (condition.also) return false;
    if (!condition.binds && std::holds_alternative<Constant>(condition.test->node)) return !holds;
    way.tests.push_back({condition, holds});
    if (condition.binds) way.values[condition.binds] = condition.test;
    return --budget_ > 0;
  }

  // Each of these says whether the search is over.
  bool enter(Way way, const Block& block) {
    way.ahead.emplace_back(block);
    return go_on(std::move(way));
  }

  bool go_on(Way way) {
    while (!way.ahead.empty()) {
      if (way.ahead.back().empty()) {
        way.ahead.pop_back();
        continue;
      }
      if (--budget_ <= 0) return true;
      const Statement& statement = *way.ahead.back().front();
      way.ahead.back() = way.ahead.back().subspan(1);
      const auto& node = statement.node;
      if (const auto* jump = std::get_if<Jump>(&node); jump && *jump == Jump::continue_loop) break;
      if (const auto* scope = std::get_if<Scope>(&node)) return enter(std::move(way), scope->block);
      if (const auto* declaration = std::get_if<Declare>(&node)) way.values[declaration->variable] = declaration->value;

      const Block alone{&statement};
      Turn whole = way.turn;
      for_each_statement(alone, [&](const Statement& inner) {
        if (--budget_ > 0) add_statement(survey_, inner, whole);
      });
      if (budget_ <= 0) return true;
      const bool stops = whole.waits_or_leaves || has_break(alone);
      if (std::holds_alternative<If>(node) || std::holds_alternative<Match>(node) ||
          (stops && std::holds_alternative<While>(node))) {
        // A branch that makes no difference adds no test, which could only raise doubts.
        if (stops || !has_no_jump(statement) || whole.changes_keys != way.turn.changes_keys ||
            whole.assigned != way.turn.assigned) {
          return branch(std::move(way), statement);
        }
      }
      if (stops) return false;
      way.turn = std::move(whole);
    }
    return arrive(way);
  }

  static bool has_no_jump(const Statement& statement) {
    bool goes_on = true;
    for_each_statement({&statement},
                       [&](const Statement& inner) { goes_on = goes_on && !std::holds_alternative<Jump>(inner.node); });
    return goes_on;
  }

  bool branch(Way way, const Statement& statement) {
    add_statement(survey_, statement, way.turn);
    if (way.turn.waits_or_leaves) return false;
    if (const auto* loop = std::get_if<While>(&statement.node)) {
      return pass(way, loop->condition, false) && go_on(std::move(way));
    }
    if (const auto* choice = std::get_if<If>(&statement.node)) {
      for (const If::Arm& arm : choice->arms) {
        if (Way inner = way; pass(inner, arm.condition, true) && enter(std::move(inner), arm.block)) return true;
        if (!pass(way, arm.condition, false)) return false;
      }
      return enter(std::move(way), choice->otherwise);
    }
    const auto& match = std::get<Match>(statement.node);
    if (std::holds_alternative<Constant>(match.subject->node)) return false;
    way.tests.push_back({{match.subject}, std::nullopt});
    std::unordered_set<int32_t> matched;
    for (const Match::Arm& arm : match.arms) {
      if (--budget_ <= 0 || enter(way, arm.block)) return true;
      matched.insert(arm.values.begin(), arm.values.end());
    }
    const Type& type = *match.subject->type;
    const auto is_matched = [&](const Member& member) { return matched.contains(member.value); };
    const bool has_others = type.kind == TypeKind::enumeration ? !std::ranges::all_of(type.members, is_matched)
                                                               : type.kind != TypeKind::boolean || matched.size() < 2;
    return has_others && enter(std::move(way), match.otherwise);
  }

  // What a test's result depends on. It is opaque if that may be anything.
  struct Inputs {
    std::unordered_set<const void*> roots;
    bool is_opaque = false;
    bool may_change = false;
  };

  void add_inputs(const Way& way, const Expression* expression, Inputs& inputs) {
    inputs.may_change = inputs.may_change || may_change(survey_, expression, way.turn);
    for_each_part(expression, [&](const Expression& part) {
      --budget_;
      const void* root = root_of(part);
      if (root && inputs.roots.insert(root).second && way.values.contains(root))
        add_inputs(way, way.values.at(root), inputs);
      const auto* operation = std::get_if<Operation>(&part.node);
      const bool is_plain = root || (operation && !operation->operands.empty()) ||
                            std::holds_alternative<Constant>(part.node) || std::holds_alternative<Empty>(part.node);
      inputs.is_opaque = inputs.is_opaque || !is_plain;
    });
  }

  // Two tests of the same thing may well cover each other, as `a < b` and `a >= b` do.
  bool arrive(const Way& way) {
    Knowledge known(survey_.subject, {});
    std::map<const void*, bool> is_understood;  // for each root so far, in all the tests that read it
    for (const auto& [condition, holds] : way.tests) {
      Inputs inputs;
      add_inputs(way, condition.test, inputs);
      if (inputs.may_change || (inputs.is_opaque && way.tests.size() > 1)) return false;
      if (holds && !condition.binds && known.assume(*condition.test, *holds)) return false;
      const bool is_simple = inputs.roots.size() == 1 && compares_number_with_constant(*condition.test);
      for (const void* root : inputs.roots) {
        const auto [earlier, is_new] = is_understood.emplace(root, is_simple);
        if (!is_new && !(earlier->second && is_simple)) return false;
      }
    }
    if (way.tests.empty()) return false;
    const auto& [condition, holds] = way.tests.back();
    found_ = {condition.test->span,
              !holds            ? "that happens for some values of this"
              : condition.binds ? (*holds ? "that happens when this is not `none`" : "that happens when this is `none`")
                                : (*holds ? "that happens when this is true" : "that happens when this is false")};
    return true;
  }

  Survey& survey_;
  int budget_ = 1000;  // of statements and parts, since there can be exponentially many ways
  std::optional<syntax::Note> found_;
};

}  // namespace

std::optional<syntax::Note> find_idle_way(Survey& survey, const While& loop) {
  return IdleWayFinder(survey).find(loop);
}

}  // namespace ruse::warnings
