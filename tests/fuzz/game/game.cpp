// What the game does to its world from tick to tick.
#include "tests/fuzz/game/game.h"

#include <algorithm>

#include "tests/fuzz/game/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::fuzz {

Game::Game(const ruse_program* program, const Setup& setup) : setup_(setup) {
  bind_externs(program);
  create_world(program);
  if (world() != nullptr) bind_senses();
}

void Game::note(ruse_entity agent, std::string_view what, std::string_view detail) {
  state_.heard[agent].append("  ").append(what).append(" ").append(detail).append("\n");
}

void Game::expect_ok(ruse_status status, std::string_view call) {
  if (status != RUSE_OK) laws().require(false, std::string(call) + " was refused\n" + ruse_world_error(world()));
}

void Game::bind_senses() {
  ruse_agent_type_info agent;
  ruse_key_info key;
  ruse_type_info type;
  for (ruse_agent_type kind = 0; ruse_agent_type_describe(program(), kind, &agent); ++kind) {
    for (ruse_key index = 0; ruse_key_describe(program(), index, &key); ++index) {
      // One that a reload has made dormant stays bound, also in the world that a save is loaded into.
      const bool was_bound = state_.senses.contains({agent.name, key.name});
      if (key.kind != RUSE_KEY_SENSE || !(was_bound || ruse_agent_type_carries(program(), kind, index))) continue;
      ruse_type_describe(program(), key.type, &type);
      Dice choice = Dice(setup_.seed).of(agent.name).of(key.name);
      if (!vm::is_bindable(static_cast<vm::TypeKind>(type.kind)) || choice.one_in(2)) continue;
      const uint32_t stride = type.size * choice.between(1, 2);
      std::vector<uint8_t>& values = state_.senses[{agent.name, key.name}];
      if (values.empty()) values.resize(most_entities * stride);
      if (values.size() != most_entities * stride) continue;
      ruse_sense_bind(world(), kind, index, values.data(), type.size, stride, most_entities);
    }
  }
}

void Game::populate() {
  for (uint64_t i = 0; i < 4; ++i) spawn(dice().of("populate").of(i));
}

void Game::spawn(Dice dice) {
  if (state_.entities.size() >= most_entities) return;
  const uint32_t types = vm::image_of(program()).tables.agents.size();
  ruse_entity entity = RUSE_NO_ENTITY;
  if (types == 0 || (!state_.entities.empty() && dice.one_in(3))) {
    ruse_entity_spawn(world(), &entity);
  } else {
    const ruse_agent_type type = dice.below(types);
    ruse_agent_spawn(world(), type, dice.pick({RUSE_NO_TEAM, 1, 1, 2}), &entity);
  }
  if (entity != RUSE_NO_ENTITY) state_.entities.push_back(entity);
}

void Game::manage(ruse_entity agent, Dice dice) {
  ruse_agent_info info;
  if (!ruse_agent_describe(world(), agent, &info)) {
    if (dice.one_in(10)) ruse_entity_destroy(world(), agent);
    return;
  }
  if (dice.one_in(info.faulted ? 3 : 60)) ruse_entity_destroy(world(), agent);
  if (dice.one_in(80)) ruse_agent_set_team(world(), agent, dice.pick({RUSE_NO_TEAM, 1, 2}));
  if (dice.one_in(info.period == 1 ? 100 : 4)) ruse_agent_set_period(world(), agent, dice.pick({0, 1, 1, 3}));
  if (Dice own = dice.of("clock"); setup_.scales_time && state_.tick != 0) {
    if (own.one_in(info.time_scale == 1 ? 40 : 5))
      ruse_agent_set_time_scale(world(), agent, own.pick({0.0F, 0.3F, 1.0F, 1.0F, 2.5F}));
    if (info.faulted && own.one_in(3)) ruse_agent_restart(world(), agent);
  }
  const auto& tables = vm::image_of(program()).tables;
  for (const vm::StackInfo& stack : tables.stacks[tables.agents[info.type].stacks]) {
    if (stack.behaviours.count == 0 || !dice.one_in(20)) continue;
    const uint32_t name = tables.indices[stack.behaviours.first + dice.below(stack.behaviours.count)];
    ruse_agent_assign(world(), agent, &tables.text[tables.strings[name].offset]);
  }
}

void Game::write_keys(ruse_entity agent, Dice dice) {
  ruse_agent_info info;
  ruse_agent_type_info type;
  if (!ruse_agent_describe(world(), agent, &info) || !ruse_agent_type_describe(program(), info.type, &type)) return;
  ruse_key_info key;
  for (ruse_key index = 0; ruse_key_describe(program(), index, &key); ++index) {
    Dice own = dice.of(key.name);
    const std::string_view name = key.name;
    if (key.kind == RUSE_KEY_TIMER || key.kind == RUSE_KEY_WORLD_SENSE || name.find("serial") != name.npos) continue;
    if (!own.one_in(key.kind == RUSE_KEY_SENSE ? 4 : 16)) continue;
    const std::vector<uint8_t> value = random_value(program(), key.type, state_.entities, own);
    const auto bound = state_.senses.find({type.name, key.name});
    if (bound == state_.senses.end()) {
      ruse_key_write(world(), agent, index, value.data(), value.size());
    } else if (const size_t stride = bound->second.size() / most_entities;
               info.slot < most_entities && value.size() <= stride) {
      std::ranges::copy(value, bound->second.data() + info.slot * stride);
    }
  }
}

void Game::write_world_senses(Dice dice) {
  ruse_key_info key;
  for (ruse_key index = 0; ruse_key_describe(program(), index, &key); ++index) {
    Dice own = dice.of(key.name);
    if (key.kind != RUSE_KEY_WORLD_SENSE || !own.one_in(4)) continue;
    const std::vector<uint8_t> value = random_value(program(), key.type, state_.entities, own);
    ruse_world_sense_write(world(), index, value.data(), value.size());
  }
}

void Game::finish_actions(Dice dice) {
  for (const auto& [agent, ticket] : laws().actions()) {
    Dice own = dice.of(agent).of(ticket);
    if (!own.one_in(3)) continue;
    const bool succeeds = !own.one_in(4);
    if (const auto result = state_.results.find({agent, ticket}); succeeds && result != state_.results.end()) {
      ruse_action_finish_with(world(), agent, ticket, result->second.data(), result->second.size());
    } else {
      ruse_action_finish(world(), agent, ticket, succeeds);
    }
  }
}

void Game::post_events(ruse_entity agent, Dice dice) {
  ruse_event_info event;
  for (ruse_event index = 0; ruse_event_describe(program(), index, &event); ++index) {
    for (Dice own = dice.of(event.name); own.one_in(7);) {
      const std::vector<uint8_t> fields = random_value(program(), event.fields, state_.entities, own);
      ruse_event_post(world(), agent, index, fields.data(), fields.size());
    }
  }
}

// Half of the games have a steady clock. The others stall, creep and leap.
void Game::advance_clock() {
  constexpr ruse_time step = 100 * RUSE_MILLISECOND;
  Dice own = dice().of("clock");
  const bool is_steady = Dice(setup_.seed).of("clock").one_in(2) || !own.one_in(4);
  state_.elapsed += is_steady ? step : own.pick<ruse_time>({0, 1, step - 1, step / 6, 7 * step, 3'000'000 * step});
}

void Game::play_tick() {
  const Dice now = dice();
  // In quiet stretches, nothing but their own deadlines wakes the agents.
  const bool is_quiet = Dice(setup_.seed).of("quiet").of(state_.tick / 4).one_in(3);
  if (!is_quiet) {
    if (now.of("spawn").one_in(5)) spawn(now.of("kind"));
    for (const ruse_entity entity : state_.entities) {
      write_keys(entity, now.of(entity));
      post_events(entity, now.of(entity));
    }
    write_world_senses(now.of("world"));
    finish_actions(now.of("finish"));
    for (const ruse_entity entity : state_.entities) manage(entity, now.of("manage").of(entity));
    observe();
  }
  const ruse_time time = std::max(setup_.first_tick + state_.elapsed, ruse_world_now(world()));
  expect_ok(ruse_world_tick(world(), time), "a tick");
  observe();
  advance_clock();
  ++state_.tick;
}

void Game::finish() {
  for (const ruse_entity entity : state_.entities) observe(entity, true);
  for (const ruse_entity entity : state_.entities) ruse_entity_destroy(world(), entity);
  observe();
}

}  // namespace ruse::fuzz
