// What the tools know of a recording before they play it.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.h"
#include "ruse.h"

namespace ruse::vm {
class Fields;
class RecordReader;
}  // namespace ruse::vm

namespace ruse::tools {

// It points into the recording's bytes.
struct RecordingContents {
  struct TimedNote {
    uint64_t steps_before;
    std::string_view tag, bytes;
  };

  // Throws a Failure if the bytes are no recording. Of a damaged one, it has what precedes the damage.
  explicit RecordingContents(std::string_view bytes);

  // Takes in more of a recording that is still being made.
  void add_blocks(std::string_view blocks);

  // Whether the replay's event after so many is a tick.
  bool ticks_next(size_t events) const { return events < are_ticks.size() && are_ticks[events]; }

  uint64_t step_count = 0;
  std::vector<bool> are_ticks;
  std::deque<syntax::Sources> sources;  // by program
  std::map<ruse_entity, std::string> names;
  std::vector<TimedNote> notes;
  std::vector<std::string> bindings;  // the names of the externs that the game implements

 private:
  void read(vm::RecordReader& reader);
  void read_start(vm::Fields& fields, uint32_t version);

  bool is_started_ = false;
};

}  // namespace ruse::tools
