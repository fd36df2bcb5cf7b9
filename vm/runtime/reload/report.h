#pragma once

#include "vm/format/short_names.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Counts what is dropped, and tells the game's `on_change`.
inline void report_change(Host& host, ruse_change_kind kind, ruse_change_subject subject, ruse_entity agent,
                          const char* name, bool start_edited = false) {
  if (kind == RUSE_CHANGE_DROPPED) ++host.counts.dropped;
  const ruse_change change = {kind, subject, agent, name, start_edited};
  if (host.def.hooks.on_change != nullptr) host.def.hooks.on_change(host.def.hooks.user, &change);
}

template <class Row>
const char* name_in_report(const Program& program, const Row& row) {
  return program.text(short_name(program.tables(), row));
}

}  // namespace ruse::vm
