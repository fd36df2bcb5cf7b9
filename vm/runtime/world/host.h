// The game's side of a world, which outlasts loads and reloads, and the handles that the game holds.
#pragma once

#include "vm/runtime/base/text.h"
#include "vm/runtime/tooling.h"
#include "vm/runtime/world/first_layouts.h"
#include "vm/runtime/world/used_layouts.h"
#include "vm/runtime/world/world.h"

// The world as one thread sees it. Handle 0 is the one that the game created; each job has another.
struct ruse_world {
  // The shared compiler has a private copy of the runtime, perhaps of another version, which must leave the world to
  // the copy that made it. So this stays first in every version.
  decltype(&ruse_recording_add_source) add_source;
  ruse::vm::Host* host;
  uint32_t index;
  ruse_error error;
};

namespace ruse::vm {

class Recorder;

// See ruse_world::add_source.
ruse_status add_source(ruse_world* world, const char* path, const char* text, size_t size);

enum class Phase : uint8_t {
  idle,
  reading,   // a callback may only look
  calling,   // what a callback asks for waits in the outbox
  parallel,  // the same, on several threads
  foreign,   // a save's own program is cleaning up, and the game's keys and events mean nothing to it
};

template <class Function>
struct Hook {
  Function function = nullptr;
  void* user = nullptr;
};

struct Host {
  explicit Host(const ruse_world_def& from) : def(from) {}
  Host(const Host&) = delete;

  // Copies the bindings, and makes the handles.
  [[nodiscard]] bool prepare();
  // A world for the program, with no entities and no bindings; empty if there is no memory for it.
  Owned<World> make_world(const Program& program);

  // Counts a request that there was no memory for.
  void lose_request();

  // In a replay, another build of a program may double for the recorded one, and then counts as being it.
  [[nodiscard]] bool add_double(const Program& program, View<uint8_t> recorded);
  // The checksum of its bytecode, or of the one that it doubles for.
  [[nodiscard]] uint64_t identity_of(const Program& program) const;

  ruse_world_def def;
  Array<char> binding_text{def.allocator};
  Array<ruse_binding> bindings{def.allocator};
  Array<ruse_world> handles{def.allocator};
  Owned<World> world;
  Phase phase = Phase::idle;
  Recorder* recorder = nullptr;
  SpinLock jobs_lock = false;  // held by a job that calls the allocator, or uses the game's strings
  UsedLayouts used_layouts{def.allocator};
  FirstLayouts first_layouts{def.allocator};
  // By kind of handle: a reload has given this row another meaning, so it and all after it are refused. See handles.h.
  uint32_t first_retired_rows[handle_kind_count] = {no_index, no_index, no_index};
  bool trusts_rows = false;   // no row is ever retired
  bool keeps_faults = false;  // a patch restarts no agent that has stopped
  bool is_replaying = false;
  ruse_world_counts counts{};
  uint64_t refusals = 0;  // of memory to agents and callbacks, which a replay would not meet
  // Release 0.1 made the recording that this world plays, so each rule that has changed since holds as it did then.
  bool replays_version_1 = false;
  Array<std::pair<const Program*, uint64_t>> doubles{def.allocator};

  Hook<TraceHook> on_trace;
  Hook<EventHook> on_event;
  uint64_t test_random = 0;
};

// Puts the host in a phase for as long as this lives.
class InPhase {
 public:
  InPhase(Host& host, Phase phase) : host_(host), before_(std::exchange(host.phase, phase)) {}
  InPhase(const InPhase&) = delete;
  ~InPhase() { host_.phase = before_; }

 private:
  Host& host_;
  Phase before_;
};

}  // namespace ruse::vm
