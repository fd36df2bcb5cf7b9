// Changing a variable or a key, or a part of one.
#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"
#include "compiler/lower/values/testing.h"

namespace ruse::lower {
namespace {

using model::Operator;

// A test reaches keys and world senses through its runner.
bool is_for_test(const Code& code, const model::ReadKey& read) { return read.agent != nullptr || code.is_test; }

// The target of an assignment. Its indices and map keys are evaluated first, then the new value, and only then is the
// address computed, since the value's code may move what it points to.
class LValue {
 public:
  LValue(Code& code, const model::Expression& expression) : code_(code) { collect_path(expression); }

  Value open() {
    if (const auto* variable = std::get_if<model::ReadVariable>(&root_->node)) {
      whole_ = code_.frame.find(variable->variable);
    } else if (const auto& read = std::get<model::ReadKey>(root_->node); is_for_test(code_, read)) {
      whole_ = read_key_of(code_, agent_, read.key, root_->span);
    } else {
      whole_ = key_place(code_, read.key);
      // A stand-in writes the agent's own copy of a sense.
      if (whole_.at.space == ir::Space::sense) whole_.at.space = ir::Space::key;
    }
    Value place = whole_;
    for (const auto& [expression, selector] : path_) {
      if (const auto* member = std::get_if<model::ReadMember>(&expression->node)) {
        place = place.field(member->index);
      } else if (place.layout->key != nullptr) {
        place = entry_for(code_, place, selector);
      } else {
        code_.at(expression->span);
        place = checked_item(code_, place, selector.operand);
      }
    }
    return place;
  }

  // `added` is what was put there, if anything.
  void close(const Value& added) {
    if (code_.may_see_gone && whole_.layout->loses_entities()) {
      drop_if_gone(added);
      for (const PathElement& element : path_) drop_if_gone(element.selector);
    }
    if (const auto* read = std::get_if<model::ReadKey>(&root_->node); read != nullptr && is_for_test(code_, *read)) {
      write_key_of(code_, agent_, read->key, whole_, root_->span);
    } else {
      code_.note_write(whole_.at);
      if (read != nullptr)
        code_.trace({.kind = vm::TraceKind::key_written, .span = root_->span, .text = read->key->full_name});
    }
  }

 private:
  struct PathElement {
    const model::Expression* expression;
    Value selector;
  };

  void collect_path(const model::Expression& expression) {
    if (const auto* member = std::get_if<model::ReadMember>(&expression.node)) {
      collect_path(*member->object);
      path_.push_back({&expression});
    } else if (const auto* operation = std::get_if<model::Operation>(&expression.node)) {
      collect_path(*operation->operands[0]);
      path_.push_back({&expression, code_.copy_of(evaluate(code_, *operation->operands[1]))});
    } else {
      root_ = &expression;
      const auto* read = std::get_if<model::ReadKey>(&expression.node);
      if (read != nullptr && read->agent != nullptr) agent_ = evaluate(code_, *read->agent);
    }
  }

  void drop_if_gone(const Value& value) {
    if (value.layout == nullptr || !value.layout->is_plain_entity()) return;
    code_.if_then(code_.is(code_.compute(Op::alive, value.operand), 0), [&] { code_.scrub(whole_); });
  }

  Code& code_;
  const model::Expression* root_ = nullptr;
  std::vector<PathElement> path_;
  Value agent_;
  Value whole_;
};

bool is_whole(const model::Expression& place) {
  return std::holds_alternative<model::ReadVariable>(place.node) || std::holds_alternative<model::ReadKey>(place.node);
}

}  // namespace

//   evaluate the target's indices and keys
//   value = <value>
//   find the target, which checks each index and adds each missing map key
//   target = value, or target op value
//   wake next tick, if some condition watches the variable or the key
void assign(Code& code, const model::Assign& assignment) {
  const auto* key = std::get_if<model::ReadKey>(&assignment.place->node);
  if (key != nullptr && key->agent != nullptr && !assignment.combines) {
    // Unlike a read, this is allowed where the agent does not carry the key.
    const std::vector<Value> values = evaluate_all(code, {key->agent, assignment.value});
    write_key_of(code, values[0], key->key, values[1], assignment.place->span);
    return;
  }
  LValue place(code, *assignment.place);
  Value value = evaluate(code, *assignment.value);
  // Making room in a map moves its entries, and the value may be one of them.
  if (!is_whole(*assignment.place)) value = code.copy_of(value);
  const Value target = place.open();
  if (assignment.combines) value = arithmetic(code, assignment.op, code.loaded(target), value);
  code.put(target, value);
  place.close(value);
}

Value change_container(Code& code, const model::Operation& operation) {
  LValue place(code, *operation.operands[0]);
  if (operation.op == Operator::sort_by) {
    const Value in_order = sorted(code, place.open(), operation);
    code.put(place.open(), in_order);
    place.close({});
    return {};
  }
  const Value item = operation.op == Operator::clear ? Value{} : code.copy_of(evaluate(code, *operation.operands[1]));
  const Value container = place.open();
  const Operand changed = code.variable(ir::i32(0));
  if (operation.op == Operator::clear) {
    code.meter(*container.layout);
    code.clear(container);
  } else if (operation.op == Operator::remove) {
    code.assign(changed, remove(code, container, item));
  } else {
    const Operand is_wanted =
        operation.op == Operator::list_include ? code.is(contains(code, container, item), 0) : ir::i32(1);
    code.if_then(is_wanted, [&] { code.assign(changed, append(code, container, item)); });
  }
  place.close(item);
  return {&code.unit.layouts.boolean(), changed};
}

}  // namespace ruse::lower
