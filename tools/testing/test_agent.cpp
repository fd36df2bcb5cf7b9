#include "tools/testing/test_agent.h"

#include "vm/core/float_mode.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {
namespace {

// A test runs as an agent that is only a header, with memory of its own, since its steps tick the world.
class TestAgent {
 public:
  TestAgent(ruse_world*& world, TestStep step, void* user) : world_(world), step_(step), user_(user) {}

  Fault run(uint32_t test) {
    constexpr int64_t budgets = 100;
    if (!prepare()) return Fault::corrupt_state;
    Context& context = engine_.context;
    context.budget *= budgets;
    context.work_budget = work_for(context.budget);
    refuel(context);
    auto* agent = reinterpret_cast<uint8_t*>(&header_);
    context.agents = agent;
    look_at_world();
    program_.run(program_.tables().tests[test].entry, context, agent, agent, 0);
    world_->host->test_random = header_.random;
    if (context.fault != Fault::none && context.fault != Fault::test_failed) worker().report(context, false);
    return context.fault;
  }

 private:
  // Stands between the test and one of the game's functions, which may spawn, and so move what the context points to.
  struct Relay {
    TestAgent* run;
    uint32_t index;
  };

  bool prepare() {
    const uint32_t externs = program_.tables().externs.size();
    const uint32_t turns = world_->host->def.budget;
    if (!engine_.prepare(program_, turns != RUSE_SHARED_BUDGET ? turns : full_turns, serve, this) ||
        !bindings_.fill(externs) || !relays_.fill(externs) || !team_.fill(program_.tables().program.team_size)) {
      return false;
    }
    for (uint32_t index = 0; index < externs; ++index) {
      relays_[index] = {this, index};
      if (world_of(world_).bindings[index].function != nullptr)
        bindings_[index] = {&relays_[index], call_game, nullptr, nullptr};
    }
    copy_bytes(team_.data(), program_.new_team(), team_.size());
    header_.random = world_->host->test_random;
    engine_.context.bindings = bindings_.data();
    engine_.context.team_of = &spare_team_;
    engine_.context.due = &due_;
    engine_.context.latest_records = &latest_record_;
    engine_.context.resume_points = &resume_point_;
    return true;
  }

  void look_at_world() {
    world_of(world_).state.show_to(engine_.context);
    engine_.context.teams = team_.data();
  }

  [[nodiscard]] Worker& worker() const { return world_of(world_).workers[0]; }

  static void call_game(void* user, uint64_t agent, const void* arguments, void* result) {
    const Relay& relay = *static_cast<Relay*>(user);
    const Binding& binding = world_of(relay.run->world_).bindings[relay.index];
    if (binding.function != nullptr) binding.function(binding.user, agent, arguments, result);
    relay.run->look_at_world();
  }

  static Fault serve(Context* context, Service service, uint32_t index, int64_t argument, uint8_t* memory) {
    TestAgent& run = *static_cast<TestAgent*>(context->owner);
    const bool goes_on = run.perform(service, index, argument, memory);
    run.look_at_world();
    return goes_on ? Fault::none : Fault::test_failed;
  }

  bool perform(Service service, uint32_t index, int64_t argument, uint8_t* memory) {
    switch (service) {
      case Service::test_step:
        return step_(user_, index, memory) && program_.tables().test_steps[index].kind != TestStepKind::expect_failed;
      case Service::send:
        ruse_event_post(world_, static_cast<ruse_entity>(argument), index, memory, program_.event_size(index));
        break;
      case Service::scrub: Scrubber(world_of(world_).state).scrub(index, memory); break;
      case Service::print: worker().print(index, memory); break;
      case Service::trace: worker().trace(index, argument, memory); break;
      case Service::cleanup_fault:
        worker().report(engine_.context, true);
        engine_.context.fault = Fault::none;
        break;
      case Service::destroy: ruse_entity_destroy(world_, static_cast<ruse_entity>(argument)); break;
      // A test has no frames and no team.
      case Service::send_team:
      case Service::spawn:
      case Service::is_running:
      case Service::raise:
      case Service::stack_ended: break;
    }
    return true;
  }

  ruse_world*& world_;
  TestStep step_;
  void* user_;
  const Program& program_ = world_of(world_).program;
  Engine engine_{program_.allocator};
  Array<Relay> relays_{program_.allocator};
  Array<Binding> bindings_{program_.allocator};
  Array<uint8_t> team_{program_.allocator};
  AgentHeader header_{};
  uint32_t spare_team_ = 0;
  int32_t due_ = 0;
  uint16_t latest_record_ = 0;
  uint8_t resume_point_ = 0;
};

}  // namespace

Fault run_test(ruse_world*& world, uint32_t test, TestStep step, void* user) {
  const DefaultFloatMode float_mode;
  return TestAgent(world, step, user).run(test);
}

}  // namespace ruse::vm
