// Serves a few pages to this user's browser, and to nobody else.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace ruse::tools {

// It talks to browsers on threads of its own, so a slow one holds nothing up. The pages are made on the owner's thread.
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
  ~PageServer();

  // It holds the secret.
  std::string address() const;
  // Makes the pages that have been asked for. If there are none, it waits so long for one.
  void serve(const Finder& find, std::chrono::milliseconds patience);

 private:
  class Http;

  std::unique_ptr<Http> http_;
};

}  // namespace ruse::tools
