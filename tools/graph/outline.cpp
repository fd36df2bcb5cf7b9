#include "tools/graph/outline.h"

#include <fmt/format.h>

#include "compiler/model/walk.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

bool leads_somewhere(const model::Statement& statement) {
  return std::visit(
      []<class Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, model::Jump>) {
          return node == model::Jump::stop;
        } else {
          return requires { node.step; } || requires { node.subtree; } || std::is_same_v<Node, model::Choose> ||
                 std::is_same_v<Node, model::Weigh> || std::is_same_v<Node, model::RequestSpawn>;
        }
      },
      statement.node);
}

std::string both(const std::string& outer, const std::string& inner) {
  return outer.empty() || inner.empty() ? outer + inner : outer + ", " + inner;
}

}  // namespace

Outliner::Outliner(const syntax::Sources& sources, const check::Index& index) : sources_(sources) {
  for (const check::Definition& definition : index.definitions) {
    if (definition.kind == check::DefinitionKind::table)
      tables_[{definition.extent.file, definition.extent.end}] = &definition;
  }
}

std::string Outliner::quote(syntax::Span span) const {
  std::string line;
  for (const char letter : sources_.text(span)) {
    const bool is_space = letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
    if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : letter;
  }
  return std::string(trimmed(line));
}

std::string Outliner::step(const model::Step& step) const {
  std::string text = step.text;
  const model::Limits& limits = step.limits;
  for (const auto& [word, limit] : {std::pair{" within ", limits.within},
                                    {" for ", limits.duration},
                                    {" while ", limits.keep_while},
                                    {" until ", limits.until}}) {
    if (limit != nullptr) text += word + quote(limit->span);
  }
  return text;
}

std::string Outliner::trigger(const model::Clause& clause) const {
  std::string head = quote(clause.span);
  if (clause.kind != model::Clause::Kind::transition) {
    if (clause.is_held) head += " held";
    return clause.held_for != nullptr ? head + " " + quote(clause.held_for->span) : head;
  }
  bool is_in_string = false;
  for (size_t at = 0; at < head.size(); ++at) {
    if (head[at] == '\\') {
      ++at;
    } else if (head[at] == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string && head.compare(at, 2, "->") == 0) {
      return std::string(trimmed(std::string_view(head).substr(0, at)));
    }
  }
  return head;
}

std::string Outliner::test(const model::Condition& condition) const {
  std::string value = condition.test != nullptr ? quote(condition.test->span) : "true";
  if (condition.binds == nullptr) return value;
  const std::string also = condition.also != nullptr ? " and " + quote(condition.also->span) : "";
  return "let " + condition.binds->name + " = " + value + also;
}

// After a `replace`, the lines are those of another table than the one that the statement names.
std::string Outliner::table_use(const model::Statement& statement, const model::Block& lines) const {
  const std::string written = quote(statement.span);
  if (lines.empty() || !written.starts_with("options ")) return "";
  const syntax::Span last = lines.back()->span;
  const auto table = tables_.lower_bound({last.file, last.end});
  if (table == tables_.end() || table->first.first != last.file) return "";
  return "from " + table->second->name + written.substr(without_arguments(written).size());
}

std::string Outliner::manner(const model::Statement& statement) const {
  if (const auto* branches = std::get_if<model::Branches>(&statement.node)) return branches->race ? "race" : "together";
  if (const auto* scope = std::get_if<model::Scope>(&statement.node)) return table_use(statement, scope->block);
  if (const auto* range = std::get_if<model::ForRange>(&statement.node); range != nullptr && range->offers != nullptr)
    return fmt::format("for {} in {}..{}", range->variable->name, quote(range->from->span), quote(range->to->span));
  if (const auto* each = std::get_if<model::ForEach>(&statement.node); each != nullptr && each->offers != nullptr) {
    return fmt::format("for {}{} in {}", each->item->name, each->value != nullptr ? ", " + each->value->name : "",
                       quote(each->container->span));
  }
  return model::is_loop(statement) ? "in a loop" : "";
}

void Outliner::collect(const model::Block& block, const std::string& condition, std::vector<Lead>& leads) const {
  for (const model::Statement* statement : block) {
    if (leads_somewhere(*statement)) {
      leads.push_back({statement, condition});
    } else if (const auto* branching = std::get_if<model::If>(&statement->node)) {
      std::string last;
      for (const model::If::Arm& arm : branching->arms) {
        collect(arm.block, both(condition, (last.empty() ? "if " : "else if ") + test(arm.condition)), leads);
        last = test(arm.condition);
      }
      collect(branching->otherwise, both(condition, branching->arms.size() == 1 ? "unless " + last : "else"), leads);
    } else if (const auto* match = std::get_if<model::Match>(&statement->node)) {
      const std::string subject = quote(match->subject->span);
      for (const model::Match::Arm& arm : match->arms) {
        std::vector<std::string> values;
        for (const int32_t value : arm.values) {
          std::string& name = values.emplace_back(std::to_string(value));
          for (const model::Member& member : match->subject->type->members) {
            if (member.value == value) name = "." + member.name;
          }
        }
        collect(arm.block, both(condition, "if " + subject + " is " + joined(values, " or ")), leads);
      }
      collect(match->otherwise, both(condition, "for any other " + subject), leads);
    } else {
      const std::string inner = both(condition, manner(*statement));
      model::for_each_block(*statement, [&](const model::Block& each) { collect(each, inner, leads); });
    }
  }
}

std::vector<Lead> Outliner::leads(const model::Block& block) const {
  std::vector<Lead> found;
  collect(block, "", found);
  return found;
}

std::vector<std::string> Outliner::weights(const model::Choose& choose, const model::Option& option) const {
  std::vector<std::string> lines;
  for (const Lead& lead : leads(choose.block)) {
    const auto* weigh = std::get_if<model::Weigh>(&lead.statement->node);
    if (weigh == nullptr || weigh->option != &option) continue;
    lines.push_back((weigh->kind == model::Weigh::Kind::limit   ? "limit "
                     : weigh->kind == model::Weigh::Kind::scale ? "scale "
                                                                : "") +
                    quote(weigh->weight->span));
    if (!lead.condition.empty()) lines.back() += "  " + lead.condition;
  }
  return lines;
}

}  // namespace ruse::tools
