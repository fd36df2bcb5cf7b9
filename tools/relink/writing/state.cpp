#include "tools/relink/writing/state.h"

#include <fmt/format.h>

#include <algorithm>

namespace ruse::relink {
namespace {

// Joins the operands in ascending priority, and from left to right among equals.
Expression reduce(std::vector<Expression> operands, std::vector<Operator> operators) {
  while (!operators.empty()) {
    const auto next = std::ranges::min_element(operators, {}, &Operator::priority);
    const auto left = operands.begin() + (next - operators.begin());
    const Binding binding = next->is_and ? Binding::both : Binding::either;
    // Brackets show the grouping that was guessed, even where the language would need none.
    const auto side = [&](const Expression& operand) {
      return operand.within(operand.binding == binding ? binding : Binding::negation);
    };
    *left = {fmt::format("{} {} {}", side(left[0]), next->is_and ? "and" : "or", side(left[1])), binding};
    operands.erase(left + 1);
    operators.erase(next);
  }
  return operands[0];
}

bool mixes_and_with_or(const std::vector<Operator>& operators) {
  return std::ranges::adjacent_find(operators, std::not_equal_to(), &Operator::is_and) != operators.end();
}

}  // namespace

std::string as_comments(const Remarks& remarks) {
  std::string text;
  for (const std::string& remark : remarks) text += "// warning: " + remark + "\n";
  return text;
}

StateWriter::StateWriter(const Fsm& fsm, const Node* node, Declarations& declarations)
    : fsm_(fsm), node_(node), declarations_(declarations) {
  if (node == nullptr) return;
  for (const Component* component : node->actions) {
    Part part;
    part.action = translate_action(*component, declarations, part.remarks);
    (part.action.kind == Action::Kind::assignment ? assignments_ : steps_).push_back(std::move(part));
  }
  if (node->call) {
    const std::string name =
        node->callee != nullptr ? declarations.machine_names.at(node->callee) : declarations.externs.call(*node->call);
    steps_.push_back({{Action::Kind::step, name}, {}, true});
  }
}

bool StateWriter::has_layer() const { return node_->child_layer && !fsm_.layers.at(*node_->child_layer).nodes.empty(); }

std::string StateWriter::trigger(const Edge& edge, Remarks& remarks) {
  if (edge.conditions.empty()) return "when true";
  const Value& first = *fsm_.component_by_guid.at(edge.conditions[0])->entry;
  const Fields fields(first, declarations_.report);
  if (edge.conditions.size() == 1 && first.key == "TimeWait" && !fields.boolean("isReverseSuccess_")) {
    const std::string time = duration(fields, "time_", declarations_.report, remarks);
    drop_unread_fields(fields, remarks);
    return "after " + time;
  }
  if (mixes_and_with_or(edge.operators)) {
    declarations_.report.warn(edge.entry->place,
                              "this edge mixes AND with OR; guessed that a lower `priority_` groups first", remarks);
  }
  std::vector<Expression> operands;
  operands.reserve(edge.conditions.size());
  for (const Guid guid : edge.conditions) operands.push_back(condition(guid, remarks));
  return "when " + reduce(std::move(operands), edge.operators).text;
}

Expression StateWriter::condition(Guid guid, Remarks& remarks) {
  const Component& component = *fsm_.component_by_guid.at(guid);
  const Fields fields(*component.entry, declarations_.report);
  const std::string& kind = component.entry->key;
  const Expression plain = !is_about_state(component)     ? translate_condition(component, declarations_, remarks)
                           : kind == "TimeWait"           ? time_passed(fields, remarks)
                           : kind == "ActionEndCondition" ? actions_ended(component, remarks)
                                                          : layer_ended(component, remarks);
  if (kind == "ActionEndCondition") fields.accept({"isAllEnd_"});
  if (is_about_state(component)) drop_unread_fields(fields, remarks);
  return fields.boolean("isReverseSuccess_") ? plain.negated() : plain;
}

Expression StateWriter::time_passed(const Fields& fields, Remarks& remarks) {
  needs_entry_time_ = true;
  const std::string time = duration(fields, "time_", declarations_.report, remarks);
  return {fmt::format("now >= {} + {}", Declarations::entry_time, time), Binding::comparison,
          fmt::format("now < {} + {}", Declarations::entry_time, time)};
}

Expression StateWriter::layer_ended(const Component& component, Remarks& remarks) {
  if (has_layer() || (node_->call && steps_.size() == 1)) return {"done"};
  if (node_->call) {
    needs_call_ended_ = true;
    return {std::string(Declarations::call_ended)};
  }
  declarations_.report.warn(
      component.entry->place,
      fmt::format("node {} has no layer to wait for; guessed that it waits for its actions", node_->guid), remarks);
  return {"done"};
}

// `done` will not do for any one of several, nor in a state with a layer, where it speaks of the layer alone.
Expression StateWriter::actions_ended(const Component& component, Remarks& remarks) {
  const bool is_any =
      !Fields(*component.entry, declarations_.report).boolean("isAllEnd_") && steps_.size() + assignments_.size() > 1;
  if (is_any) {
    declarations_.report.warn(component.entry->place,
                              "`isAllEnd_` is false; guessed that the end of any one action is enough", remarks);
  }
  if (is_any && !assignments_.empty()) return {"true", Binding::atom, "false"};
  if (has_layer() && steps_.empty()) {
    declarations_.report.warn(
        component.entry->place,
        fmt::format("node {} has no action to wait for; guessed that it waits for its layer", node_->guid), remarks);
    return {"done"};
  }
  if (!is_any && !has_layer()) return {"done"};
  needs_ended_count_ = true;
  const size_t needed = is_any ? 1 : steps_.size();
  return {fmt::format("{} >= {}", Declarations::ended_count, needed), Binding::comparison,
          fmt::format("{} < {}", Declarations::ended_count, needed)};
}

std::string StateWriter::do_line(const Part& part) const {
  std::string afterwards;
  if (needs_ended_count_) afterwards += fmt::format("; {} += 1", Declarations::ended_count);
  if (needs_call_ended_ && part.is_call) afterwards += fmt::format("; {} = true", Declarations::call_ended);
  const bool is_step = part.action.kind == Action::Kind::step;
  if (is_step && afterwards.empty()) return "do " + part.action.text + "\n";
  return fmt::format("do {{ {}{}{} }}\n", is_step ? "do " : "", part.action.text, afterwards);
}

std::string StateWriter::components() const {
  std::string text;
  if (needs_entry_time_) text += fmt::format("let {} = now\n", Declarations::entry_time);
  if (needs_ended_count_) text += fmt::format("var {} = 0\n", Declarations::ended_count);
  if (needs_call_ended_) text += fmt::format("var {} = false\n", Declarations::call_ended);
  std::string entering;
  for (const Part& part : assignments_) {
    text += as_comments(part.remarks);
    if (!part.action.text.empty()) entering += (entering.empty() ? "" : "; ") + part.action.text;
  }
  if (!entering.empty()) text += "enter { " + entering + " }\n";
  for (const Part& part : steps_) text += as_comments(part.remarks) + do_line(part);
  return text;
}

}  // namespace ruse::relink
