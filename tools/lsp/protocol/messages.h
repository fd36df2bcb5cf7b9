// What the server sends, as JSON-RPC.
#pragma once

#include <string>

#include "tools/lsp/protocol/json.h"

namespace ruse::lsp {

enum class ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_parameters = -32602,
  not_initialised = -32002,
  request_failed = -32803,
};

void send_result(const Json& id, Json result);
void send_error(const Json& id, ErrorCode code, const std::string& message);
void send_notification(const char* method, Json parameters);
// Nothing waits for the answer: if the editor refuses, the server can do no better.
void send_request(const char* method, Json parameters);

}  // namespace ruse::lsp
