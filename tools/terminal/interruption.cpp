#include "tools/terminal/interruption.h"

#include <atomic>
#include <csignal>

namespace ruse::tools {
namespace {

// The threads of a batch read it too.
std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may not take a lock");

using SignalHandler = void (*)(int);

// Unlike std::signal, this does not restart a read, so Ctrl-C also ends the wait for a line.
SignalHandler handle_interrupts(SignalHandler handler) {
  struct sigaction wanted{};
  struct sigaction previous{};
  wanted.sa_handler = handler;
  sigaction(SIGINT, &wanted, &previous);
  return previous.sa_handler;
}

}  // namespace

Interruption::Interruption() : previous_(handle_interrupts([](int) { interrupted = true; })) {}
Interruption::~Interruption() { handle_interrupts(previous_); }

bool Interruption::requested() { return interrupted; }
void Interruption::clear() { interrupted = false; }

}  // namespace ruse::tools
