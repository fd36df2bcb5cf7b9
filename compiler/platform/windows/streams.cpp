#include "compiler/platform/streams.h"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <future>
#include <system_error>
#include <thread>
#include <utility>

#include "compiler/platform/windows/api.h"

namespace ruse::platform {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::input    ? STD_INPUT_HANDLE
                      : stream == Stream::output ? STD_OUTPUT_HANDLE
                                                 : STD_ERROR_HANDLE);
}

std::FILE* file_of(Stream stream) { return stream == Stream::output ? stdout : stderr; }

int failure_of(Stream stream) {
  if (std::ferror(file_of(stream)) == 0) return 0;
  // The C library makes EINVAL of these.
  if (GetLastError() == ERROR_NO_DATA || GetLastError() == ERROR_PIPE_NOT_CONNECTED) return EPIPE;
  return errno != 0 ? errno : EIO;
}

// A console takes and gives UTF-16. Its bytes are in a code page that the shell has chosen, and shares with us.
int write_console(Stream stream, std::string_view text) {
  const std::wstring wide = widen(text);
  DWORD count = 0;
  return WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &count, nullptr) != 0 ? 0 : EIO;
}

std::string read_console() {
  constexpr wchar_t control_z = 26;
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    wchar_t part[4096];
    DWORD count = 0;
    if (ReadConsoleW(handle_of(Stream::input), part, ARRAYSIZE(part), &count, nullptr) == 0 || count == 0) {
      wait_for_interrupt_handler();
      return "";
    }
    line.append(part, count);
  }
  return line.starts_with(control_z) ? "" : narrow(line);
}

std::string read_now() {
  if (is_terminal(Stream::input)) return read_console();
  std::string bytes(1 << 16, '\0');
  DWORD count = 0;
  if (ReadFile(handle_of(Stream::input), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) == 0) {
    const DWORD error = GetLastError();
    if (error != ERROR_BROKEN_PIPE && error != ERROR_HANDLE_EOF)
      throw std::system_error(static_cast<int>(error), std::system_category(), "cannot read standard input");
  }
  bytes.resize(count);
  return bytes;
}

// Windows cannot wait for a pipe to have bytes. So once a tool has asked for that, a thread is always one read ahead.
// It is detached, since the program may end before the input does.
std::future<std::string> next_input;

std::future<std::string> read_ahead() {
  std::packaged_task<std::string()> task(read_now);
  std::future<std::string> result = task.get_future();
  std::thread(std::move(task)).detach();
  return result;
}

}  // namespace

// `_isatty` would count NUL.
bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool takes_escape_codes(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

int write(Stream stream, std::string_view bytes) {
  static const bool is_console[] = {false, is_terminal(Stream::output), is_terminal(Stream::error)};
  if (is_console[static_cast<size_t>(stream)]) return write_console(stream, bytes);
  std::fwrite(bytes.data(), 1, bytes.size(), file_of(stream));
  return failure_of(stream);
}

int flush(Stream stream) {
  std::fflush(file_of(stream));
  return failure_of(stream);
}

std::string read_input() {
  if (!next_input.valid()) return read_now();
  std::string bytes = next_input.get();
  if (!bytes.empty()) next_input = read_ahead();
  return bytes;
}

bool wait_for_input(int milliseconds) {
  if (!next_input.valid()) next_input = read_ahead();
  return next_input.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
}

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

}  // namespace ruse::platform
