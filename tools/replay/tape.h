// A recording's bytes, which may still be arriving.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "tools/replay/contents.h"

namespace ruse::tools {

class Tape {
 public:
  // An empty one, to append to.
  Tape() = default;
  // A whole recording. Throws a Failure if the bytes are none.
  explicit Tape(std::string bytes);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;

  // Takes what a world has written, cut where its calls of `write` were. Throws a Failure if that is no recording, or
  // if the tape is full.
  void append(std::string bytes);
  // Nothing more will come.
  void close() { is_closed_ = true; }

  bool is_closed() const { return is_closed_; }
  // A game adds its source after the start, so that comes with the first tick.
  bool can_be_played() const { return contents_ && (is_closed_ || contents_->step_count > 0); }
  const RecordingContents& contents() const { return *contents_; }
  // The first has the header and the start. Each of the rest is whole blocks.
  const std::deque<std::string>& pieces() const { return pieces_; }

 private:
  std::string header_;  // until the start has come
  std::deque<std::string> pieces_;
  std::optional<RecordingContents> contents_;
  size_t size_ = 0;
  bool is_closed_ = false;
};

}  // namespace ruse::tools
