#include "tools/simulation/simulation.h"

#include <fmt/format.h>

#include <utility>

#include "tools/common/failure.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

constexpr uint64_t nanoseconds = RUSE_SECOND;

// time * rate / 1s, rounded up, without overflow.
uint64_t ticks_before(uint64_t time, uint64_t rate) {
  return time / nanoseconds * rate + (time % nanoseconds * rate + nanoseconds - 1) / nanoseconds;
}

}  // namespace

bool has_stacks(ruse_world* world, ruse_entity agent) {
  bool found = false;
  ruse_agent_inspect(world, agent, [](void* user, const ruse_node*) { *static_cast<bool*>(user) = true; }, &found);
  return found;
}

// Passes each of the runtime's hooks on to the game, and then to the observers.
struct Hooks {
  template <class Hook, class... Arguments>
  static Simulation& tell_game(void* user, Hook ruse_hooks::* hook, Arguments... arguments) {
    auto& simulation = *static_cast<Simulation*>(user);
    if (const Hook call = simulation.game_hooks_.*hook) call(simulation.game_hooks_.user, arguments...);
    return simulation;
  }

  static void on_print(void* user, ruse_entity agent, const char* text, size_t size) {
    Simulation& simulation = tell_game(user, &ruse_hooks::on_print, agent, text, size);
    for (Observer* observer : simulation.audience()) observer->on_print(simulation, agent, {text, size});
  }

  static void on_fault(void* user, const ruse_fault* fault) {
    Simulation& simulation = tell_game(user, &ruse_hooks::on_fault, fault);
    for (Observer* observer : simulation.audience()) observer->on_fault(simulation, *fault);
  }

  static void on_ended(void* user, ruse_entity agent, uint32_t stack, const char* behaviour, ruse_outcome outcome) {
    Simulation& simulation = tell_game(user, &ruse_hooks::on_ended, agent, stack, behaviour, outcome);
    for (Observer* observer : simulation.audience()) observer->on_ended(simulation, agent, behaviour, outcome);
  }

  static void on_spawned(void* user, ruse_entity agent, uint64_t tag) {
    tell_game(user, &ruse_hooks::on_spawned, agent, tag);
  }

  static void on_pick_up(void* user, const ruse_saved_action* action) {
    tell_game(user, &ruse_hooks::on_pick_up, action);
  }

  static void on_change(void* user, const ruse_change* change) {
    Simulation& simulation = tell_game(user, &ruse_hooks::on_change, change);
    for (Observer* observer : simulation.audience()) observer->on_change(simulation, *change);
  }

  static bool on_script_spawn(void* user, const ruse_script_spawn* spawn) {
    auto& simulation = *static_cast<Simulation*>(user);
    const ruse_hooks& game = simulation.game_hooks_;
    // An entity takes the lowest index that is free. A replay only hears of the spawns that its game accepted.
    if (simulation.owns_world_ && ruse_entity_index(spawn->agent) >= max_spawned_entities) return false;
    if (game.on_script_spawn != nullptr && !game.on_script_spawn(game.user, spawn)) return false;
    for (Observer* observer : simulation.audience()) observer->on_script_spawn(simulation, *spawn);
    return true;
  }

  static void on_script_destroy(void* user, ruse_entity entity, ruse_entity destroyer) {
    Simulation& simulation = tell_game(user, &ruse_hooks::on_script_destroy, entity, destroyer);
    for (Observer* observer : simulation.audience()) observer->on_script_destroy(simulation, entity, destroyer);
  }

  static void on_event(void* user, ruse_entity agent, ruse_event event, const uint8_t* fields) {
    auto& simulation = *static_cast<Simulation*>(user);
    for (Observer* observer : simulation.audience()) observer->on_event(simulation, agent, event, fields);
  }

  static void on_trace(void* user, ruse_entity agent, uint32_t index, int64_t argument, const uint8_t* values) {
    auto& simulation = *static_cast<Simulation*>(user);
    // While a save from another program is carried over, its code runs, and its trace points are not this program's.
    if (simulation.is_loading_ || ruse_world_program(simulation.world_) != simulation.program()) return;
    const Observer::Trace trace{agent, index, simulation.tables().traces[index], argument, values};
    for (Observer* observer : simulation.audience()) observer->on_trace(simulation, trace);
  }
};

Simulation::Simulation(driver::Program program, const Settings& settings, std::vector<Observer*> observers,
                       std::unique_ptr<Game> game)
    : program_(std::move(program)),
      settings_(settings),
      observers_(std::move(observers)),
      game_(game ? std::move(game) : std::make_unique<Game>()) {
  world_ = make_world(program_.get());
  try {
    for (Observer* observer : observers_) observer->on_start(*this);
    game_->populate(world_);
  } catch (...) {
    ruse_world_destroy(world_);
    throw;
  }
}

Simulation::Simulation(std::vector<Observer*> observers, std::unique_ptr<Game> game)
    : observers_(std::move(observers)), game_(std::move(game)), owns_world_(false) {}

Simulation::~Simulation() {
  if (owns_world_) ruse_world_destroy(world_);
}

ruse_hooks Simulation::hooks() {
  return {this,
          Hooks::on_print,
          Hooks::on_fault,
          Hooks::on_ended,
          Hooks::on_spawned,
          Hooks::on_pick_up,
          Hooks::on_change,
          Hooks::on_script_spawn,
          Hooks::on_script_destroy};
}

void Simulation::follow(ruse_world* world) {
  world_ = world;
  program_ = driver::Program(driver::Program(), ruse_world_program(world));
  is_loading_ = false;
  vm::set_trace_hook(world, Hooks::on_trace, this);
  vm::set_event_hook(world, Hooks::on_event, this);
}

ruse_world* Simulation::make_world(const ruse_program* program) {
  ruse_world_def def = ruse_world_def_default();
  def.seed = settings_.seed;
  def.no_sleep = settings_.no_sleep;
  def.budget = settings_.budget;
  def.unbound = RUSE_UNBOUND_FAULTS;
  game_->prepare(program, def);
  game_hooks_ = def.hooks;
  def.hooks = hooks();

  ruse_world* world = nullptr;
  ruse_error error;
  if (ruse_world_create(program, &def, &world, &error) != RUSE_OK) throw Failure(error.message);
  vm::trust_rows(world);
  vm::set_trace_hook(world, Hooks::on_trace, this);
  vm::set_event_hook(world, Hooks::on_event, this);
  return world;
}

const vm::Tables<vm::View>& Simulation::tables() const { return vm::image_of(program_.get()).tables; }

ruse_time Simulation::next_tick_time() const {
  if (ruse_world_tick_count(world_) == 0) return 0;
  const uint64_t rate = settings_.rate;
  const uint64_t tick = ticks_before(static_cast<uint64_t>(ruse_world_now(world_)) + 1, rate);
  return static_cast<ruse_time>(tick / rate * nanoseconds + tick % rate * nanoseconds / rate);
}

uint64_t Simulation::ticks_in(ruse_time duration) const {
  return duration > 0 ? ticks_before(duration, settings_.rate) : 0;
}

void Simulation::tick() {
  require(game_->tick(world_, next_tick_time()));
  for (Observer* observer : audience()) observer->after_tick(*this);
}

void Simulation::reload(driver::Program program) {
  is_loading_ = true;
  const ruse_status status = ruse_world_reload(world_, program.get());
  is_loading_ = false;
  require(status);
  program_ = std::move(program);
  game_->reloaded(world_);
  for (Observer* observer : observers_) observer->after_reload(*this);
}

std::string Simulation::save() {
  ruse_bytes bytes{};
  require(ruse_world_save(world_, &bytes));
  std::string save(reinterpret_cast<const char*>(bytes.data), bytes.size);
  ruse_bytes_release(&bytes);
  return save;
}

void Simulation::load(std::string_view save) {
  is_loading_ = true;
  const ruse_status status = ruse_world_load(world_, save.data(), save.size());
  is_loading_ = false;
  require(status);
}

void Simulation::move_to(driver::Program program) {
  const std::string saved = save();
  ruse_world* fresh = make_world(program.get());
  ruse_world_destroy(std::exchange(world_, fresh));
  program_ = std::move(program);
  game_->reloaded(world_);
  load(saved);
}

ruse_entity Simulation::spawn(ruse_agent_type type, int32_t team) {
  ruse_entity agent = RUSE_NO_ENTITY;
  require(ruse_agent_spawn(world_, type, team, &agent));
  return agent;
}

std::string Simulation::type_name_of(ruse_entity entity) const {
  ruse_agent_info agent;
  ruse_agent_type_info type{.name = ""};
  if (ruse_agent_describe(world_, entity, &agent))
    ruse_agent_type_describe(ruse_world_program(world_), agent.type, &type);
  return type.name;
}

std::string Simulation::name_of(ruse_entity entity) const {
  if (std::string name = game_->name_of(entity); !name.empty()) return name;
  ruse_agent_info agent;
  if (!ruse_agent_describe(world_, entity, &agent)) return fmt::format("entity {}", ruse_entity_index(entity));
  const std::string type = type_name_of(entity);
  return agent.slot == 0 ? type : fmt::format("{} {}", type, agent.slot + 1);
}

std::vector<ruse_entity> Simulation::agents() const {
  std::vector<ruse_entity> agents;
  for (ruse_entity entity = ruse_entity_next(world_, RUSE_NO_ENTITY); entity != RUSE_NO_ENTITY;
       entity = ruse_entity_next(world_, entity)) {
    if (ruse_agent_info info; ruse_agent_describe(world_, entity, &info)) agents.push_back(entity);
  }
  return agents;
}

void Simulation::require(ruse_status status) const {
  if (status != RUSE_OK) throw Failure(ruse_world_error(world_));
}

}  // namespace ruse::tools
