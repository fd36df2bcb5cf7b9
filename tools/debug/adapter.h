// The protocol's requests, in terms of the debugger.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/debugger.h"
#include "tools/debug/serve.h"
#include "tools/lsp/protocol/channel.h"

namespace ruse::tools {

class Adapter {
 public:
  explicit Adapter(TargetOpener open) : open_(std::move(open)) {}

  void serve();

 private:
  // Each gives the body of its response, or throws.
  using Handler = Json (Adapter::*)(const Json& arguments);

  // What the editor's numbers stand for. They last for one stop.
  struct FrameHandle {
    ruse_entity agent;
    StackEntry entry;
  };
  struct VariablesHandle {
    ruse_entity agent;
    std::vector<Display> displays;
  };

  // adapter.cpp: messages, and the life of a session.
  void serve_requests(int milliseconds);
  void serve_request(const std::string& content);
  void send(Json message);
  void send_event(const char* name, Json body = Json::object());
  void send_output(const std::string& lines, bool is_from_script);
  void stay_stopped(const Stop& stop);
  void advance();
  Debugger& debugger();
  Twin& twin();
  Json initialize(const Json& arguments);
  Json launch(const Json& arguments) { return open(arguments, false); }
  Json attach(const Json& arguments) { return open(arguments, true); }
  Json open(const Json& arguments, bool attaches);
  Json configuration_done(const Json& arguments);
  Json disconnect(const Json& arguments);
  Json go_on(const std::string& command, const Json& arguments);
  Json pause(const Json& arguments);

  // breakpoint_requests.cpp
  Json set_breakpoints(const Json& arguments);
  Json set_function_breakpoints(const Json& arguments);
  Json set_data_breakpoints(const Json& arguments);
  Json set_exception_breakpoints(const Json& arguments);
  Json data_breakpoint_info(const Json& arguments);
  Json replace_breakpoints(Breakpoint::Kind kind, const std::string& file, std::vector<Breakpoint> breakpoints);
  Json json_of(const Breakpoint& breakpoint) const;
  void report_bindings();

  // inspection_requests.cpp
  Json threads(const Json& arguments);
  Json stack_trace(const Json& arguments);
  Json scopes(const Json& arguments);
  Json variables(const Json& arguments);
  Json set_variable(const Json& arguments);
  Json evaluate(const Json& arguments);
  Json source(const Json& arguments);
  Json exception_info(const Json& arguments);
  int thread_of(ruse_entity agent);
  ruse_entity agent_of(const Json& arguments) const;
  FrameHandle latest_agents_frame();
  FrameHandle frame_of(const Json& arguments);
  const VariablesHandle& variables_of(const Json& arguments) const;
  int handle_for(ruse_entity agent, std::vector<Display> displays);
  Json source_json(const std::string& name, bool dims_library);
  std::string set_key(ruse_entity agent, const std::string& path, const std::string& value);

  TargetOpener open_;
  lsp::Channel channel_;
  int last_sequence_ = 0;
  std::optional<std::vector<Json>> deferred_;  // the events that must follow the response to the present request
  int first_line_ = 1, first_column_ = 1;

  std::optional<Debugger> debugger_;
  bool is_configured_ = false, is_stopped_ = false, is_over_ = false, has_quit_ = false;
  bool never_stops_ = false;
  ruse_entity focus_ = RUSE_NO_ENTITY;         // the agent of the latest stop, or the test
  ruse_entity latest_agent_ = RUSE_NO_ENTITY;  // likewise, but never the test
  std::map<int, Json> reported_;               // what the editor was last told of each breakpoint

  std::map<ruse_entity, int> threads_;
  std::vector<FrameHandle> frames_;
  std::deque<VariablesHandle> variables_;
  std::vector<std::pair<std::string, std::string>> texts_;  // the files that are not on the disk, by name
};

}  // namespace ruse::tools
