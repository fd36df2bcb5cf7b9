#include "tools/lsp/protocol/messages.h"

#include "tools/lsp/protocol/channel.h"

namespace ruse::lsp {
namespace {

void send(Json message, const char* key, Json content) {
  message["jsonrpc"] = "2.0";
  message[key] = std::move(content);
  // As ASCII, so that no control character is raw in a log or on a terminal.
  Channel::send(message.dump(-1, ' ', true, Json::error_handler_t::replace));
}

}  // namespace

void send_result(const Json& id, Json result) { send(object({{"id", id}}), "result", std::move(result)); }

void send_error(const Json& id, ErrorCode code, const std::string& message) {
  send(object({{"id", id}}), "error", object({{"code", static_cast<int>(code)}, {"message", message}}));
}

void send_notification(const char* method, Json parameters) {
  send(object({{"method", method}}), "params", std::move(parameters));
}

void send_request(const char* method, Json parameters) {
  static int last_id = 0;
  send(object({{"id", ++last_id}, {"method", method}}), "params", std::move(parameters));
}

}  // namespace ruse::lsp
