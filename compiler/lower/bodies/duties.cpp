#include "compiler/lower/bodies/duties.h"

#include <set>
#include <unordered_set>

#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

class DutyFinder {
 public:
  std::set<std::string_view> find(const model::Block& cleanup) {
    for (blocks_ = {&cleanup}; !blocks_.empty();) {
      const model::Block& block = *blocks_.back();
      blocks_.pop_back();
      for (const model::Statement* statement : block) {
        std::visit([&](const auto& node) { look_at(node); }, statement->node);
        model::for_each_block(*statement, [&](const model::Block& inner) { blocks_.push_back(&inner); });
      }
    }
    return names_;
  }

 private:
  template <class Node>
  void look_at(const Node& node) {
    if constexpr (std::is_same_v<Node, model::Assign>) note_changed(node.place);
    if constexpr (std::is_same_v<Node, model::Defer>) blocks_.push_back(&node.block);
    model::for_each_own_expression(node, [&](const model::Expression* expression) { look_into(expression); });
  }

  void look_into(const model::Expression* expression) {
    if (expression == nullptr) return;
    const auto* operation = std::get_if<model::Operation>(&expression->node);
    if (operation != nullptr && operation->op >= model::Operator::list_add && operation->op <= model::Operator::clear)
      note_changed(operation->operands.front());
    if (const auto* call = std::get_if<model::Call>(&expression->node)) {
      const model::Function& function = *call->function;
      if (function.is_extern && function.result == nullptr) names_.insert(function.name);
      if (!function.is_extern && seen_.insert(&function).second) blocks_.push_back(&function.body);
    }
    if (const auto* pick = std::get_if<model::PickWeighted>(&expression->node);
        pick != nullptr && seen_.insert(pick->weigh).second) {
      blocks_.push_back(&pick->weigh->body);
    }
    model::for_each_operand(*expression, [&](const model::Expression& operand) { look_into(&operand); });
  }

  void note_changed(const model::Expression* place) {
    for (;;) {
      if (const auto* member = std::get_if<model::ReadMember>(&place->node)) {
        place = member->object;
      } else if (const auto* item = std::get_if<model::Operation>(&place->node)) {
        place = item->operands.front();
      } else {
        break;
      }
    }
    if (const auto* read = std::get_if<model::ReadKey>(&place->node)) names_.insert(read->key->name);
  }

  std::vector<const model::Block*> blocks_;
  std::unordered_set<const model::Function*> seen_;
  std::set<std::string_view> names_;
};

}  // namespace

std::string duties_of(const model::Block& cleanup) {
  std::string duties;
  for (const std::string_view name : DutyFinder().find(cleanup)) duties.append("(").append(name).append(")");
  return duties;
}

}  // namespace ruse::lower
