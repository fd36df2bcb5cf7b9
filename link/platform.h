// All that the link and its tools need of an operating system: loopback sockets, randomness and private files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ruse::game_link {

// A TCP socket on 127.0.0.1, which never blocks and which child processes do not inherit.
class Socket {
 public:
  Socket() = default;
  Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  Socket& operator=(Socket other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Socket();

  // These three give a closed socket if they fail. The system picks the port to listen on.
  static Socket listen();
  static Socket connect(uint16_t port);
  [[nodiscard]] Socket accept() const;

  explicit operator bool() const { return handle_ != -1; }
  [[nodiscard]] uint16_t port() const;

  // These give how many bytes they have moved, or -1 if the other end has gone.
  ptrdiff_t receive(void* bytes, size_t size) const;
  ptrdiff_t send(const void* bytes, size_t size) const;
  // Until there is something to receive or to accept, or so much time has passed.
  void wait(int milliseconds) const;

 private:
  explicit Socket(intptr_t handle);

  intptr_t handle_ = -1;
};

// From the system's source of secrets. Empty if it has none.
std::string random_hex(size_t digits);

uint32_t own_process();
bool is_process_running(uint32_t process);

// Paths are UTF-8 on every system.
std::string absolute_path(const std::string& path);
void remove_file(const std::string& path);

// Where this user's games leave their addresses. Empty if the environment names no place.
std::string address_folder();
// Makes the file, and its folder, so that only this user can read them. Gives nothing, or why it cannot.
std::string write_private_file(const std::string& path, std::string_view text);
// Nothing unless it is a small, plain file of this user's, which nobody else can read or write.
std::optional<std::string> read_private_file(const std::string& path);

}  // namespace ruse::game_link
