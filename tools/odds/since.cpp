#include "tools/odds/since.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/literal.h"

namespace ruse::tools {
namespace {

// What a step says of each argument: the values, and the fixed ones, each in the behaviour's order.
struct WrittenArguments {
  std::vector<std::optional<Literal>> values;
  std::vector<std::optional<std::string_view>> fixed;
};

WrittenArguments read_arguments(std::string_view step, const model::Behaviour& behaviour,
                                const model::Program& script) {
  const auto& fixed = behaviour.fixed_arguments;
  std::vector<std::string> names;
  for (const model::Variable* parameter : behaviour.parameters) names.push_back(parameter->name);
  for (const model::FixedArgument& argument : fixed)
    names.insert(names.begin() + argument.position, argument.parameter);

  WrittenArguments written;
  written.values.resize(behaviour.parameters.size());
  written.fixed.resize(fixed.size());
  if (step.find('(') == std::string_view::npos) return written;
  const auto items = items_in(step, '(', ')');
  if (!items) throw Failure("its `)` is missing");
  if (items->size() > names.size())
    throw Failure(fmt::format("`{}` takes {}", behaviour.declared_name, counted(names.size(), "argument")));
  for (size_t i = 0; i < items->size(); ++i) {
    const auto [label, text] = split_label((*items)[i]);
    const size_t position = label.empty() ? i : std::ranges::find(names, label) - names.begin();
    if (position == names.size())
      throw Failure(fmt::format("`{}` has no parameter `{}`", behaviour.declared_name, label));
    const size_t fixed_before =
        std::ranges::count_if(fixed, [&](const auto& argument) { return argument.position < position; });
    if (fixed_before < fixed.size() && fixed[fixed_before].position == position) {
      written.fixed[fixed_before] = text;
    } else if (const model::Type& type = *behaviour.parameters[position - fixed_before]->type;
               type.kind != model::TypeKind::entity) {
      // An entity is never a constant, so no timer asks for one.
      written.values[position - fixed_before] = parse_literal(text, type, &script);
    }
  }
  return written;
}

bool is_version_meant(const model::Behaviour& version, const WrittenArguments& written) {
  for (size_t i = 0; i < written.fixed.size(); ++i) {
    if (written.fixed[i] && !NameMatch(*written.fixed[i]).fits(version.fixed_arguments[i].name)) return false;
  }
  return true;
}

bool has_arguments_of(const model::Timer& timer, const WrittenArguments& written, const model::Program& script) {
  for (size_t i = 0; i < timer.first_arguments.size(); ++i) {
    const model::Expression& wanted = *timer.first_arguments[i];
    if (written.values[i] != literal_of(wanted, *wanted.type, script)) return false;
  }
  return true;
}

}  // namespace

std::optional<std::vector<const model::Timer*>> timers_set_by(std::string_view step, const model::Program& script) {
  std::vector<const model::Behaviour*> versions = find_versions(script, trimmed(without_arguments(step)));
  if (versions.empty()) return std::nullopt;
  const WrittenArguments written = read_arguments(step, *versions.front(), script);
  std::erase_if(versions, [&](const model::Behaviour* version) { return !is_version_meant(*version, written); });
  if (versions.empty()) throw Failure("nothing in the script runs it with these arguments");

  // Where the step leaves the version open, only those timers count that every version sets.
  std::vector<const model::Timer*> timers = versions.front()->timers;
  std::erase_if(timers, [&](const model::Timer* timer) {
    const auto lacks_it = [&](const model::Behaviour* version) {
      return std::ranges::count(version->timers, timer) == 0;
    };
    return std::ranges::any_of(versions, lacks_it) || !has_arguments_of(*timer, written, script);
  });
  return timers;
}

}  // namespace ruse::tools
