// A battle of many soldiers, for any job system.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#include "crowd.ruse.h"
#include "ruse.hpp"

using ParallelFor = std::function<void(uint32_t count, ruse::Job job)>;

inline void require(const ruse::Status& status) {
  if (status) return;
  std::fprintf(stderr, "%s\n", status.message().c_str());
  std::abort();
}

template <class T>
T value_of(ruse::Result<T> result) {
  require(result);
  return *std::move(result);
}

class Battle {
 public:
  Battle(const ruse::Program& program, uint32_t soldiers, uint32_t jobs, ParallelFor parallel_for)
      : danger_(soldiers), bodies_(soldiers) {
    // These run on several threads at once, so each touches only what belongs to its own agent.
    ruse::WorldDef def;
    def.function("threat", [](ruse::Agent, int32_t wounds) { return 0.1f * static_cast<float>(wounds); });
    def.action("Swing", [this](ruse::Agent self, ruse::Ticket ticket, float power) {
      Body& body = bodies_[ruse_entity_index(self.entity())];
      body.swing = ticket;
      ++body.swings;
      if (power > 0.99f) require(self.other(body.rival).post("Struck", power));
      return ruse_action_running();
    });
    def.hooks.on_fault = [](const ruse_fault& fault) { require({RUSE_ERROR_ARGUMENT, fault.message}); };
    def.settings.max_requests_per_agent = 4;
    def.jobs(jobs, std::move(parallel_for));
    world_ = value_of(ruse::World::create(program, def));

    const ruse_agent_type type = program.agent_type("Soldier");
    require(world_.bind_sense(type, program.key<float>("danger"), danger_.data(), soldiers));
    std::vector<ruse::Agent> agents;
    for (uint32_t i = 0; i < soldiers; ++i)
      agents.push_back(value_of(world_.spawn(type, i % 5 == 0 ? RUSE_NO_TEAM : static_cast<int32_t>(i / 10))));
    for (uint32_t i = 0; i < soldiers; ++i) {
      bodies_[i].rival = agents[(i * 31 + 17) % soldiers].entity();
      require(agents[i].set("rival", bodies_[i].rival));
    }
  }

  // The game's part of a frame, on its own thread.
  void prepare(uint32_t frame) {
    for (uint32_t i = 0; i < bodies_.size(); ++i) {
      danger_[i] = static_cast<float>((i * 7 + frame) % 100) / 100;
      if ((i + frame) % 8 == 0) require(world_.finish(bodies_[i].swing));
    }
  }

  void tick(uint32_t frame) { require(world_.tick(frame * RUSE_SECOND / 30)); }

  uint64_t hash() const { return world_.hash(); }

  uint64_t swings() const {
    uint64_t sum = 0;
    for (const Body& body : bodies_) sum += body.swings;
    return sum;
  }

 private:
  struct Body {
    ruse_entity rival = RUSE_NO_ENTITY;
    ruse::Ticket swing;
    uint32_t swings = 0;
  };

  std::vector<float> danger_;
  std::vector<Body> bodies_;  // by entity index
  ruse::World world_;
};
