#include "vm/runtime/saves/saved_world.h"

#include "vm/runtime/program/signatures.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/saves/slice.h"

namespace ruse::vm {
namespace {

// When the agent's clock will read `own_time`, if it goes on as it is.
int64_t world_time_of(const State& state, const Agent& agent, int64_t own_time) {
  if (own_time == RUSE_NEVER || !agent.has(SlotFlag::own_clock)) return own_time;
  return time_add(state.clock.now, state.clock_of(agent).world_span(time_subtract(own_time, state.now_of(agent))));
}

}  // namespace

ruse_status SavedWorld::open(Host& host, const void* bytes, size_t size, SaveKind kind, ruse_error* error) {
  RUSE_TRY(open_save(bytes, size, kind, save, error));
  bytes_ = bytes;
  size_ = size;
  const Program& current = host.world->program;
  if (host.identity_of(current) != save.program) RUSE_TRY(load_program(host.def.allocator, error));
  world = host.make_world(is_foreign() ? *program_ : current);
  if (!world) return fail_for_memory(error);
  borrow_functions(*host.world);
  return RUSE_OK;
}

void SavedWorld::record(RecordKind kind) const {
  if (Recorder* recorder = world->host.recorder) recorder->before_load(kind, bytes_, size_);
}

ruse_status SavedWorld::load_program(const ruse_allocator& allocator, ruse_error* error) {
  program_ = create<ruse_program>(allocator, allocator);
  if (!program_) return fail_for_memory(error);
  ruse_error problem;
  const ruse_status status = program_->load(save.bytecode.data(), save.bytecode.size(), nullptr, &problem);
  program_->is_slice = save.types.rows != nullptr && Slice::can_cut(*program_);
  return status == RUSE_OK ? RUSE_OK : fail(error, status, {"the save's program cannot be loaded: ", problem.message});
}

// Its cleanup may call the functions that are still what they were. The game never heard of its actions' starts, so
// it does not hear of their ends.
void SavedWorld::borrow_functions(const World& current) {
  const Program& program = world->program;
  for (uint32_t found = 0; found < current.bindings.size(); ++found) {
    const ExternInfo& counterpart = current.program.tables().externs[found];
    const ruse_binding* binding = current.game_bindings[found];
    const bool is_linked = current.program.linked() != nullptr;
    if (counterpart.kind == ExternKind::action || (binding == nullptr && !is_linked)) continue;
    const uint32_t index =
        find_extern(program, binding != nullptr ? binding->name : current.program.text(counterpart.name));
    if (index == no_index) continue;
    const ExternInfo& declared = program.tables().externs[index];
    const auto is_unchanged = [&](uint32_t type, uint32_t now) {
      return same_layout(program, type, current.program, now) && same_meaning(program, type, current.program, now);
    };
    if (counterpart.kind == declared.kind && is_unchanged(declared.arguments_type, counterpart.arguments_type) &&
        is_unchanged(declared.result_type, counterpart.result_type)) {
      world->bind(index, current.given_binding(found));
    }
  }
}

void pick_up_actions(World& world, const Agent& agent) {
  const ruse_hooks& hooks = world.host.def.hooks;
  if (hooks.on_pick_up == nullptr) return;
  walk_agent(world.program.tables(), agent.type(), agent.bytes(), [&](const Node& node, uint32_t) {
    const uint8_t* record = node.running_action();
    if (record == nullptr) return;
    const uint32_t action = node.info->extern_index;
    const ruse_saved_action running = {
        agent.self(),
        action,
        world.program.name_of(world.program.tables().externs[action]),
        load<uint32_t>(record + offsetof(ActionRecord, ticket)),
        node.base,
        world_time_of(world.state, agent, load<int64_t>(record + offsetof(ActionRecord, ends_at)))};
    hooks.on_pick_up(hooks.user, &running);
  });
}

}  // namespace ruse::vm
