#include "compiler/platform/process.h"

#include <sys/mman.h>

#include <cerrno>
#include <csignal>

namespace ruse::platform {

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

// Unlike std::signal, this does not restart a read, so Ctrl-C also ends the wait for a line.
InterruptHandler handle_interrupts(InterruptHandler handler) {
  struct sigaction wanted{};
  struct sigaction previous{};
  wanted.sa_handler = handler;
  sigaction(SIGINT, &wanted, &previous);
  return previous.sa_handler;
}

bool is_process_running(uint32_t process) {
  return process != 0 && process <= INT32_MAX && (kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH);
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(memory, size, MADV_HUGEPAGE);
#endif
}

}  // namespace ruse::platform
