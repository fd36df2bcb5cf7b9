// A test's own code is part of the game, so a replay does not run it. Its trace points and prints go into the recording
// as notes, among the requests that it makes, and the twin hears them from there.
#pragma once

#include <optional>
#include <string_view>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

inline constexpr const char* test_print_tag = "ruse.test.print";

// The test must run the very build that the twin does, and be recorded.
class TestLineRecorder final : public Observer {
 public:
  // Whether the test ran so many lines that the rest were left out.
  bool is_full() const { return notes_ == most_notes; }

 private:
  static constexpr size_t most_notes = 2'000'000;

  void on_trace(Simulation& simulation, const Trace& trace) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;

  size_t notes_ = 0;
};

// Nothing if the note is no such trace point of this program. The values point into the bytes.
std::optional<Observer::Trace> read_test_trace(const Simulation& simulation, std::string_view tag,
                                               std::string_view bytes);

}  // namespace ruse::tools
