// How far a batch has come, as one line on standard error, if that is a terminal.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <utility>

#include "tools/terminal/columns.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

class ProgressBar {
 public:
  explicit ProgressBar(double total) : total_(total) {}
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(uint64_t done) {
    constexpr int columns = 30;
    const Clock::time_point now = Clock::now();
    if (!Console::err.is_terminal() || (visible_ && now - drawn_at_ < std::chrono::milliseconds(100))) return;
    const double share = static_cast<double>(done) / total_;
    const double elapsed = std::chrono::duration<double>(now - started_).count();
    const std::string left = elapsed < 1 || done == 0 ? "" : fmt::format(", {:.0f}s left", elapsed / share - elapsed);
    Console::err.show_status(
        fmt::format("▕{:<{}}▏ {} of {:.0f} runs{}", bar(share, columns), columns, done, total_, left));
    visible_ = true;
    drawn_at_ = now;
  }

  void clear() {
    if (std::exchange(visible_, false)) Console::err.show_status("");
  }

 private:
  using Clock = std::chrono::steady_clock;

  double total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_at_;
  bool visible_ = false;
};

}  // namespace ruse::tools
