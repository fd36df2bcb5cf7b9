// What ends a command, or one line at a prompt.
#pragma once

#include <stdexcept>

namespace ruse::tools {

// The input is at fault. The message is for the user; it is empty if all has been said, as by diagnostics.
// It must not be thrown through the runtime, which has no exceptions.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The command line is at fault.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace ruse::tools
