#include "tools/replay/contents.h"

#include <utility>

#include "tools/common/failure.h"
#include "vm/runtime/recording/format.h"

namespace ruse::tools {
namespace {

std::string_view rest_of(vm::Fields& fields) {
  const vm::View<uint8_t> bytes = fields.rest();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

RecordingContents::RecordingContents(std::string_view bytes) {
  using enum vm::RecordKind;
  vm::RecordReader reader;
  if (ruse_error error; reader.open(bytes.data(), bytes.size(), &error) != RUSE_OK) throw Failure(error.message);
  for (bool is_started = false; reader.peek().kind != none;) {
    auto [kind, fields] = reader.take();
    // The first program and the first state are the start.
    const bool has_started = std::exchange(is_started, is_started || kind == state);
    if (has_started && (kind == ticked || kind == program || kind == state || kind == load))
      are_ticks.push_back(kind == ticked);
    if (kind == ticked) {
      ++step_count;
    } else if (kind == program) {
      sources.emplace_back();
    } else if (kind == source && !sources.empty()) {
      const char* path = fields.text();
      sources.back().add(path, std::string(rest_of(fields)));
    } else if (kind == name) {
      const ruse_entity entity = fields.entity();
      names[entity] = fields.text();
    } else if (kind == note) {
      const char* tag = fields.text();
      notes.push_back({step_count, tag, rest_of(fields)});
    }
  }
}

}  // namespace ruse::tools
