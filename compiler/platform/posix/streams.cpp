#include "compiler/platform/streams.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace ruse::platform {
namespace {

std::FILE* file_of(Stream stream) {
  return stream == Stream::input ? stdin : stream == Stream::output ? stdout : stderr;
}

int failure_of(Stream stream) { return std::ferror(file_of(stream)) == 0 ? 0 : errno != 0 ? errno : EIO; }

}  // namespace

bool is_terminal(Stream stream) { return isatty(fileno(file_of(stream))) != 0; }

bool takes_escape_codes(Stream stream) {
  const char* terminal = std::getenv("TERM");
  return is_terminal(stream) && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

int write(Stream stream, std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), file_of(stream));
  return failure_of(stream);
}

int flush(Stream stream) {
  std::fflush(file_of(stream));
  return failure_of(stream);
}

std::string read_input() {
  std::array<char, 1 << 16> bytes;
  while (true) {
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count >= 0) return {bytes.data(), static_cast<size_t>(count)};
    // A socket whose other end has closed without reading all is at its end too.
    if (errno == ECONNRESET || (errno == EINTR && is_terminal(Stream::input))) return "";
    if (errno != EINTR && errno != EAGAIN)
      throw std::system_error(errno, std::generic_category(), "cannot read standard input");
    // The program that started this one may have made the pipe non-blocking.
    wait_for_input(-1);
  }
}

bool wait_for_input(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, milliseconds) != 0;
}

std::string_view end_of_input_keys() { return "Ctrl-D"; }

}  // namespace ruse::platform
