// The requests that look at a stopped world: threads, frames, variables and expressions.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "compiler/driver/standard_library.h"
#include "tools/common/text.h"
#include "tools/debug/adapter.h"
#include "tools/debug/commands.h"

namespace ruse::tools {

int Adapter::thread_of(ruse_entity agent) {
  return threads_.try_emplace(agent, static_cast<int>(threads_.size()) + 1).first->second;
}

ruse_entity Adapter::agent_of(const Json& arguments) const {
  if (!arguments.contains("threadId")) return focus_;
  const int wanted = arguments["threadId"];
  for (const auto& [agent, thread] : threads_) {
    if (thread == wanted) return agent;
  }
  throw Failure(fmt::format("there is no thread {}", wanted));
}

Adapter::FrameHandle Adapter::latest_agents_frame() {
  const std::vector<ruse_entity> agents = twin().simulation().agents();
  if (agents.empty()) throw Failure("there are no agents");
  const ruse_entity agent = std::ranges::count(agents, latest_agent_) != 0 ? latest_agent_ : agents.front();
  return {agent, top_of(twin(), agent)};
}

// Without a frame, it is the top one of what stopped last.
Adapter::FrameHandle Adapter::frame_of(const Json& arguments) {
  if (arguments.value("frameId", Json()).is_null())
    return focus_ == the_test ? FrameHandle{the_test, top_of(twin(), the_test)} : latest_agents_frame();
  const size_t number = arguments["frameId"];
  if (number == 0 || number > frames_.size()) throw Failure("that frame is of an earlier stop");
  return frames_[number - 1];
}

const Adapter::VariablesHandle& Adapter::variables_of(const Json& arguments) const {
  const size_t number = arguments.at("variablesReference");
  if (number == 0 || number > variables_.size()) throw Failure("those variables are of an earlier stop");
  return variables_[number - 1];
}

int Adapter::handle_for(ruse_entity agent, std::vector<Display> displays) {
  variables_.push_back({agent, std::move(displays)});
  return static_cast<int>(variables_.size());
}

// An editor needs a thread to pause or to step back, even when there is no agent.
Json Adapter::threads(const Json& /*arguments*/) {
  Json list = Json::array();
  Twin* playing = debugger_ ? debugger_->twin() : nullptr;
  if (playing != nullptr && playing->has_test())
    list.push_back({{"id", thread_of(the_test)}, {"name", playing->name_of(the_test)}});
  for (const ruse_entity agent : playing != nullptr ? playing->simulation().agents() : std::vector<ruse_entity>())
    list.push_back({{"id", thread_of(agent)}, {"name", playing->simulation().name_of(agent)}});
  if (list.empty()) list.push_back({{"id", thread_of(RUSE_NO_ENTITY)}, {"name", "(no agents)"}});
  return {{"threads", std::move(list)}};
}

Json Adapter::source_json(const std::string& name, bool dims_library) {
  const syntax::Sources& sources = twin().replay().sources();
  const std::optional<uint32_t> file = driver::find_file(sources, name);
  Json json{{"name", name}};
  if (!file) return json;
  if (const std::optional<std::string> path = debugger_->files().path_of(sources, *file)) {
    json["path"] = *path;
    return json;
  }
  const std::pair text{name, std::string(sources.contents(*file))};
  if (std::ranges::count(texts_, text) == 0) texts_.push_back(text);
  json["sourceReference"] = std::ranges::find(texts_, text) - texts_.begin() + 1;
  json["origin"] = driver::is_library_path(name) ? "the standard library" : "as the game ran it";
  if (dims_library && driver::is_library_path(name)) json["presentationHint"] = "deemphasize";
  return json;
}

Json Adapter::source(const Json& arguments) {
  const size_t number = arguments.at("sourceReference");
  if (number == 0 || number > texts_.size()) throw Failure("there is no such source");
  return {{"content", texts_[number - 1].second}};
}

Json Adapter::stack_trace(const Json& arguments) {
  if (!is_stopped_) throw Failure("it is not stopped");
  const ruse_entity agent = agent_of(arguments);
  Json all = Json::array();
  std::map<std::string, Json> sources;
  const std::vector<StackEntry> stack = twin().exists(agent) ? stack_of(twin(), agent) : std::vector<StackEntry>();
  // An editor opens the first frame that is not dimmed. That should be the script's own, unless it stopped on a line of
  // the library or has no such frame.
  const Moment& moment = twin().moment();
  const auto is_own = [](const StackEntry& entry) { return !driver::is_library_path(entry.file); };
  const bool is_on_line = moment.agent == agent && (moment.is_line() || moment.fault != nullptr);
  const bool dims_library = std::ranges::any_of(stack, is_own) && (!is_on_line || is_own(stack.front()));
  for (const StackEntry& entry : stack) {
    if (entry.begins_strand) {
      frames_.push_back({agent, entry});
      all.push_back({{"id", frames_.size()},
                     {"name", "side by side with"},
                     {"line", 0},
                     {"column", 0},
                     {"presentationHint", "label"}});
    }
    frames_.push_back({agent, entry});
    Json frame{{"id", frames_.size()}, {"name", entry.name}, {"line", 0}, {"column", 0}};
    if (entry.line != 0) {
      if (!sources.contains(entry.file)) sources[entry.file] = source_json(entry.file, dims_library);
      frame.update({{"source", sources[entry.file]},
                    {"line", entry.line - 1 + first_line_},
                    {"column", entry.column - 1 + first_column_}});
    }
    all.push_back(std::move(frame));
  }
  const size_t first = std::min(arguments.value("startFrame", size_t{0}), all.size());
  const size_t levels = arguments.value("levels", size_t{0});
  const size_t count = levels == 0 ? all.size() - first : std::min(levels, all.size() - first);
  return {{"stackFrames", Json::array_t(all.begin() + first, all.begin() + first + count)},
          {"totalFrames", all.size()}};
}

Json Adapter::scopes(const Json& arguments) {
  const auto [agent, entry] = frame_of(arguments);
  std::vector<Display> own, queue;
  for (const Variable& variable : entry.variables) own.push_back(display_of(twin(), variable));
  for (const std::string& step : entry.queue) queue.push_back({std::to_string(queue.size() + 1), step});
  const std::pair<const char*, std::vector<Display>> groups[] = {
      {"Variables", own},
      {"Queue", queue},
      {"Keys", display_keys(twin(), agent, KeyGroup::keys)},
      {"Senses", display_keys(twin(), agent, KeyGroup::senses)},
      {"Cooldowns", display_keys(twin(), agent, KeyGroup::cooldowns)},
      {"World", {{"now", format_time(ruse_agent_now(twin().world(), agent)), "time"}}},
      {"Inside the library", display_keys(twin(), agent, KeyGroup::internal)},
  };
  Json list = Json::array();
  for (const auto& [name, displays] : groups) {
    if (!displays.empty())
      list.push_back({{"name", name}, {"variablesReference", handle_for(agent, displays)}, {"expensive", false}});
  }
  return {{"scopes", std::move(list)}};
}

Json Adapter::variables(const Json& arguments) {
  const VariablesHandle& holder = variables_of(arguments);
  Json list = Json::array();
  for (const Display& display : holder.displays) {
    Json variable{{"name", display.name},
                  {"value", display.text},
                  {"variablesReference", display.parts.empty() ? 0 : handle_for(holder.agent, display.parts)}};
    if (!display.type.empty()) variable["type"] = display.type;
    if (display.path.empty()) variable["presentationHint"] = {{"attributes", Json::array({"readOnly"})}};
    if (!display.path.empty()) variable["evaluateName"] = display.path;
    list.push_back(std::move(variable));
  }
  return {{"variables", std::move(list)}};
}

std::string Adapter::set_key(ruse_entity agent, const std::string& path, const std::string& value) {
  set_key_of(twin(), debugger_->feed(), agent, path, value);
  return fmt::format("{} of {} is {} from the game's next tick", path, twin().simulation().name_of(agent), value);
}

Json Adapter::set_variable(const Json& arguments) {
  const VariablesHandle& holder = variables_of(arguments);
  const auto display = std::ranges::find(holder.displays, arguments.at("name").get<std::string>(), &Display::name);
  if (display == holder.displays.end() || display->path.empty()) throw Failure("only keys and senses can be set");
  const std::string value = arguments.at("value");
  send_output(set_key(holder.agent, display->path, value) + '\n', false);
  return {{"value", value}};
}

Json Adapter::evaluate(const Json& arguments) {
  const std::string text(trimmed(arguments.at("expression").get_ref<const std::string&>()));
  const auto [agent, entry] = frame_of(arguments);
  const auto answer = [](const std::string& lines) {
    std::string shown = indented(lines, "");
    if (shown.ends_with('\n')) shown.pop_back();
    return Json{{"result", shown}, {"variablesReference", 0}};
  };
  if (text.starts_with(':')) {
    const std::string command = text.substr(0, text.find(' '));
    const std::string rest(trimmed(std::string_view(text).substr(command.size())));
    const FrameHandle about = agent == the_test ? latest_agents_frame() : FrameHandle{agent, entry};
    if (command == ":why") return answer(explain_why(twin(), about.agent, rest, {}));
    if (command == ":odds") return answer(explain_odds(twin(), about.agent, about.entry, rest, {}));
    throw Failure(fmt::format("there is no command `{}`; there are `:why [[not] WORD]` and `:odds [STEP]`", command));
  }
  // A hover or a watch must never change the game.
  if (const auto assignment = split_assignment(text); assignment && arguments.value("context", "") == "repl")
    return answer(set_key(agent, assignment->first, assignment->second));
  Display value = debugger_->evaluator().evaluate(twin(), agent, entry, text);
  return {{"result", value.text},
          {"type", value.type},
          {"variablesReference", value.parts.empty() ? 0 : handle_for(agent, std::move(value.parts))}};
}

Json Adapter::exception_info(const Json& /*arguments*/) {
  const ruse_fault* fault = twin().moment().fault;
  if (fault == nullptr) throw Failure("it has not stopped on a fault");
  return {{"exceptionId", "fault"}, {"description", fault->message}, {"breakMode", "always"}};
}

}  // namespace ruse::tools
