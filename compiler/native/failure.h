#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "compiler/native/native.h"

namespace ruse::native {

// Thrown within the back end, and turned into a Result where it is left.
struct Failure : std::runtime_error {
  template <class... Arguments>
  explicit Failure(fmt::format_string<Arguments...> text, Arguments&&... arguments)
      : std::runtime_error(fmt::format(text, std::forward<Arguments>(arguments)...)) {}
};

template <class Work>
auto catching_failures(Work work) -> Result<decltype(work())> {
  try {
    return {work(), {}};
  } catch (const Failure& failure) {
    return {{}, failure.what()};
  }
}

}  // namespace ruse::native
