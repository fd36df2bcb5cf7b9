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
  vm::RecordReader reader;
  if (ruse_error error; reader.open(bytes.data(), bytes.size(), &error) != RUSE_OK) throw Failure(error.message);
  read(reader);
}

void RecordingContents::add_blocks(std::string_view blocks) {
  vm::RecordReader reader;
  reader.go_on_with(blocks.data(), blocks.size());
  read(reader);
}

void RecordingContents::read_start(vm::Fields& fields, uint32_t version) {
  const int settings = version == 1 ? 5 : 6;
  for (int setting = 0; setting < settings; ++setting) fields.number();
  while (!fields.is_empty()) {
    fields.number();
    bindings.emplace_back(fields.text());
  }
}

void RecordingContents::read(vm::RecordReader& reader) {
  using enum vm::RecordKind;
  while (reader.peek().kind != none) {
    auto [kind, fields] = reader.take();
    // The first program and the first state are the start.
    const bool has_started = std::exchange(is_started_, is_started_ || kind == state);
    if (has_started && (kind == ticked || kind == program || kind == state || kind == load))
      are_ticks.push_back(kind == ticked);
    if (kind == ticked) {
      ++step_count;
    } else if (kind == start && !has_started) {
      read_start(fields, reader.version());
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
