// Serves a few pages to this user's browser, and to nobody else.
#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>

#include "link/platform.h"
#include "link/protocol.h"

namespace ruse::tools {

// It answers GET alone, one request a connection, and never waits for a browser.
class PageServer {
 public:
  struct Page {
    const char* type;
    std::string text;
  };
  // Gives the page with this name, which is what follows `address()`.
  using Finder = std::function<std::optional<Page>(const std::string& name)>;

  // Throws a Failure.
  PageServer();

  // It holds the secret.
  std::string address() const { return "http://" + host_ + folder_; }
  // Does what can be done at once. True if a page is still being sent.
  bool serve(const Finder& find);

 private:
  struct Connection {
    game_link::Socket socket;
    game_link::Clock::time_point deadline;
    std::string request, response;
    size_t sent = 0;
  };

  // False once it is done with.
  bool serve(Connection& connection, const Finder& find) const;
  std::string answer(const std::string& request, const Finder& find) const;

  game_link::Socket listener_ = game_link::Socket::listen();
  std::string host_, folder_;
  std::list<Connection> connections_;
};

}  // namespace ruse::tools
