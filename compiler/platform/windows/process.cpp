#include "compiler/platform/process.h"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdio>

#include "compiler/platform/windows/api.h"

namespace ruse::platform {
namespace {

std::atomic<InterruptHandler> interrupt_handler = nullptr;
std::atomic<bool> has_handler_run = false;

BOOL WINAPI on_console_event(DWORD event) {
  const InterruptHandler handler = interrupt_handler;
  if (event != CTRL_C_EVENT || handler == nullptr) return FALSE;
  handler(0);
  has_handler_run = true;
  return TRUE;
}

}  // namespace

void prepare_process() {
  // Or each `\n` would gain a `\r`.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // Windows buffers it if it is a pipe.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

InterruptHandler handle_interrupts(InterruptHandler handler) {
  [[maybe_unused]] static const BOOL is_set = SetConsoleCtrlHandler(on_console_event, TRUE);
  has_handler_run = false;
  return interrupt_handler.exchange(handler);
}

void wait_for_interrupt_handler() {
  for (int turn = 0; turn < 100 && !has_handler_run; ++turn) Sleep(10);
}

bool is_process_running(uint32_t process) {
  const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (handle == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool is_running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return is_running;
}

// Windows gives them only to a user with a special right.
void prefer_huge_pages(void* /*memory*/, size_t /*size*/) {}

}  // namespace ruse::platform
