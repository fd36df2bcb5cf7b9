#include "tools/timeline/labels.h"

#include <fmt/core.h>

#include <cmath>
#include <vector>

#include "tools/common/text.h"
#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

float to_hundredths(float value) { return std::abs(value) < 1e6f ? std::round(value * 100) / 100 + 0.0f : value; }

// Entities go by their names, and places are rounded to a centimetre.
std::string argument_text(const Simulation& simulation, ruse_type type, const void* value) {
  const Tables& tables = simulation.tables();
  if (const std::optional<ruse_entity> entity = entity_in(tables, type, value))
    return *entity == RUSE_NO_ENTITY ? "none" : simulation.name_of(*entity);
  if (tables.types[type].kind != vm::TypeKind::vec3) return format_literal(simulation.world(), type, value);
  const auto [x, y, z] = load_value<ruse_vec3>(value);
  return fmt::format("vec3({}, {}, {})", to_hundredths(x), to_hundredths(y), to_hundredths(z));
}

// A name holds the arguments that are fixed at compile time, as in "KeepTarget(nearest_foe)".
std::string with_arguments(std::string name, const std::vector<std::string>& arguments) {
  if (arguments.empty()) return name;
  const bool has_some = name.ends_with(')');
  if (has_some) name.pop_back();
  return name + (has_some ? ", " : "(") + joined(arguments, ", ") + ")";
}

std::vector<std::string> arguments_of(const Simulation& simulation, const Observer::Trace& start) {
  const Tables& tables = simulation.tables();
  std::vector<std::string> arguments;
  for (const vm::FieldInfo& field : tables.fields[tables.types[start.info.values_type].fields]) {
    arguments.push_back(argument_text(simulation, field.type, start.values + field.offset));
  }
  return arguments;
}

const char* name_of_started(const Tables& tables, const Observer::Trace& start) {
  return text_of(tables, tables.nodes[start.info.subject].name);
}

}  // namespace

std::string label_of_frame(const Simulation& simulation, const ruse_node& node) {
  std::vector<std::string> arguments;
  ruse_variable_info variable;
  for (uint32_t i = 0; ruse_variable_describe(simulation.world(), &node, i, &variable); ++i) {
    if (variable.is_argument) arguments.push_back(argument_text(simulation, variable.type, variable.value));
  }
  return with_arguments(node.name, arguments);
}

std::string label_of_start(const Simulation& simulation, const Observer::Trace& start) {
  return with_arguments(name_of_started(simulation.tables(), start), arguments_of(simulation, start));
}

std::string label_as_written(const Simulation& simulation, const Observer::Trace& start, const vm::TraceInfo& call) {
  const Tables& tables = simulation.tables();
  const std::vector<std::string> values = arguments_of(simulation, start);
  std::vector<std::string> arguments;
  for (uint32_t i = 0; i < call.list.count && i < values.size(); ++i) {
    std::string written = text_of(tables, tables.indices[call.list.first + i]);
    if (written.ends_with('?')) written.replace(written.size() - 1, 1, values[i]);
    if (!written.empty()) arguments.push_back(std::move(written));
  }
  return with_arguments(name_of_started(tables, start), arguments);
}

bool is_library_detail(const Tables& tables, uint32_t caller, uint32_t node) {
  const uint32_t declared = tables.nodes[node].position;
  return is_in_library(tables, declared) && tables.positions[caller].file == tables.positions[declared].file;
}

}  // namespace ruse::tools
