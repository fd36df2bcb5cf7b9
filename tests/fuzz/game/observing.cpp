// What the game looks at between ticks.
#include "tests/fuzz/game/game.h"
#include "tests/fuzz/game/values.h"

namespace ruse::fuzz {

void Game::observe() {
  for (const ruse_entity entity : state_.entities) observe(entity, false);
  std::erase_if(state_.entities, [&](ruse_entity entity) { return !ruse_entity_alive(world(), entity); });
  for (const auto& [agent, lines] : std::exchange(state_.heard, {})) {
    state_.trace += "tick " + std::to_string(state_.tick) + ", entity " + std::to_string(ruse_entity_index(agent));
    state_.trace += ":\n" + lines;
  }
}

void Game::observe(ruse_entity agent, bool closely) {
  ruse_agent_info info;
  if (!ruse_agent_describe(world(), agent, &info) || info.faulted) return laws().agent_stopped(agent);
  if (follows_frames_) {
    Laws::Frames running;
    const auto add = [](void* frames, const ruse_node* node) {
      if (node->kind <= RUSE_NODE_CONTROLLER || node->kind == RUSE_NODE_STATE) {
        static_cast<Laws::Frames*>(frames)->insert(node->name);
      }
    };
    ruse_agent_inspect(world(), agent, add, &running);
    laws().frames_are(agent, running);
  }
  if (!closely) return;

  char stack[2048];
  ruse_agent_format(world(), agent, stack, sizeof stack);
  if (setup_.shows_source) note(agent, "stack\n", stack);
  ruse_key_info key;
  ruse_type_info type;
  for (ruse_key index = 0; ruse_key_describe(program(), index, &key); ++index) {
    uint64_t value[32];
    ruse_type_describe(program(), key.type, &type);
    if (key.kind == RUSE_KEY_TIMER || type.size > sizeof value) continue;
    if (ruse_key_read(world(), agent, index, value, type.size) != RUSE_OK) continue;
    note(agent, key.name, show_value(world(), key.type, value));
  }
}

}  // namespace ruse::fuzz
