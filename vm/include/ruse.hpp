// Ruse for C++17 and later: ruse.h with owners, lambdas and checked types. It needs neither exceptions nor RTTI.
//
//   auto program = ruse::Program::load(boss_load);
//   ruse::WorldDef def;
//   def.function("can_see", [&](ruse::Agent self, ruse_entity other) { return sight.clear(self.entity(), other); });
//   def.action("Attack", [&](ruse::Agent, ruse::Ticket, Move move) { return ruse_action_succeeds_after(play(move)); });
//   auto world = ruse::World::create(*program, def);
//   if (!world) log(world.message());
//   ruse::Agent boss = *world->spawn("Boss");
//
//   each frame:
//     boss.set("distance", 4.5f);
//     world->tick(now);
//
// ruse.h says what each call means, and `handle()` gives the pointers for the calls that are not wrapped here.
#ifndef RUSE_HPP
#define RUSE_HPP

#include "ruse/cpp/world_def.hpp"

namespace ruse {

// Copies share one program, which lives as long as any of them or any world that runs it.
class Program {
 public:
  using Loader = ruse_status (*)(const ruse_allocator*, ruse_program**, ruse_error*);

  // Takes over a program from the C API.
  explicit Program(ruse_program* program = nullptr) : program_(program, ruse_program_destroy) {}

  static Result<Program> load(const void* bytecode, size_t size, const ruse_allocator* allocator = nullptr) {
    return load_with([&](auto... results) { return ruse_program_load(bytecode, size, allocator, results...); });
  }
  // One that is linked in, by its `boss_load`.
  static Result<Program> load(Loader loader, const ruse_allocator* allocator = nullptr) {
    return load_with([&](auto... results) { return loader(allocator, results...); });
  }

  const ruse_program* handle() const { return program_.get(); }

  // Look these up again after a reload. If there is none, the calls that are given it fail.
  template <class T>
  Key<T> key(const char* name) const {
    return {ruse_key_find(handle(), name)};
  }
  Event event(const char* name) const { return {ruse_event_find(handle(), name)}; }
  ruse_agent_type agent_type(const char* name) const { return ruse_agent_type_find(handle(), name); }

 private:
  template <class Load>
  static Result<Program> load_with(Load load) {
    ruse_program* program = nullptr;
    ruse_error error;
    if (const ruse_status code = load(&program, &error); code != RUSE_OK) return Status(code, error.message);
    return Program(program);
  }

  std::shared_ptr<ruse_program> program_;
};

// A copy of a world's state, for rollback. Taking another into it uses its memory again.
class Snapshot {
  friend class World;
  std::unique_ptr<ruse_snapshot, void (*)(ruse_snapshot*)> snapshot_{nullptr, ruse_snapshot_destroy};
};

class World {
 public:
  // An empty one, whose calls fail.
  World() = default;
  World(World&&) = default;
  World& operator=(World other) noexcept {
    std::swap(program_, other.program_);
    std::swap(callbacks_, other.callbacks_);
    std::swap(world_, other.world_);
    return *this;
  }

  static Result<World> create(Program program, const WorldDef& def = {}) {
    World made;
    made.program_ = std::move(program);
    made.callbacks_ = std::make_unique<detail::Callbacks>(detail::Callbacks{def.hooks, def.parallel_for_, {}, nullptr});
    detail::Callbacks& callbacks = *made.callbacks_;
    std::vector<ruse_binding> bindings = def.bindings_;
    for (const auto& bound : def.externs_) bindings.push_back(callbacks.externs.emplace_back(bound->copy())->binding());

    ruse_world_def settings = def.settings;
    settings.bindings = bindings.data();
    settings.binding_count = bindings.size();
    settings.hooks = callbacks.c_hooks();
    if (callbacks.parallel_for) {
      settings.parallel_for = detail::Callbacks::run_jobs;
      settings.parallel_user = &callbacks;
    }
    ruse_error error;
    const ruse_status code = ruse_world_create(made.program_.handle(), &settings, &callbacks.world, &error);
    if (code != RUSE_OK) return Status(code, error.message);
    made.world_.reset(callbacks.world);
    for (const auto& bound : callbacks.externs) bound->world = callbacks.world;
    return made;
  }

  ruse_world* handle() const { return world_.get(); }
  const Program& program() const { return program_; }
  Agent agent(ruse_entity entity) const { return {handle(), entity}; }

  Status reserve(ruse_agent_type type, uint32_t count) { return status_of(ruse_world_reserve(handle(), type, count)); }
  Result<Agent> spawn(ruse_agent_type type, int32_t team = RUSE_NO_TEAM) {
    ruse_entity entity = RUSE_NO_ENTITY;
    if (Status status = status_of(ruse_agent_spawn(handle(), type, team, &entity)); !status) return status;
    return agent(entity);
  }
  Result<Agent> spawn(const std::string& type, int32_t team = RUSE_NO_TEAM) {
    const ruse_agent_type found = program_.agent_type(type.c_str());
    if (found != RUSE_NOT_FOUND) return spawn(found, team);
    return Status(RUSE_ERROR_NOT_FOUND, ("the program has no agent type `" + type + "`").c_str());
  }
  // A thing with no mind.
  Result<ruse_entity> spawn_entity() {
    ruse_entity entity = RUSE_NO_ENTITY;
    if (Status status = status_of(ruse_entity_spawn(handle(), &entity)); !status) return status;
    return entity;
  }
  Status destroy(ruse_entity entity) { return status_of(ruse_entity_destroy(handle(), entity)); }

  // The agent in slot i reads the sense from the game's own memory, `stride` bytes after that of slot i - 1.
  template <class T>
  Status bind_sense(ruse_agent_type type, Key<T> sense, const T* values, uint32_t count, size_t stride = sizeof(T)) {
    static_assert(sizeof(T) == sizeof(detail::Wire<T>), "an enum that is read from an array must take 4 bytes");
    return status_of(
        ruse_sense_bind_as(handle(), type, sense.index, detail::Value<T>::layout(), values, stride, count));
  }

  // Agent i gets the value that lies `stride` bytes after that of agent i - 1. See ruse_key_write_many.
  template <class T>
  Status set_many(const ruse_entity* agents, uint32_t count, Key<T> key, const T* values, size_t stride = sizeof(T)) {
    static_assert(std::is_same_v<T, detail::Wire<T>> || (std::is_enum_v<T> && sizeof(T) == sizeof(detail::Wire<T>)),
                  "the values must lie in the array as scripts have them");
    return status_of(
        ruse_key_write_many_as(handle(), agents, count, key.index, detail::Value<T>::layout(), values, stride));
  }

  // A `world sense`.
  template <class T>
  Status set(Key<T> sense, const typename Key<T>::Type& value) {
    const detail::Wire<T> wire = detail::Value<T>::to(handle(), value);
    return status_of(ruse_world_sense_write_as(handle(), sense.index, detail::Value<T>::layout(), &wire));
  }
  template <class T>
  Status set(const char* name, T value) {
    const Key<T> sense = program_.key<T>(name);
    return sense.index != RUSE_NOT_FOUND ? set(sense, value) : Agent::missing("world sense", name);
  }
  template <class T>
  Result<T> get(Key<T> sense) const {
    detail::Wire<T> wire{};
    const ruse_status code = ruse_world_sense_read_as(handle(), sense.index, detail::Value<T>::layout(), &wire);
    if (code != RUSE_OK) return status_of(code);
    return detail::Value<T>::from(handle(), wire);
  }
  template <class T>
  Result<T> get(const char* name) const {
    const Key<T> sense = program_.key<T>(name);
    if (sense.index == RUSE_NOT_FOUND) return Agent::missing("world sense", name);
    return get(sense);
  }

  // The action succeeds, with this result.
  template <class T>
  Status finish_with(TicketFor<T> ticket, const typename TicketFor<T>::Type& result) {
    const detail::Wire<T> wire = detail::Value<T>::to(handle(), result);
    return status_of(ruse_action_finish_with(handle(), ticket.agent, ticket.number, &wire, sizeof wire));
  }
  Status finish(Ticket ticket, bool succeeded = true) {
    return status_of(ruse_action_finish(handle(), ticket.agent, ticket.number, succeeded));
  }

  Status tick(ruse_time now) { return status_of(ruse_world_tick(handle(), now)); }
  ruse_time now() const { return ruse_world_now(handle()); }
  ruse_world_counts counts() const { return ruse_world_count(handle()); }
  uint64_t hash() const { return ruse_world_hash(handle()); }

  Status take_snapshot(Snapshot& into) {
    ruse_snapshot* snapshot = into.snapshot_.release();
    const ruse_status code = ruse_snapshot_take(handle(), &snapshot);
    into.snapshot_.reset(snapshot);
    return status_of(code);
  }
  Status restore_snapshot(const Snapshot& from) {
    return status_of(ruse_snapshot_restore(handle(), from.snapshot_.get()));
  }

  Result<std::vector<uint8_t>> save() {
    ruse_bytes bytes;
    if (Status status = status_of(ruse_world_save(handle(), &bytes)); !status) return status;
    const std::unique_ptr<ruse_bytes, void (*)(ruse_bytes*)> owner(&bytes, ruse_bytes_release);
    return std::vector<uint8_t>(bytes.data, bytes.data + bytes.size);
  }
  Status load(const void* save, size_t size) { return status_of(ruse_world_load(handle(), save, size)); }

  Status reload(Program program) {
    Status status = status_of(ruse_world_reload(handle(), program.handle()));
    if (status) program_ = std::move(program);
    return status;
  }

 private:
  Status status_of(ruse_status code) const { return {code, handle()}; }

  // The world comes last, so that it is destroyed first.
  Program program_;
  std::unique_ptr<detail::Callbacks> callbacks_;
  std::unique_ptr<ruse_world, ruse_status (*)(ruse_world*)> world_{nullptr, ruse_world_destroy};
};

}  // namespace ruse

#endif
