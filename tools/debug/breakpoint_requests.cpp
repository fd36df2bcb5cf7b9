// The requests that set breakpoints.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/common/text.h"
#include "tools/debug/adapter.h"
#include "tools/simulation/keys.h"

namespace ruse::tools {

Json Adapter::set_breakpoints(const Json& arguments) {
  const Json& source = arguments.at("source");
  const size_t reference = source.value("sourceReference", size_t{0});
  if (reference > texts_.size()) throw Failure("there is no such source");
  const std::string file = reference != 0 ? texts_[reference - 1].first : source.at("path").get<std::string>();
  std::vector<Breakpoint> breakpoints;
  for (const Json& given : arguments.value("breakpoints", Json::array())) {
    breakpoints.push_back({.kind = Breakpoint::Kind::line,
                           .subject = file,
                           .line = given.at("line").get<uint32_t>() + 1 - first_line_,
                           .condition = given.value("condition", "")});
  }
  return replace_breakpoints(Breakpoint::Kind::line, file, std::move(breakpoints));
}

Json Adapter::set_function_breakpoints(const Json& arguments) {
  std::vector<Breakpoint> breakpoints;
  for (const Json& given : arguments.at("breakpoints")) {
    breakpoints.push_back({.kind = Breakpoint::Kind::name,
                           .subject = given.at("name").get<std::string>(),
                           .condition = given.value("condition", "")});
  }
  return replace_breakpoints(Breakpoint::Kind::name, "", std::move(breakpoints));
}

// A key's id is its agent's entity, a space, and its full name.
Json Adapter::data_breakpoint_info(const Json& arguments) {
  const std::string name = arguments.at("name");
  ruse_entity agent = RUSE_NO_ENTITY;
  bool is_key = true;
  if (arguments.value("variablesReference", 0) != 0) {
    const VariablesHandle& holder = variables_of(arguments);
    agent = holder.agent;
    is_key = std::ranges::count(holder.displays, name, &Display::path) != 0;
  } else {
    agent = frame_of(arguments).agent;
  }
  ruse_agent_info about;
  const ruse_key key = is_key && ruse_agent_describe(twin().world(), agent, &about)
                           ? ruse_agent_type_key(twin().simulation().program(), about.type, name.c_str())
                           : RUSE_NOT_FOUND;
  ruse_key_info info;
  if (!ruse_key_describe(twin().simulation().program(), key, &info))
    return {{"dataId", nullptr}, {"description", "only a whole key or sense can be watched"}};
  return {{"dataId", fmt::format("{} {}", agent, info.full_name)},
          {"description", fmt::format("{} of {}", name, twin().simulation().name_of(agent))},
          {"accessTypes", Json::array({"write"})}};
}

Json Adapter::set_data_breakpoints(const Json& arguments) {
  std::vector<Breakpoint> breakpoints;
  for (const Json& given : arguments.at("breakpoints")) {
    const std::string id = given.at("dataId");
    const size_t space = id.find(' ');
    const std::optional<ruse_entity> agent = parse_number<ruse_entity>(id.substr(0, space));
    if (!agent || space == std::string::npos)
      throw Failure(fmt::format("`{}` did not come from dataBreakpointInfo", id));
    breakpoints.push_back({.kind = Breakpoint::Kind::key,
                           .subject = id.substr(space + 1),
                           .agent = *agent,
                           .condition = given.value("condition", "")});
  }
  return replace_breakpoints(Breakpoint::Kind::key, "", std::move(breakpoints));
}

Json Adapter::set_exception_breakpoints(const Json& arguments) {
  const Json& filters = arguments.at("filters");
  debugger().breakpoints().stops_on_faults = std::find(filters.begin(), filters.end(), "fault") != filters.end();
  return Json::object();
}

Json Adapter::replace_breakpoints(Breakpoint::Kind kind, const std::string& file, std::vector<Breakpoint> breakpoints) {
  const std::vector<int> ids = debugger().breakpoints().replace(kind, file, std::move(breakpoints));
  debugger_->bind_breakpoints();
  Json answers = Json::array();
  for (const int id : ids) answers.push_back(reported_[id] = json_of(debugger_->breakpoints().all().at(id)));
  return {{"breakpoints", std::move(answers)}};
}

Json Adapter::json_of(const Breakpoint& breakpoint) const {
  Json json{{"id", breakpoint.id}, {"verified", breakpoint.problem.empty()}};
  if (!breakpoint.problem.empty()) json["message"] = breakpoint.problem;
  if (breakpoint.kind == Breakpoint::Kind::line)
    json["line"] = std::max(breakpoint.line, breakpoint.bound_line) - 1 + first_line_;
  return json;
}

void Adapter::report_bindings() {
  for (const auto& [id, breakpoint] : debugger_->breakpoints().all()) {
    const auto known = reported_.find(id);
    if (known == reported_.end() || known->second == json_of(breakpoint)) continue;
    send_event("breakpoint", {{"reason", "changed"}, {"breakpoint", known->second = json_of(breakpoint)}});
  }
}

}  // namespace ruse::tools
