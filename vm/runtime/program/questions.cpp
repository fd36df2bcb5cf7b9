#include "vm/runtime/program/questions.h"

#include "vm/runtime/program/nodes.h"

namespace ruse::vm {
namespace {

bool has_arguments(const Node& node, const Question& question) {
  const ProgramTables& tables = *node.tables;
  const FieldInfo* actual = node.fields().begin();
  for (const FieldInfo& wanted : tables.fields[tables.types[question.arguments_type].fields]) {
    const TypeInfo& type = tables.types[wanted.type];
    if (actual == node.fields().end() || actual->repeat != 1 || tables.types[actual->type].size != type.size)
      return false;
    const uint8_t* left = question.arguments + wanted.offset;
    const uint8_t* right = node.base + actual++->offset;
    if (type.kind == TypeKind::real ? load<float>(left) != load<float>(right)
                                    : std::memcmp(left, right, type.size) != 0)
      return false;
  }
  return true;
}

}  // namespace

bool runs_any(const Program& program, uint32_t agent_type, uint8_t* agent, const Question& question, int64_t& work) {
  constexpr int64_t each_node = 8;
  const ProgramTables& tables = program.tables();
  bool found = false;
  walk_agent(tables, agent_type, agent, [&](const Node& node, uint32_t) {
    work -= each_node;
    if (found) return;
    work -= question.nodes.size();
    const auto row = static_cast<uint32_t>(node.info - tables.nodes.data());
    if (std::find(question.nodes.begin(), question.nodes.end(), row) == question.nodes.end()) return;
    work -= program.work_to_walk(question.arguments_type);
    found = has_arguments(node, question);
  });
  return found;
}

}  // namespace ruse::vm
