// Saves, rollbacks and reloads.
#include <algorithm>

#include "tests/fuzz/game/game.h"
#include "vm/runtime/tooling.h"

namespace ruse::fuzz {

void Game::reload(const ruse_program* program) {
  expect_ok(ruse_world_reload(world(), program), "a reload");
  bind_senses();
  laws().is_after_patch = true;
  observe();
  laws().is_after_patch = false;
}

void Game::reload_and_back(const ruse_program* other, const ruse_program* own) {
  vm::keep_faults(world(), true);
  reload(other);
  reload(own);
  vm::keep_faults(world(), false);
}

bool Game::load(std::span<const uint8_t> save) {
  picked_up_.clear();
  if (ruse_world_load(world(), save.data(), save.size()) != RUSE_OK) return false;
  if (!state_.entities.empty()) return true;
  for (ruse_entity entity = ruse_entity_next(world(), RUSE_NO_ENTITY);
       entity != RUSE_NO_ENTITY && state_.entities.size() < most_entities; entity = ruse_entity_next(world(), entity)) {
    state_.entities.push_back(entity);
  }
  return true;
}

bool Game::load_agent(std::span<const uint8_t> save) {
  ruse_entity agent = RUSE_NO_ENTITY;
  if (ruse_agent_load(world(), save.data(), save.size(), nullptr, nullptr, &agent) != RUSE_OK) return false;
  state_.entities.push_back(agent);
  return true;
}

void Game::shake() {
  const uint32_t way = dice().of("shake").below(4);
  if (way == 0) {
    ruse_bytes save;
    expect_ok(ruse_world_save(world(), &save), "a save");
    create_world(program());
    if (world() == nullptr) return ruse_bytes_release(&save);
    bind_senses();
    const bool loaded = load({save.data, save.size});
    expect_ok(loaded ? RUSE_OK : RUSE_ERROR_FORMAT, "a load");
    laws().require(picked_up_ == laws().actions(), "the actions that a load picked up are not those that run");
    ruse_bytes_release(&save);
  } else if (way == 1) {
    ruse_snapshot* snapshot = nullptr;
    expect_ok(ruse_snapshot_take(world(), &snapshot), "a snapshot");
    State before = state_;
    play_tick();
    // The world holds the addresses of the bound arrays.
    for (auto& [name, values] : state_.senses) std::ranges::copy(before.senses[name], values.begin());
    before.senses = std::move(state_.senses);
    state_ = std::move(before);
    expect_ok(ruse_snapshot_restore(world(), snapshot), "a rollback");
    ruse_snapshot_destroy(snapshot);
  } else if (way == 2) {
    vm::keep_faults(world(), true);
    reload(program());
    vm::keep_faults(world(), false);
  }
}

}  // namespace ruse::fuzz
