#include "tools/live/page_server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <array>
#include <condition_variable>
#include <future>
#include <mutex>

#include "link/platform.h"
#include "link/protocol.h"
#include "tools/common/failure.h"

namespace ruse::tools {
namespace {

constexpr size_t longest_request = 65536;
constexpr std::chrono::seconds longest_silence(2), time_to_ask(10);

// The library bounds each wait for bytes, but not a request's whole time, nor in Debian 12 the size of its headers.
// So this gathers the headers within both bounds before the library reads them. It takes one request, with no body.
class BoundedServer : public httplib::Server {
  bool process_and_close_socket(socket_t socket) override {
    httplib::detail::BufferStream stream;  // the request, and then the response
    const std::string& bytes = stream.get_buffer();
    if (receive_headers(socket, stream)) {
      size_t sent = bytes.size();
      respond(*this, stream);
      while (sent < bytes.size() && is_open()) {
        const auto count = httplib::detail::send_socket(socket, &bytes[sent], bytes.size() - sent, 0);
        if (count <= 0) break;
        sent += count;
      }
    }
    return httplib::detail::close_socket(socket) == 0;
  }

  bool is_open() const { return svr_sock_ != INVALID_SOCKET; }

  bool receive_headers(socket_t socket, httplib::detail::BufferStream& stream) const {
    const auto deadline = game_link::Clock::now() + time_to_ask;
    std::array<char, 8192> piece;
    while (stream.get_buffer().find("\r\n\r\n") == std::string::npos) {
      if (!is_open() || game_link::Clock::now() > deadline) return false;
      const auto count = httplib::detail::read_socket(socket, piece.data(), piece.size(), 0);
      if (count <= 0 || stream.get_buffer().size() + count > longest_request) return false;
      stream.write(piece.data(), count);
    }
    return true;
  }

  // A template, since the library takes the addresses of both ends from version 0.18 on.
  template <typename Self>
  static void respond(Self& self, httplib::Stream& stream) {
    // Compressing a page takes far longer than sending it over the loopback.
    const auto send_whole = [](httplib::Request& request) {
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
    };
    bool is_closed = false;
    if constexpr (requires { self.process_request(stream, true, is_closed, send_whole); }) {
      self.process_request(stream, true, is_closed, send_whole);
    } else {
      self.process_request(stream, "", 0, "", 0, true, is_closed, send_whole);
    }
  }
};

}  // namespace

class PageServer::Http {
 public:
  Http() {
    const std::string secret = game_link::random_hex(32);
    if (secret.empty()) throw Failure("the system gives no random numbers for a secret");
    // The library's own options would let another program listen on the same port.
    server_.set_socket_options([](socket_t) {});
    server_.set_read_timeout(longest_silence).set_write_timeout(longest_silence);
    server_.set_default_headers({{"Cache-Control", "no-store"},
                                 {"Referrer-Policy", "no-referrer"},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"Content-Security-Policy", "frame-ancestors 'self'"},
                                 {"Cross-Origin-Resource-Policy", "same-origin"}});
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      answer(request, response);
      return httplib::Server::HandlerResponse::Handled;
    });
    const int port = server_.bind_to_any_port("127.0.0.1");
    if (port < 0) throw Failure("cannot listen on the loopback address");
    host_ = fmt::format("127.0.0.1:{}", port);
    folder_ = '/' + secret + '/';
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
  }

  // The server cannot be stopped before it has begun to listen. A worker whose order is dropped answers with an error.
  ~Http() {  // NOLINT(bugprone-exception-escape): only a future that has no state would throw
    bool is_stopping = false;
    while (listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
      if (server_.is_running() && !std::exchange(is_stopping, true)) server_.stop();
      const std::lock_guard lock(mutex_);
      orders_.clear();
    }
  }

  std::string address() const { return "http://" + host_ + folder_; }

  void serve(const Finder& find, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    has_orders_.wait_for(lock, patience, [this] { return !orders_.empty(); });
    std::vector<Order> orders = std::exchange(orders_, {});
    lock.unlock();
    for (Order& order : orders) order.page.set_value(find(order.name));
  }

 private:
  struct Order {
    std::string name;
    std::promise<std::optional<Page>> page;
  };

  // Another site's script names itself in Origin; or, if it has pointed its own name at this machine, in Host.
  bool is_allowed(const httplib::Request& request) const {
    const auto has_only = [&](const char* header, const std::string& value) {
      return request.get_header_value_count(header) == 1 && request.get_header_value(header) == value;
    };
    return request.method == "GET" && has_only("Host", host_) &&
           (!request.has_header("Origin") || has_only("Origin", "http://" + host_)) &&
           game_link::is_same_secret(std::string_view(request.path).substr(0, folder_.size()), folder_);
  }

  std::future<std::optional<Page>> order(std::string name) {
    const std::lock_guard lock(mutex_);
    has_orders_.notify_one();
    return orders_.emplace_back(Order{std::move(name)}).page.get_future();
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    const auto give = [&](int status, const Page& page) {
      response.status = status;
      response.set_content(page.text, fmt::format("{}; charset=utf-8", page.type));
    };
    if (!is_allowed(request)) return give(403, {"text/plain", "Open the address that `ruse view --live` printed.\n"});
    const std::optional<Page> page = order(request.path.substr(folder_.size())).get();
    if (!page) return give(404, {"text/plain", "There is no such page.\n"});
    give(200, *page);
  }

  std::string host_, folder_;
  std::mutex mutex_;
  std::condition_variable has_orders_;
  std::vector<Order> orders_;
  BoundedServer server_;
  std::future<void> listening_;
};

PageServer::PageServer() : http_(std::make_unique<Http>()) {}

PageServer::~PageServer() = default;

std::string PageServer::address() const { return http_->address(); }

void PageServer::serve(const Finder& find, std::chrono::milliseconds patience) { http_->serve(find, patience); }

}  // namespace ruse::tools
