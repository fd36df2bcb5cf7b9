// Standing between the runtime and the game's callbacks, as a recorder and a replay both do.
#pragma once

#include "vm/runtime/recording/format.h"
#include "vm/runtime/world/bindings.h"

namespace ruse::vm {

// Finds a binding's extern in whichever program is running, which may be a save's own.
class ExternFinder {
 public:
  // Gives the extern's index, and the size of its result.
  std::pair<uint32_t, uint32_t> find(const Program& program, const char* name) {
    const View<ExternInfo> externs = program.tables().externs;
    if (std::exchange(checksum_, program.image.checksum) != program.image.checksum || index_ >= externs.size())
      index_ = find_extern(program, name);
    const uint32_t type = externs[index_].result_type;
    return {index_, type != no_index ? program.size_of(type) : 0};
  }

 private:
  uint64_t checksum_ = 0;  // of the program that `index_` is for
  uint32_t index_ = no_index;
};

// Tells the listener of a call to a hook, and then passes it on.
template <class Listener, Channel channel, auto hook, class... Arguments>
void relay_hook(void* user, Arguments... arguments) {
  auto& listener = *static_cast<Listener*>(user);
  listener.hear(channel);
  const ruse_hooks& hooks = listener.game_hooks();
  if (hooks.*hook != nullptr) (hooks.*hook)(hooks.user, arguments...);
}

// `script_hooks` is of ScriptHooks.
template <class Listener>
ruse_hooks relayed_hooks(Listener& listener, uint32_t script_hooks) {
  void (*on_destroy)(void*, ruse_entity, ruse_entity) =
      relay_hook<Listener, Channel::script_destroy, &ruse_hooks::on_script_destroy>;
  return {&listener,
          relay_hook<Listener, Channel::print, &ruse_hooks::on_print>,
          relay_hook<Listener, Channel::fault, &ruse_hooks::on_fault>,
          relay_hook<Listener, Channel::ended, &ruse_hooks::on_ended>,
          relay_hook<Listener, Channel::spawned, &ruse_hooks::on_spawned>,
          relay_hook<Listener, Channel::pick_up, &ruse_hooks::on_pick_up>,
          relay_hook<Listener, Channel::change, &ruse_hooks::on_change>,
          (script_hooks & ScriptHooks::spawn) != 0 ? Listener::relay_spawn : nullptr,
          (script_hooks & ScriptHooks::destroy) != 0 ? on_destroy : nullptr};
}

}  // namespace ruse::vm
