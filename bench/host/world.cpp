#include "bench/host/world.h"

#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "bench/game/game.h"

namespace ruse::bench {

World::World(Program program, ruse_world_def def) : program_(std::move(program)) {
  def.seed = world_seed;
  def.allocator.user = &bytes_;
  def.allocator.allocate = [](void* bytes, size_t size) {
    *static_cast<size_t*>(bytes) += size;
    return std::malloc(size);
  };
  def.allocator.release = [](void* bytes, void* memory, size_t size) {
    *static_cast<size_t*>(bytes) -= size;
    std::free(memory);
  };
  def.hooks.user = &fault_;
  def.hooks.on_fault = [](void* message, const ruse_fault* fault) {
    *static_cast<std::string*>(message) =
        std::string(fault->position.file) + ":" + std::to_string(fault->position.line) + ": " + fault->message;
  };
  ruse_world* world = nullptr;
  ruse_error error;
  if (ruse_world_create(program_.get(), &def, &world, &error) != RUSE_OK) throw std::runtime_error(error.message);
  world_.reset(world);
}

void World::fail() const { throw std::runtime_error(fault_.empty() ? ruse_world_error(get()) : fault_); }

std::vector<ruse_entity> World::spawn(ruse_agent_type type, uint32_t count) const {
  check(ruse_world_reserve(get(), type, count));
  std::vector<ruse_entity> agents(count);
  for (ruse_entity& agent : agents) check(ruse_agent_spawn(get(), type, RUSE_NO_TEAM, &agent));
  return agents;
}

void World::tick(int tick) const { tick_at(tick * RUSE_SECOND / ticks_per_second); }

void World::tick_at(ruse_time now) const {
  check(ruse_world_tick(get(), now));
  if (!fault_.empty()) fail();
}

}  // namespace ruse::bench
