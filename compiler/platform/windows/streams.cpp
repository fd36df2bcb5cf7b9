#include "compiler/platform/streams.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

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

[[noreturn]] void fail_to_read(DWORD error) {
  throw std::system_error(static_cast<int>(error), std::system_category(), "cannot read standard input");
}

// The result of one read from a file or a pipe.
struct Chunk {
  char bytes[1 << 16];
  DWORD count;
  DWORD error;

  void read() {
    count = 0;
    error = ReadFile(handle_of(Stream::input), bytes, sizeof bytes, &count, nullptr) != 0 ? 0 : GetLastError();
  }

  std::string text() const {
    if (error != 0 && error != ERROR_BROKEN_PIPE && error != ERROR_HANDLE_EOF) fail_to_read(error);
    return {bytes, count};
  }
} chunk;

// Windows cannot wait for a pipe to have bytes. So once a tool has asked for that, a thread is always one chunk ahead.
// The program may end before its input does, and Windows then kills the thread. So it is not a std::thread, which could
// die holding a lock of MinGW's that the program needs to end.
HANDLE chunk_is_wanted = nullptr;
HANDLE chunk_is_ready = nullptr;

DWORD WINAPI read_ahead(void* /*unused*/) {
  do {
    chunk.read();
    SetEvent(chunk_is_ready);
  } while (WaitForSingleObject(chunk_is_wanted, INFINITE) == WAIT_OBJECT_0);
  return 0;
}

void start_reading_ahead() {
  chunk_is_wanted = CreateEventW(nullptr, /*bManualReset=*/FALSE, FALSE, nullptr);
  chunk_is_ready = CreateEventW(nullptr, /*bManualReset=*/TRUE, FALSE, nullptr);
  if (chunk_is_wanted == nullptr || chunk_is_ready == nullptr ||
      CreateThread(nullptr, 0, read_ahead, nullptr, 0, nullptr) == nullptr)
    fail_to_read(GetLastError());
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
  if (chunk_is_ready == nullptr) {
    if (is_terminal(Stream::input)) return read_console();
    chunk.read();
    return chunk.text();
  }
  WaitForSingleObject(chunk_is_ready, INFINITE);
  std::string bytes = chunk.text();
  if (!bytes.empty()) {
    ResetEvent(chunk_is_ready);
    SetEvent(chunk_is_wanted);
  }
  return bytes;
}

bool wait_for_input(int milliseconds) {
  if (chunk_is_ready == nullptr) start_reading_ahead();
  return WaitForSingleObject(chunk_is_ready, milliseconds) == WAIT_OBJECT_0;
}

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

}  // namespace ruse::platform
