#include "tests/unit/saves/skirmish.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>

namespace ruse::tests {
namespace {

constexpr int never = -1;

std::string take_bytes(ruse_bytes& bytes) {
  std::string text(reinterpret_cast<const char*>(bytes.data), bytes.size);
  ruse_bytes_release(&bytes);
  return text;
}

// Backwards, since no order may matter.
void run_jobs(void* /*user*/, uint32_t count, ruse_job_fn job, void* data) {
  while (count-- != 0) job(data, count);
}

}  // namespace

ruse_allocator Memory::allocator() {
  return {[](void* user, size_t size) -> void* {
            auto& memory = *static_cast<Memory*>(user);
            if (memory.granted++ == memory.refused_at) return nullptr;
            memory.held += size;
            return std::malloc(size);
          },
          [](void* user, void* block, size_t size) {
            static_cast<Memory*>(user)->held -= size;
            std::free(block);
          },
          this};
}

struct Callbacks {
  static Skirmish& game(void* user) { return *static_cast<Skirmish*>(user); }

  static void take_token(void* user, ruse_entity agent, const void*, void*) { ++game(user).ledger.tokens[agent]; }
  static void give_token(void* user, ruse_entity agent, const void*, void*) { --game(user).ledger.tokens[agent]; }

  static void luck(void* user, ruse_entity agent, const void* sides, void* result) {
    const auto roll = static_cast<int32_t>(game(user).ledger.tick + ruse_entity_index(agent));
    *static_cast<int32_t*>(result) = roll % *static_cast<const int32_t*>(sides);
  }

  // Of every two attacks, the game knows the end of one at once.
  static ruse_action_reply start(void* user, ruse_entity agent, uint32_t ticket, const void* /*move*/) {
    Skirmish::Ledger& ledger = game(user).ledger;
    EXPECT_TRUE(ledger.running.emplace(std::pair(agent, ticket), ticket % 2 == 0 ? never : ledger.tick + 3).second);
    if (ticket % 2 != 0) return ruse_action_running();
    return ticket % 6 == 0 ? ruse_action_fails_after(2 * tick_length) : ruse_action_succeeds_after(3 * tick_length);
  }

  static void end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
    Skirmish& skirmish = game(user);
    EXPECT_EQ(skirmish.ledger.running.erase({agent, ticket}), 1U) << "an action ends that is not running";
    if (outcome != RUSE_OUTCOME_FAILURE) return;
    const int32_t calm = 0;
    ruse_key_write_named(ruse_world_for_callback(skirmish.world, agent), agent, "rage", &calm, sizeof calm);
  }

  // A cry is answered by a blow.
  static void print(void* user, ruse_entity agent, const char* text, size_t size) {
    game(user).ledger.log.emplace_back(text, size);
    game(user).post_hit(agent, 1, agent);
  }

  static void fault(void* /*user*/, const ruse_fault* fault) { ADD_FAILURE() << fault->message << fault->stack; }

  static void pick_up(void* user, const ruse_saved_action* action) {
    EXPECT_STREQ(action->name, "Attack");
    EXPECT_TRUE(game(user).picked_up.emplace(std::pair(action->agent, action->ticket), action->ends_at).second);
  }

  static void change(void* user, const ruse_change* change) {
    constexpr const char* verbs[] = {"kept ", "restarted ", "dropped ", "added "};
    game(user).changes.insert(verbs[change->kind] + std::string(change->name));
  }
};

Skirmish::Skirmish(driver::Program first, uint32_t job_count) : program(std::move(first)) {
  // It never looks at a move, so `Attack` has no signature, and a patch may renumber the moves.
  const ruse_binding bindings[] = {{"take_token", "fn()", this, Callbacks::take_token},
                                   {"give_token", "fn()", this, Callbacks::give_token},
                                   {"luck", "fn(int) -> int", this, Callbacks::luck},
                                   {"Attack", nullptr, this, nullptr, Callbacks::start, Callbacks::end}};
  ruse_world_def def = ruse_world_def_default();
  def.allocator = memory.allocator();
  def.bindings = bindings;
  def.binding_count = std::size(bindings);
  def.hooks = {this, Callbacks::print, Callbacks::fault, nullptr, nullptr, Callbacks::pick_up, Callbacks::change};
  def.job_count = job_count;
  def.parallel_for = run_jobs;
  if (ruse_error error; ruse_world_create(program.get(), &def, &world, &error) != RUSE_OK)
    throw std::runtime_error(error.message);
  check(ruse_sense_bind(world, ruse_agent_type_find(program.get(), "Soldier"), ruse_key_find(program.get(), "distance"),
                        ledger.distances.data(), sizeof(float), sizeof(float), ledger.distances.size()));
}

Skirmish::~Skirmish() {
  ruse_world_destroy(world);
  EXPECT_EQ(memory.held, 0U);
}

void Skirmish::populate() {
  check(ruse_entity_spawn(world, &ledger.player));
  for (const int32_t team : {1, 1, RUSE_NO_TEAM})
    check(
        ruse_agent_spawn(world, ruse_agent_type_find(program.get(), "Soldier"), team, &ledger.soldiers.emplace_back()));
  check(ruse_agent_spawn(world, ruse_agent_type_find(program.get(), "Beast"), RUSE_NO_TEAM, &ledger.beast));
  // The second is the name of a key, which is no string of the script's.
  check(ruse_key_set_string(world, ledger.soldiers[0], ruse_key_find(program.get(), "taunt"), "come on"));
  check(ruse_key_set_string(world, ledger.soldiers[1], ruse_key_find(program.get(), "taunt"), "rage"));
}

// The events that it posts after the tick are pending in any save.
void Skirmish::tick() {
  const int now = ledger.tick;
  for (const auto& [action, due] : ledger.running) {
    if (due != never && due <= now) check(ruse_action_finish(world, action.first, action.second, true));
  }
  for (size_t index = 0; index < ledger.soldiers.size(); ++index) {
    ledger.distances.at(index) = static_cast<float>((now / 2 + index * 3) % 9);
    const int32_t stamina = 10 - now / 3 % 10;
    ruse_key_write_named(world, ledger.soldiers[index], "stamina", &stamina, sizeof stamina);
  }
  check(ruse_world_tick(world, now * tick_length));
  if (now == fight_ticks / 2 && ruse_entity_alive(world, ledger.player))
    check(ruse_entity_destroy(world, ledger.player));
  if (now % 4 == 0 && !ledger.soldiers.empty()) {
    const size_t count = ledger.soldiers.size();
    const ruse_entity by = now % 8 == 4 ? ledger.player : ledger.soldiers[(now / 4 + 1) % count];
    post_hit(ledger.soldiers[now / 4 % count], static_cast<float>(now % 11), by);
  }
  ++ledger.tick;
}

void Skirmish::post_hit(ruse_entity agent, float amount, ruse_entity by) const {
  const struct {
    float amount;
    ruse_entity by;
  } hit = {amount, by};
  ruse_event_post(ruse_world_for_callback(world, agent), agent, ruse_event_find(ruse_world_program(world), "Hit"), &hit,
                  sizeof hit);
}

void Skirmish::play_to(int tick) {
  while (ledger.tick < tick) this->tick();
}

void Skirmish::disband() {
  for (ruse_entity entity = RUSE_NO_ENTITY; (entity = ruse_entity_next(world, entity)) != RUSE_NO_ENTITY;)
    check(ruse_entity_destroy(world, entity));
}

void Skirmish::reload(driver::Program next) {
  changes.clear();
  check(ruse_world_reload(world, next.get()));
  program = std::move(next);
}

std::string Skirmish::save() const {
  ruse_bytes bytes;
  check(ruse_world_save(world, &bytes));
  return take_bytes(bytes);
}

std::string Skirmish::save(ruse_entity agent) const {
  ruse_bytes bytes;
  check(ruse_agent_save(world, agent, &bytes));
  return take_bytes(bytes);
}

void Skirmish::load(const std::string& save, const Ledger& saved) {
  ledger = saved;
  picked_up.clear();
  check(ruse_world_load(world, save.data(), save.size()));
  std::erase_if(ledger.running, [&](const auto& entry) { return !picked_up.contains(entry.first); });
}

std::string Skirmish::stack(ruse_entity agent) const {
  std::string text(4096, '\0');
  text.resize(ruse_agent_format(world, agent, text.data(), text.size()));
  return text;
}

std::string Skirmish::key(ruse_entity agent, const char* name) const {
  ruse_key_info key{};
  ruse_type_info type{};
  ruse_key_describe(program.get(), ruse_key_find(program.get(), name), &key);
  ruse_type_describe(program.get(), key.type, &type);
  std::vector<uint8_t> value(type.size);
  check(ruse_key_read_named(world, agent, name, value.data(), value.size()));
  std::string text(256, '\0');
  text.resize(ruse_value_format(world, key.type, value.data(), text.data(), text.size()));
  return text;
}

void Skirmish::check(ruse_status status) const {
  if (status != RUSE_OK) throw std::runtime_error(error());
}

const std::vector<uint64_t>& unbroken_hashes() {
  static const std::vector<uint64_t> hashes = [] {
    std::vector<uint64_t> all;
    Skirmish game(skirmish());
    game.populate();
    while (game.ledger.tick < fight_ticks) {
      game.tick();
      all.push_back(game.hash());
    }
    return all;
  }();
  return hashes;
}

}  // namespace ruse::tests
