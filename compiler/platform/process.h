// This process, its memory, and other processes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruse::platform {

// For the start of `main`. The standard streams then carry exact bytes, and a write that fails does not end the
// program.
void prepare_process();

// Sets what Ctrl-C calls, and gives the handler that it replaces. A handler may run on any thread, or in a signal.
using InterruptHandler = void (*)(int);
InterruptHandler handle_interrupts(InterruptHandler handler);

bool is_process_running(uint32_t process);

// A hint that all of this memory will soon be written.
void prefer_huge_pages(void* memory, size_t size);

}  // namespace ruse::platform
