#include "tools/timeline/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tools/common/text.h"
#include "tools/simulation/compound_text.h"
#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

float to_hundredths(float value) { return std::abs(value) < 1e6f ? std::round(value * 100) / 100 + 0.0f : value; }

// Entities go by their names, and places are rounded to a centimetre.
std::string argument_text(const Simulation& simulation, ruse_type type, const void* value) {
  const Tables& tables = simulation.tables();
  const auto show_part = [&](ruse_type part, const uint8_t* bytes) { return argument_text(simulation, part, bytes); };
  if (std::optional<std::string> whole = format_compound(tables, type, value, show_part)) return *whole;
  if (const std::optional<ruse_entity> entity = entity_in(tables, type, value))
    return *entity == RUSE_NO_ENTITY ? "none" : simulation.name_of(*entity);
  if (tables.types[type].kind != vm::TypeKind::vec3) return format_literal(simulation.world(), type, value);
  const auto [x, y, z] = load_value<ruse_vec3>(value);
  return fmt::format("vec3({}, {}, {})", to_hundredths(x), to_hundredths(y), to_hundredths(z));
}

struct Argument {
  std::string parameter;
  std::string text;  // empty if it is not shown
};

// A letter for each parameter: `f` if it is fixed at compile time, and `v` for a value. Empty without trace points.
std::string_view parameter_kinds(const Tables& tables, uint32_t node) {
  const auto start = std::find_if(tables.traces.begin(), tables.traces.end(), [&](const vm::TraceInfo& trace) {
    return trace.kind == vm::TraceKind::started && trace.subject == node;
  });
  return start != tables.traces.end() ? text_of(tables, start->text) : "";
}

// A node's name holds the fixed arguments, as in "KeepTarget(nearest_foe)". This puts the values among them. Where
// their order is not known, the values come last, with their names.
std::string with_arguments(const Tables& tables, uint32_t node, const std::vector<Argument>& values) {
  std::string name = shown_name(tables, tables.nodes[node]);
  if (values.empty()) return name;
  const std::vector<std::string_view> fixed = items_in(name, '(', ')').value_or(std::vector<std::string_view>{});
  std::string kinds = fixed.empty() ? std::string(values.size(), 'v') : std::string(parameter_kinds(tables, node));
  const bool is_known =
      kinds.size() == fixed.size() + values.size() && std::ranges::count(kinds, 'f') == std::ssize(fixed);
  if (!is_known) kinds = std::string(fixed.size(), 'f') + std::string(values.size(), 'v');

  std::vector<std::string> shown;
  auto next_fixed = fixed.begin();
  auto next_value = values.begin();
  for (const char kind : kinds) {
    if (kind == 'f') {
      shown.emplace_back(*next_fixed++);
    } else if (const Argument& value = *next_value++; !value.text.empty()) {
      shown.push_back(is_known || !split_label(value.text).first.empty() ? value.text
                                                                         : value.parameter + ": " + value.text);
    }
  }
  return shown.empty() ? name : fmt::format("{}({})", without_arguments(name), joined(shown, ", "));
}

std::vector<Argument> arguments_of(const Simulation& simulation, const Observer::Trace& start) {
  const Tables& tables = simulation.tables();
  std::vector<Argument> arguments;
  for (const vm::FieldInfo& field : tables.fields[tables.types[start.info.values_type].fields]) {
    arguments.push_back(
        {text_of(tables, field.name), argument_text(simulation, field.type, start.values + field.offset)});
  }
  return arguments;
}

// The " for 2s" of "Take(offer) for 2s".
std::string_view limits_of(std::string_view step) {
  int depth = 0;
  bool is_quoted = false;
  for (size_t at = 0; at < step.size(); ++at) {
    if (step[at] == '\\') {
      ++at;
    } else if (step[at] == '"') {
      is_quoted = !is_quoted;
    } else if (!is_quoted) {
      depth += step[at] == '(' ? 1 : step[at] == ')' ? -1 : 0;
      if (depth == 0 && step[at] == ' ') return step.substr(at);
    }
  }
  return {};
}

}  // namespace

std::string label_of_frame(const Simulation& simulation, const ruse_node& node) {
  std::vector<Argument> arguments;
  ruse_variable_info variable;
  for (uint32_t i = 0; ruse_variable_describe(simulation.world(), &node, i, &variable); ++i) {
    if (variable.is_argument)
      arguments.push_back({variable.name, argument_text(simulation, variable.type, variable.value)});
  }
  return with_arguments(simulation.tables(), node.index, arguments);
}

std::string label_of_start(const Simulation& simulation, const Observer::Trace& start) {
  return with_arguments(simulation.tables(), start.info.subject, arguments_of(simulation, start));
}

std::string label_as_written(const Simulation& simulation, const Observer::Trace& start, const vm::TraceInfo& call) {
  const Tables& tables = simulation.tables();
  std::vector<Argument> arguments = arguments_of(simulation, start);
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    std::string written = i < call.list.count ? text_of(tables, tables.indices[call.list.first + i]) : "";
    if (written.ends_with('?')) written.replace(written.size() - 1, 1, arguments[i].text);
    arguments[i].text = std::move(written);
  }
  return with_arguments(tables, start.info.subject, arguments);
}

std::string label_of_offer(const Simulation& simulation, const vm::TraceInfo& offer, const uint8_t* values) {
  const Tables& tables = simulation.tables();
  const std::string_view step = text_of(tables, offer.text);
  const std::string_view line = text_of(tables, tables.options[offer.subject].text);
  const bool is_block = line.starts_with('{');
  std::vector<std::string> arguments;
  std::vector<std::string> variables;
  for (const std::string_view fixed : items_in(step, '(', ')').value_or(std::vector<std::string_view>{}))
    arguments.emplace_back(fixed);

  const vm::View<vm::FieldInfo> fields = tables.fields[tables.types[offer.values_type].fields];
  const vm::FieldInfo* field = fields.begin();
  for (const uint32_t string : tables.indices[offer.list]) {
    std::string written = text_of(tables, string);
    std::vector<std::string>& list = written.ends_with(" = ?") ? variables : arguments;
    if (written.ends_with('?') && field != fields.end()) {
      written.replace(written.size() - 1, 1, argument_text(simulation, field->type, values + field->offset));
      ++field;
    }
    if (!written.empty()) list.push_back(std::move(written));
  }
  std::string label = is_block ? std::string(line) : without_arguments(step);
  if (!is_block && !arguments.empty()) label += "(" + joined(arguments, ", ") + ")";
  if (!is_block) label += limits_of(line);
  return variables.empty() ? label : label + " with " + joined(variables, ", ");
}

std::string Namesakes::numbered(const std::string& label) {
  const uint32_t count = ++counts_[label];
  return count == 1 ? label : fmt::format("{} #{}", label, count);
}

bool is_library_detail(const Tables& tables, uint32_t caller, uint32_t node) {
  const uint32_t declared = tables.nodes[node].position;
  return is_in_library(tables, declared) && tables.positions[caller].file == tables.positions[declared].file;
}

}  // namespace ruse::tools
