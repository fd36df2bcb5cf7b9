#include "tools/terminal/interruption.h"

#include <csignal>

namespace ruse::tools {
namespace {

volatile std::sig_atomic_t interrupted = 0;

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

Interruption::Interruption() : previous_(handle_interrupts([](int) { interrupted = 1; })) {}
Interruption::~Interruption() { handle_interrupts(previous_); }

bool Interruption::requested() { return interrupted != 0; }
void Interruption::clear() { interrupted = 0; }

}  // namespace ruse::tools
