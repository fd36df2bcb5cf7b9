// The game's externs and hooks, and the world that has them.
#include <cstring>

#include "tests/fuzz/game/game.h"
#include "tests/fuzz/game/values.h"
#include "vm/format/short_names.h"
#include "vm/runtime/tooling.h"

namespace ruse::fuzz {

struct Callbacks {
  struct Call {
    Call(void* user, ruse_entity caller)
        : game(*static_cast<Game::Extern*>(user)->game), name(static_cast<Game::Extern*>(user)->name), agent(caller) {
      world = ruse_world_for_callback(game.world(), agent);
    }

    // During a reload, this is the program whose code is running.
    [[nodiscard]] ruse_extern_info describe() const {
      ruse_extern_info info{.arguments = RUSE_NOT_FOUND, .result = RUSE_NOT_FOUND};
      ruse_extern_describe(game.program(), ruse_extern_find(game.program(), name.c_str()), &info);
      return info;
    }

    Game& game;
    const std::string& name;
    ruse_entity agent;
    ruse_world* world;
  };

  // The externs by which generated scripts report on themselves.
  static void report(const Call& call, const void* arguments) {
    ruse_type_info type{};
    ruse_type_describe(call.game.program(), call.describe().arguments, &type);
    if (type.size != 8) return;
    int32_t numbers[2];
    ruse_entity entity = 0;
    std::memcpy(numbers, arguments, sizeof numbers);
    std::memcpy(&entity, arguments, sizeof entity);
    Laws& laws = call.game.laws();
    if (call.name == "opened") laws.scope_opened(call.agent, numbers[0], numbers[1]);
    if (call.name == "used") laws.scope_used(call.agent, numbers[0]);
    if (call.name == "closed") laws.scope_closed(call.agent, numbers[0]);
    if (call.name == "touch") laws.require(ruse_entity_alive(call.world, entity), "a plain entity dangled");
  }

  // A query is left out of the trace, and its answer depends on no earlier call: how often it is asked may vary.
  static void function(void* user, ruse_entity agent, const void* arguments, void* result) {
    const Call call(user, agent);
    const ruse_extern_info info = call.describe();
    const std::string shown = show_value(call.world, info.arguments, arguments);
    if (info.kind == RUSE_EXTERN_COMMAND) {
      call.game.note(agent, call.name, shown);
      return report(call, arguments);
    }
    const Dice dice = Dice(call.game.setup_.seed).of(call.game.state_.tick / 3).of(agent).of(call.name).of(shown);
    const std::vector<uint8_t> answer = random_value(call.game.program(), info.result, call.game.state_.entities, dice);
    if (!answer.empty()) std::memcpy(result, answer.data(), answer.size());
  }

  // Now, or when the game finishes the action. Now and then the game forgets, and the agent faults.
  static void give_result(const Call& call, uint32_t ticket, bool can_wait, Dice dice) {
    const std::vector<uint8_t> result =
        random_value(call.game.program(), call.describe().result, call.game.state_.entities, dice);
    if (result.empty() || dice.one_in(30)) return;
    if (can_wait && dice.one_in(2)) {
      call.game.state_.results[{call.agent, ticket}] = result;
    } else {
      ruse_action_set_result(call.world, call.agent, ticket, result.data(), result.size());
    }
  }

  static ruse_action_reply start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
    const Call call(user, agent);
    call.game.note(agent, call.name, show_value(call.world, call.describe().arguments, arguments));
    call.game.laws().action_started({agent, ticket});
    Dice dice = call.game.dice().of(agent).of(ticket);
    // The stored samples of bytecode hold what these draws gave, in this order.
    const bool destroys = dice.one_in(60), finishes = dice.one_in(10);
    const ruse_time delay = dice.between(0, 6) * 50 * RUSE_MILLISECOND;
    const bool keeps_running = dice.one_in(3);
    give_result(call, ticket, keeps_running, dice.of("result"));
    if (destroys) ruse_entity_destroy(call.world, agent);
    if (finishes) ruse_action_finish(call.world, agent, ticket, true);
    if (keeps_running) return ruse_action_running();
    return dice.one_in(5) ? ruse_action_fails_after(delay) : ruse_action_succeeds_after(delay);
  }

  static void end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
    const Call call(user, agent);
    call.game.note(agent, "end of " + call.name, std::to_string(ticket) + " " + std::to_string(outcome));
    call.game.laws().action_ended({agent, ticket});
    call.game.state_.results.erase({agent, ticket});
  }

  static Game& game_of(void* user) { return *static_cast<Game*>(user); }

  static void print(void* user, ruse_entity agent, const char* text, size_t size) {
    game_of(user).note(agent, "print", {text, size});
  }

  static void fault(void* user, const ruse_fault* fault) {
    const std::string place = " in line " + std::to_string(fault->position.line) + "\n" + fault->stack;
    game_of(user).note(fault->agent, fault->in_cleanup ? "fault in cleanup" : "fault",
                       fault->message + (game_of(user).setup_.shows_source ? place : ""));
    game_of(user).laws().require(fault->kind != RUSE_FAULT_CORRUPT_STATE, "an agent's state is corrupt");
  }

  static void ended(void* user, ruse_entity agent, uint32_t, const char* behaviour, ruse_outcome outcome) {
    game_of(user).note(agent, behaviour, "ended " + std::to_string(outcome));
  }

  static bool script_spawn(void* user, const ruse_script_spawn* spawn) {
    Game& game = game_of(user);
    const bool accepts = game.state_.entities.size() < Game::most_entities && !game.dice().of(spawn->spawner).one_in(5);
    game.note(spawn->spawner, accepts ? "spawns" : "cannot spawn", std::to_string(ruse_entity_index(spawn->agent)));
    if (accepts) game.state_.entities.push_back(spawn->agent);
    return accepts;
  }

  static void script_destroy(void* user, ruse_entity entity, ruse_entity destroyer) {
    game_of(user).note(destroyer, "destroys", std::to_string(ruse_entity_index(entity)));
    game_of(user).laws().agent_stopped(entity);
  }

  static void pick_up(void* user, const ruse_saved_action* action) {
    game_of(user).picked_up_.insert({action->agent, action->ticket});
  }

  static void trace(void* user, ruse_entity agent, uint32_t row, int64_t, const uint8_t*) {
    Game& game = game_of(user);
    const auto& tables = vm::image_of(game.program()).tables;
    const vm::TraceInfo& point = tables.traces[row];
    if (point.kind != vm::TraceKind::started && point.kind != vm::TraceKind::ended) return;
    const vm::NodeInfo& node = tables.nodes[point.subject];
    if (!vm::is_behaviour(node.kind) && node.kind != vm::NodeKind::state) return;
    const char* name = &tables.text[tables.strings[vm::short_name(tables, node)].offset];
    if (point.kind == vm::TraceKind::ended) return game.laws().frame_ended(agent, name);
    game.laws().frame_started(agent, name);
    ++game.frames_started_;
  }

  // Backwards, since the order of jobs must not matter.
  static void parallel_for(void*, uint32_t count, ruse_job_fn job, void* data) {
    while (count != 0) job(data, --count);
  }
};

void Game::bind_externs(const ruse_program* program) {
  ruse_extern_info info;
  for (ruse_extern index = 0; ruse_extern_describe(program, index, &info); ++index) {
    const std::string_view name = info.name;
    // The laws rest on these four. `Unbound` has no stand-in, and so faults when it is left out.
    const bool reports = name == "opened" || name == "used" || name == "closed" || name == "touch";
    if ((info.has_stand_in || name == "Unbound") && !reports && Dice(setup_.seed).of(name).one_in(2)) continue;
    Extern& bound = externs_.emplace_back(Extern{this, info.name});
    ruse_binding& binding = bindings_.emplace_back(ruse_binding{.name = bound.name.c_str(), .user = &bound});
    if (info.kind == RUSE_EXTERN_ACTION) {
      binding.start = Callbacks::start;
      binding.end = Callbacks::end;
    } else {
      binding.function = Callbacks::function;
    }
  }
}

void Game::create_world(const ruse_program* program) {
  ruse_world_def def = ruse_world_def_default();
  def.allocator = setup_.allocator;
  def.seed = setup_.seed;
  def.bindings = bindings_.data();
  def.binding_count = bindings_.size();
  def.unbound = RUSE_UNBOUND_FAULTS;
  def.hooks = {.user = this,
               .on_print = Callbacks::print,
               .on_fault = Callbacks::fault,
               .on_ended = Callbacks::ended,
               .on_pick_up = Callbacks::pick_up,
               .on_script_spawn = Callbacks::script_spawn,
               .on_script_destroy = Callbacks::script_destroy};
  def.budget = Dice(setup_.seed).of("budget").pick({12, 200, 200, 200});
  def.max_requests_per_agent = 24;
  def.no_sleep = setup_.no_sleep;
  def.job_count = setup_.jobs;
  def.parallel_for = Callbacks::parallel_for;
  ruse_world* created = nullptr;
  ruse_world_create(program, &def, &created, nullptr);
  world_.reset(created);
  if (created != nullptr) vm::trust_rows(created);
  if (created != nullptr && follows_frames_) follow_frames();
}

void Game::follow_frames() {
  follows_frames_ = true;
  vm::set_trace_hook(world(), Callbacks::trace, this);
}

}  // namespace ruse::fuzz
