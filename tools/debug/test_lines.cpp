#include "tools/debug/test_lines.h"

#include <string>

#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

// The row of `traces`, and then its values.
constexpr const char* test_trace_tag = "ruse.test";

}  // namespace

void TestLineRecorder::on_trace(Simulation& simulation, const Trace& trace) {
  if (trace.agent != RUSE_NO_ENTITY || trace.info.kind < vm::TraceKind::statement || is_full()) return;
  std::string bytes(reinterpret_cast<const char*>(&trace.index), sizeof trace.index);
  const uint32_t size = simulation.tables().types[trace.info.values_type].size;
  if (size != 0) bytes.append(reinterpret_cast<const char*>(trace.values), size);
  // If it cannot be written, nor can the rest of the recording, which the feed reports.
  ruse_recording_add_note(simulation.world(), test_trace_tag, bytes.data(), bytes.size());
  ++notes_;
}

void TestLineRecorder::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  if (agent == RUSE_NO_ENTITY) ruse_recording_add_note(simulation.world(), test_print_tag, text.data(), text.size());
}

std::optional<Observer::Trace> read_test_trace(const Simulation& simulation, std::string_view tag,
                                               std::string_view bytes) {
  if (tag != test_trace_tag || bytes.size() < sizeof(uint32_t)) return std::nullopt;
  const Tables& tables = simulation.tables();
  const auto index = load_value<uint32_t>(bytes.data());
  bytes.remove_prefix(sizeof index);
  if (index >= tables.traces.size() || bytes.size() != tables.types[tables.traces[index].values_type].size)
    return std::nullopt;
  return Observer::Trace{RUSE_NO_ENTITY, index, tables.traces[index], 0,
                         reinterpret_cast<const uint8_t*>(bytes.data())};
}

}  // namespace ruse::tools
