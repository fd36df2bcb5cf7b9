// What loading a world and loading an agent share.
#pragma once

#include "vm/runtime/recording/format.h"
#include "vm/runtime/saves/format.h"

namespace ruse::vm {

// An empty world for a save's program.
class SavedWorld {
  Owned<ruse_program> program_;  // first, to outlive the world
  const void* bytes_ = nullptr;
  size_t size_ = 0;

 public:
  ruse_status open(Host& host, const void* bytes, size_t size, SaveKind kind, ruse_error* error);
  // Whether its program is another than the host's.
  [[nodiscard]] bool is_foreign() const { return static_cast<bool>(program_); }
  // Once the load can no longer fail.
  void record(RecordKind kind) const;

  OpenedSave save;
  Owned<World> world;

 private:
  ruse_status load_program(const ruse_allocator& allocator, ruse_error* error);
  void borrow_functions(const World& current);
};

// Tells the game's `on_pick_up` of each extern action that the agent is running.
void pick_up_actions(World& world, const Agent& agent);

}  // namespace ruse::vm
