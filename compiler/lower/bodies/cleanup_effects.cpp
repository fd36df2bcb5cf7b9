#include "compiler/lower/bodies/cleanup_effects.h"

#include <set>
#include <unordered_set>

#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

class EffectFinder {
 public:
  EffectFinder(const Unit& unit, CleanupEffects& found) : unit_(unit), found_(found) {}

  void find(const model::Block& cleanup) {
    for (blocks_ = {&cleanup}; !blocks_.empty();) {
      const model::Block& block = *blocks_.back();
      blocks_.pop_back();
      for (const model::Statement* statement : block) {
        if (const auto* assignment = std::get_if<model::Assign>(&statement->node)) note_changed(assignment->place);
        model::for_each_expression(*statement, [&](const model::Expression& expression) { look_into(&expression); });
        model::for_each_block(*statement, [&](const model::Block& inner) { blocks_.push_back(&inner); });
      }
    }
  }

 private:
  void look_into(const model::Expression* expression) {
    const auto* operation = std::get_if<model::Operation>(&expression->node);
    if (operation != nullptr && model::changes_container(operation->op)) note_changed(operation->operands.front());
    if (const auto* call = std::get_if<model::Call>(&expression->node)) {
      const model::Function& function = *call->function;
      if (function.is_extern && function.result == nullptr) found_.commands[unit_.external(&function)] = &function;
      if (!function.is_extern && seen_.insert(&function).second) blocks_.push_back(&function.body);
    }
    model::for_each_operand(*expression, [&](const model::Expression& operand) { look_into(&operand); });
  }

  void note_changed(const model::Expression* place) {
    if (const auto* read = std::get_if<model::ReadKey>(&model::outermost_holder(*place).node))
      found_.keys[unit_.key(read->key)] = read->key;
  }

  const Unit& unit_;
  CleanupEffects& found_;
  std::vector<const model::Block*> blocks_;
  std::unordered_set<const model::Function*> seen_;
};

}  // namespace

CleanupEffects::CleanupEffects(const Unit& unit, const model::Block& cleanup) {
  EffectFinder(unit, *this).find(cleanup);
}

std::set<uint32_t> CleanupEffects::shared_keys() const {
  std::set<uint32_t> rows;
  for (const auto& [row, key] : keys) {
    if (key->kind == vm::KeyKind::shared) rows.insert(row);
  }
  return rows;
}

void note_shared_keys_taken(const Unit& unit, Node& node, const model::Block& block) {
  if (unit.tables.program.team_size == 0) return;
  CleanupEffects effects;
  EffectFinder(unit, effects).find(block);
  for (const uint32_t key : effects.shared_keys()) node.shared_cleanups.push_back({vm::SharedCleanup::takes, 0, key});
}

void CleanupEffects::add_to(Shape& shape) const {
  const uint32_t place = shape.mentioning_places++;
  std::set<std::string_view> names;
  for (const auto& [row, key] : keys) {
    shape.mentions.push_back({vm::ShapeMention::Kind::key, row, place});
    names.insert(key->name);
  }
  for (const auto& [row, command] : commands) {
    shape.mentions.push_back({vm::ShapeMention::Kind::external, row, place});
    names.insert(command->name);
  }
  for (const std::string_view name : names) shape.version_1.append("(").append(name).append(")");
}

}  // namespace ruse::lower
