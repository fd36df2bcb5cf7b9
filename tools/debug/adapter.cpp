#include "tools/debug/adapter.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/common/text.h"

namespace ruse::tools {

void serve_debugger(const TargetOpener& open) { Adapter(open).serve(); }

void Adapter::serve() {
  while (!has_quit_) {
    const bool is_playing = debugger_ && is_configured_ && !is_over_;
    serve_requests(is_playing ? 0 : 10);
    if (is_playing && !has_quit_) advance();
  }
}

void Adapter::advance() {
  try {
    is_over_ = !debugger_->advance();
  } catch (const Failure& failure) {
    send_event("output", {{"category", "important"}, {"output", indented(failure.what(), "")}});
    is_over_ = true;
  }
  if (!is_over_) return;
  debugger_.reset();
  send_event("terminated");
}

void Adapter::serve_requests(int milliseconds) {
  if (channel_.has_input(milliseconds)) {
    const std::optional<std::string> content = channel_.receive();
    has_quit_ = has_quit_ || !content;
    if (content) serve_request(*content);
  }
  if (!debugger_ || has_quit_) return;
  if (const std::string news = debugger_->files().send_edits(); !news.empty()) send_output(news, false);
}

void Adapter::serve_request(const std::string& content) {
  static const std::map<std::string, Handler> handlers = {
      {"initialize", &Adapter::initialize},
      {"launch", &Adapter::launch},
      {"attach", &Adapter::attach},
      {"configurationDone", &Adapter::configuration_done},
      {"disconnect", &Adapter::disconnect},
      {"pause", &Adapter::pause},
      {"setBreakpoints", &Adapter::set_breakpoints},
      {"setFunctionBreakpoints", &Adapter::set_function_breakpoints},
      {"setDataBreakpoints", &Adapter::set_data_breakpoints},
      {"setExceptionBreakpoints", &Adapter::set_exception_breakpoints},
      {"dataBreakpointInfo", &Adapter::data_breakpoint_info},
      {"threads", &Adapter::threads},
      {"stackTrace", &Adapter::stack_trace},
      {"scopes", &Adapter::scopes},
      {"variables", &Adapter::variables},
      {"setVariable", &Adapter::set_variable},
      {"evaluate", &Adapter::evaluate},
      {"source", &Adapter::source},
      {"exceptionInfo", &Adapter::exception_info},
  };
  // No request is nested deeply, and copying one that is would overflow the stack.
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 32; };
  const Json request = Json::parse(lsp::with_valid_unicode(content), is_shallow, false);
  if (!request.is_object() || !request.contains("command") || !request["command"].is_string())
    return send_output("The editor has sent something that is not a request.\n", false);

  const std::string command = request["command"];
  Json response{
      {"type", "response"}, {"request_seq", request.value("seq", Json(0))}, {"command", command}, {"success", true}};
  deferred_.emplace();
  try {
    Json arguments = request.value("arguments", Json());
    if (arguments.is_null()) arguments = Json::object();
    const auto handler = handlers.find(command);
    response["body"] = handler != handlers.end() ? (this->*handler->second)(arguments) : go_on(command, arguments);
  } catch (const Json::exception& failure) {
    const std::string_view cause = failure.what();
    response["message"] =
        fmt::format("the arguments of `{}` are wrong: {}", command, cause.substr(cause.find("] ") + 2));
  } catch (const std::exception& failure) {
    response["message"] = *failure.what() != '\0' ? failure.what() : "it has errors, which are on standard error";
  }
  response["success"] = !response.contains("message");
  const std::vector<Json> events = *std::exchange(deferred_, std::nullopt);
  send(std::move(response));
  for (const Json& event : events) send(event);
}

void Adapter::send(Json message) {
  if (deferred_) return deferred_->push_back(std::move(message));
  message["seq"] = ++last_sequence_;
  try {
    lsp::Channel::send(json_text(message));
  } catch (const std::runtime_error&) {
    // This may be inside the twin's tick, which nothing may be thrown through.
    has_quit_ = true;
  }
}

void Adapter::send_event(const char* name, Json body) {
  send({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

// An editor's console takes escape codes as a terminal does.
void Adapter::send_output(const std::string& lines, bool is_from_script) {
  send_event("output", {{"category", is_from_script ? "stdout" : "console"}, {"output", indented(lines, "")}});
}

void Adapter::stay_stopped(const Stop& stop) {
  if (never_stops_) return debugger_->run();
  const std::vector<ruse_entity> agents = twin().simulation().agents();
  if (stop.agent != RUSE_NO_ENTITY) focus_ = stop.agent;
  if (focus_ != the_test && focus_ != RUSE_NO_ENTITY) latest_agent_ = focus_;
  if (focus_ != the_test && std::ranges::count(agents, focus_) == 0)
    focus_ = agents.empty() ? RUSE_NO_ENTITY : agents.front();
  Json body{{"reason", stop.reason}, {"threadId", thread_of(focus_)}, {"allThreadsStopped", true}};
  if (!stop.description.empty()) body["description"] = body["text"] = stop.description;
  if (stop.breakpoint != 0) body["hitBreakpointIds"] = {stop.breakpoint};
  // An editor has room for only a few words of the description.
  if (stop.breakpoint != 0 && stop.reason != "function breakpoint" && !stop.description.empty())
    send_output(stop.description + '\n', false);
  send_event("stopped", std::move(body));
  for (is_stopped_ = true; is_stopped_ && !has_quit_;) serve_requests(10);
  if (has_quit_) debugger_->leave();
  frames_.clear();
  variables_.clear();
}

Debugger& Adapter::debugger() {
  if (!debugger_) throw Failure(is_over_ ? "the run is over" : "nothing has been launched or attached to");
  return *debugger_;
}

Twin& Adapter::twin() {
  if (debugger().twin() == nullptr) throw Failure("the game has not ticked yet");
  return *debugger_->twin();
}

Json Adapter::initialize(const Json& arguments) {
  if (arguments.value("pathFormat", "path") != "path") throw Failure("the only `pathFormat` is `path`");
  first_line_ = arguments.value("linesStartAt1", true) ? 1 : 0;
  first_column_ = arguments.value("columnsStartAt1", true) ? 1 : 0;
  const Json faults{{"filter", "fault"}, {"label", "Faults"}, {"default", true}};
  return {{"supportsConfigurationDoneRequest", true},
          {"supportsConditionalBreakpoints", true},
          {"supportsFunctionBreakpoints", true},
          {"supportsDataBreakpoints", true},
          {"supportsStepBack", true},
          {"supportsSetVariable", true},
          {"supportsEvaluateForHovers", true},
          {"supportsExceptionInfoRequest", true},
          {"exceptionBreakpointFilters", Json::array({faults})}};
}

Json Adapter::open(const Json& arguments, bool attaches) {
  if (debugger_ || is_over_) throw Failure("this session has been used; start another");
  const bool stops_on_entry = arguments.value("stopOnEntry", false);
  const bool steps_into_library = arguments.value("stepIntoLibrary", false);
  never_stops_ = arguments.value("noDebug", false);
  debugger_.emplace(
      open_(arguments, attaches),
      Debugger::Listener{[this](const Stop& stop) { stay_stopped(stop); },
                         [this](const std::string& lines, bool is_from_script) { send_output(lines, is_from_script); },
                         [this] { report_bindings(); }});
  try {
    // A game that is in a menu may not tick for long. Its breakpoints are then bound when it does.
    for (int tries = 0; tries < 100 && debugger_->twin() == nullptr; ++tries) debugger_->try_to_start();
  } catch (const std::exception&) {
    debugger_.reset();
    throw;
  }
  debugger_->steps_into_library = steps_into_library;
  if (stops_on_entry) debugger_->stop_on_entry();
  send_event("initialized");
  return Json::object();
}

Json Adapter::configuration_done(const Json& /*arguments*/) {
  is_configured_ = true;
  return Json::object();
}

// A game always runs on: the link has no request that ends it.
Json Adapter::disconnect(const Json& /*arguments*/) {
  has_quit_ = true;
  return Json::object();
}

Json Adapter::go_on(const std::string& command, const Json& arguments) {
  static const std::map<std::string, void (*)(Debugger&, ruse_entity)> ways = {
      {"continue", [](Debugger& debugger, ruse_entity) { debugger.run(); }},
      {"reverseContinue", [](Debugger& debugger, ruse_entity) { debugger.run_back(); }},
      {"next", [](Debugger& debugger, ruse_entity agent) { debugger.step(agent, Step::Kind::over); }},
      {"stepIn", [](Debugger& debugger, ruse_entity agent) { debugger.step(agent, Step::Kind::into); }},
      {"stepOut", [](Debugger& debugger, ruse_entity agent) { debugger.step(agent, Step::Kind::out); }},
      {"stepBack", [](Debugger& debugger, ruse_entity agent) { debugger.step_back(agent); }},
  };
  const auto way = ways.find(command);
  if (way == ways.end()) throw Failure(fmt::format("the request `{}` is not supported", command));
  if (!is_stopped_) throw Failure("it is not stopped");
  way->second(debugger(), agent_of(arguments));
  is_stopped_ = false;
  return {{"allThreadsContinued", true}};
}

Json Adapter::pause(const Json& arguments) {
  if (!is_stopped_) debugger().pause(agent_of(arguments));
  return Json::object();
}

}  // namespace ruse::tools
