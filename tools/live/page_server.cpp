#include "tools/live/page_server.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "tools/common/failure.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

constexpr size_t longest_request = 65536;
constexpr size_t most_connections = 64;
constexpr std::chrono::seconds longest_silence(10);

// `name` is in lower case.
std::vector<std::string> header_values(std::string request, std::string_view name) {
  std::ranges::transform(request, request.begin(), [](unsigned char byte) { return std::tolower(byte); });
  const std::string start = fmt::format("\r\n{}:", name);
  std::vector<std::string> values;
  for (size_t at = request.find(start); at != std::string::npos; at = request.find(start, at + 1)) {
    const std::string_view rest = std::string_view(request).substr(at + start.size());
    values.emplace_back(trimmed(rest.substr(0, rest.find('\r'))));
  }
  return values;
}

std::string http_response(std::string_view status, const PageServer::Page& page) {
  return fmt::format(
      "HTTP/1.1 {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n"
      "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n"
      "Content-Security-Policy: frame-ancestors 'self'\r\nCross-Origin-Resource-Policy: same-origin\r\n\r\n{}",
      status, page.type, page.text.size(), page.text);
}

}  // namespace

PageServer::PageServer() {
  const std::string secret = game_link::random_hex(32);
  if (secret.empty()) throw Failure("the system gives no random numbers for a secret");
  if (!listener_) throw Failure("cannot listen on the loopback address");
  host_ = fmt::format("127.0.0.1:{}", listener_.port());
  folder_ = '/' + secret + '/';
}

bool PageServer::serve(const Finder& find) {
  if (game_link::Socket socket = listener_.accept()) {
    if (connections_.size() == most_connections) connections_.pop_front();
    connections_.push_back({std::move(socket), game_link::Clock::now() + longest_silence});
  }
  connections_.remove_if([&](Connection& connection) { return !serve(connection, find); });
  return std::ranges::any_of(connections_, [](const Connection& connection) { return !connection.response.empty(); });
}

bool PageServer::serve(Connection& connection, const Finder& find) const {
  if (connection.response.empty()) {
    std::array<char, 8192> bytes;
    const ptrdiff_t count = connection.socket.receive(bytes.data(), bytes.size());
    if (count < 0 || connection.request.size() > longest_request) return false;
    connection.request.append(bytes.data(), count);
    if (const size_t end = connection.request.find("\r\n\r\n"); end != std::string::npos)
      connection.response = answer(connection.request.substr(0, end + 2), find);
  }
  while (connection.sent < connection.response.size()) {
    const ptrdiff_t count =
        connection.socket.send(&connection.response[connection.sent], connection.response.size() - connection.sent);
    if (count < 0) return false;
    if (count == 0) break;
    connection.sent += count;
    connection.deadline = game_link::Clock::now() + longest_silence;
    if (connection.sent == connection.response.size()) return false;
  }
  return game_link::Clock::now() < connection.deadline;
}

std::string PageServer::answer(const std::string& request, const Finder& find) const {
  // Another site's script names itself in Origin; or, if it has pointed its own name at this machine, in Host.
  const std::vector<std::string> origins = header_values(request, "origin");
  const bool is_from_here = header_values(request, "host") == std::vector{host_} &&
                            (origins.empty() || origins == std::vector{"http://" + host_});
  const std::string start = "GET " + folder_;
  if (!is_from_here || !game_link::is_same_secret(std::string_view(request).substr(0, start.size()), start))
    return http_response("403 Forbidden", {"text/plain", "Open the address that `ruse view --live` printed.\n"});
  const std::optional<Page> page =
      find(request.substr(start.size(), request.find_first_of(" ?\r", start.size()) - start.size()));
  return page ? http_response("200 OK", *page)
              : http_response("404 Not Found", {"text/plain", "There is no such page.\n"});
}

}  // namespace ruse::tools
