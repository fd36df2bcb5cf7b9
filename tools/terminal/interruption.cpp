#include "tools/terminal/interruption.h"

#include <atomic>

#include "compiler/platform/process.h"

namespace ruse::tools {
namespace {

// The threads of a batch read it too.
std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may not take a lock");

}  // namespace

Interruption::Interruption() : previous_(platform::handle_interrupts([](int) { interrupted = true; })) {}
Interruption::~Interruption() { platform::handle_interrupts(previous_); }

bool Interruption::requested() { return interrupted; }
void Interruption::clear() { interrupted = false; }

}  // namespace ruse::tools
