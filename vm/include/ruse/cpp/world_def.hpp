// What a world is made with: externs, hooks and settings. Include ruse.hpp.
#ifndef RUSE_CPP_WORLD_DEF_HPP
#define RUSE_CPP_WORLD_DEF_HPP

#include <string_view>
#include <vector>

#include "externs.hpp"

namespace ruse {

// Runs one part of a tick.
struct Job {
  ruse_job_fn function;
  void* data;

  void operator()(uint32_t index) const { function(data, index); }
};

// As ruse_hooks. One that is empty counts as NULL.
struct Hooks {
  std::function<void(Agent, std::string_view text)> on_print;
  std::function<void(const ruse_fault&)> on_fault;
  std::function<void(Agent, uint32_t stack, const char* behaviour, ruse_outcome)> on_ended;
  std::function<void(Agent, uint64_t tag)> on_spawned;
  std::function<void(const ruse_saved_action&)> on_pick_up;
  std::function<void(const ruse_change&)> on_change;
  std::function<bool(Agent, const ruse_script_spawn&)> on_script_spawn;
  std::function<void(ruse_entity, ruse_entity destroyer)> on_script_destroy;
};

// Each world that is made from it gets copies of the lambdas. None of them may throw.
class WorldDef {
 public:
  // An `extern fn`. The lambda takes the agent and then the script's parameters, whose types are checked.
  template <class Lambda>
  WorldDef& function(std::string name, Lambda lambda) {
    return add(std::move(name), std::make_shared<detail::Function<Lambda>>(std::move(lambda)));
  }

  // An `extern action`. `start` takes the agent, a ticket and the script's parameters, and returns a ruse_action_reply.
  // If the action has a result of type T, the ticket is a TicketFor<T>.
  template <class Lambda>
  WorldDef& action(std::string name, Lambda start, ActionEnd end = {}) {
    return add(std::move(name), std::make_shared<detail::Action<Lambda>>(std::move(start), std::move(end)));
  }

  // A binding of the C API, such as one from a generated header. A lambda of the same name takes its place.
  WorldDef& bind(const ruse_binding& binding) {
    bindings_.push_back(binding);
    return *this;
  }

  // Splits each tick into `count` jobs. `parallel_for(count, job)` calls job(i) for each i, and waits for all.
  WorldDef& jobs(uint32_t count, std::function<void(uint32_t count, Job job)> parallel_for) {
    settings.job_count = count;
    parallel_for_ = std::move(parallel_for);
    return *this;
  }

  Hooks hooks;
  // The seed, the allocator and the limits. Its bindings and hooks are not used.
  ruse_world_def settings = ruse_world_def_default();

 private:
  friend class World;

  WorldDef& add(std::string name, std::shared_ptr<detail::Extern> bound) {
    bound->name = std::move(name);
    const auto is_replaced = [&](const auto& earlier) { return earlier->name == bound->name; };
    externs_.erase(std::remove_if(externs_.begin(), externs_.end(), is_replaced), externs_.end());
    externs_.push_back(std::move(bound));
    return *this;
  }

  std::vector<std::shared_ptr<const detail::Extern>> externs_;
  std::vector<ruse_binding> bindings_;
  std::function<void(uint32_t, Job)> parallel_for_;
};

namespace detail {

// What the runtime's callbacks point to. It stays in place when its World is moved.
struct Callbacks {
  Agent agent(ruse_entity entity) const { return {ruse_world_for_callback(world, entity), entity}; }
  static const Callbacks& of(void* user) { return *static_cast<const Callbacks*>(user); }

  // The runtime skips the work for a hook that is null, so only those that are wanted are set.
  ruse_hooks c_hooks() {
    ruse_hooks made{};
    made.user = this;
    if (hooks.on_print) {
      made.on_print = [](void* user, ruse_entity entity, const char* text, size_t size) noexcept {
        of(user).hooks.on_print(of(user).agent(entity), {text, size});
      };
    }
    if (hooks.on_ended) {
      made.on_ended = [](void* user, ruse_entity entity, uint32_t stack, const char* name, ruse_outcome how) noexcept {
        of(user).hooks.on_ended(of(user).agent(entity), stack, name, how);
      };
    }
    if (hooks.on_spawned) {
      made.on_spawned = [](void* user, ruse_entity entity, uint64_t tag) noexcept {
        of(user).hooks.on_spawned(of(user).agent(entity), tag);
      };
    }
    if (hooks.on_fault) made.on_fault = [](void* user, const ruse_fault* it) noexcept { of(user).hooks.on_fault(*it); };
    if (hooks.on_pick_up) {
      made.on_pick_up = [](void* user, const ruse_saved_action* it) noexcept { of(user).hooks.on_pick_up(*it); };
    }
    if (hooks.on_change) {
      made.on_change = [](void* user, const ruse_change* it) noexcept { of(user).hooks.on_change(*it); };
    }
    if (hooks.on_script_spawn) {
      made.on_script_spawn = [](void* user, const ruse_script_spawn* it) noexcept {
        return of(user).hooks.on_script_spawn(of(user).agent(it->agent), *it);
      };
    }
    if (hooks.on_script_destroy) {
      made.on_script_destroy = [](void* user, ruse_entity entity, ruse_entity destroyer) noexcept {
        of(user).hooks.on_script_destroy(entity, destroyer);
      };
    }
    return made;
  }

  static void run_jobs(void* user, uint32_t count, ruse_job_fn job, void* data) noexcept {
    of(user).parallel_for(count, {job, data});
  }

  Hooks hooks;
  std::function<void(uint32_t, Job)> parallel_for;
  std::vector<std::unique_ptr<Extern>> externs;
  ruse_world* world = nullptr;
};

}  // namespace detail
}  // namespace ruse

#endif
