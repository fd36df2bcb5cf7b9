#include "bench/engines/ruse_minds.h"

#include <utility>

namespace ruse::bench {
namespace {

template <int tick_rate>
ruse_action_reply on_start_move(void* first_index, ruse_entity agent, uint32_t /*ticket*/, const void* arguments) {
  // Rounded down, so that so many of these are over in just so many ticks.
  constexpr ruse_time tick_length = RUSE_SECOND / tick_rate;
  const int length = perform_move(ruse_entity_index(agent) - *static_cast<const uint32_t*>(first_index),
                                  *static_cast<const int32_t*>(arguments));
  return length < 0 ? ruse_action_fails_after(-length * tick_length) : ruse_action_succeeds_after(length * tick_length);
}

}  // namespace

RuseMinds::RuseMinds(const Game& game, driver::Program program, Threads threads, Drive drive)
    : game_(game),
      drive_(drive),
      second_thread_(threads == Threads::two ? std::make_unique<SecondThread>() : nullptr),
      world_(std::move(program), define_world()) {
  const ruse_agent_type enemy = ruse_agent_type_find(world_.program(), "Enemy");
  agents_ = world_.spawn(enemy, game.agent_count());
  first_index_ = ruse_entity_index(agents_.front());

  distance_ = ruse_key_find(world_.program(), "distance");
  health_ = ruse_key_find(world_.program(), "health");
  const auto bind = [&](ruse_key sense, const auto* values) {
    world_.check(
        ruse_sense_bind(world_.get(), enemy, sense, values, sizeof(*values), sizeof(*values), game.agent_count()));
  };
  if (drive != Drive::calls) {
    bind(distance_, game.distances());
    bind(health_, game.healths());
  }

  const auto event = [&](const char* name) { return ruse_event_find(world_.program(), name); };
  events_ = {event("Burning"), event("UsedItem"), event("Damaged"), event("Noise")};
}

ruse_world_def RuseMinds::define_world() {
  const auto bind = [&](const char* name) {
    ruse_binding binding{.name = name, .signature = "action(Move)", .user = &first_index_};
    const bool is_dense = game_.workload().tick_rate == dense_ticks_per_second;
    binding.start = is_dense ? on_start_move<dense_ticks_per_second> : on_start_move<ticks_per_second>;
    if (drive_ == Drive::arrays) return binding;
    binding.user = this;
    binding.start = [](void* user, ruse_entity agent, uint32_t ticket, const void* move) {
      RuseMinds& minds = *static_cast<RuseMinds*>(user);
      minds.mover_.start(ruse_entity_index(agent) - minds.first_index_, ticket, *static_cast<const int32_t*>(move));
      return ruse_action_running();
    };
    binding.end = [](void* user, ruse_entity agent, uint32_t ticket, ruse_outcome /*outcome*/) {
      RuseMinds& minds = *static_cast<RuseMinds*>(user);
      minds.mover_.end(ruse_entity_index(agent) - minds.first_index_, ticket);
    };
    return binding;
  };
  bindings_ = {bind("Attack"), bind("Play")};
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings_.data();
  def.binding_count = bindings_.size();
  if (second_thread_) {
    def.job_count = SecondThread::job_count;
    def.parallel_for = SecondThread::parallel_for;
    def.parallel_user = second_thread_.get();
  }
  return def;
}

void RuseMinds::set_senses() {
  ruse_world* world = world_.get();
  const float* distance = game_.distances();
  const int32_t* health = game_.healths();
  for (const ruse_entity agent : agents_) {
    world_.check(ruse_key_set_float(world, agent, distance_, *distance++));
    world_.check(ruse_key_set_int(world, agent, health_, *health++));
  }
}

void RuseMinds::finish_moves(int tick) {
  mover_.begin_tick(tick, [&](const Mover::Finish& move) {
    world_.check(ruse_action_finish(world_.get(), agents_[move.agent], move.ticket, move.succeeds));
  });
}

void RuseMinds::tick(int tick, std::span<const Event> events) {
  if (drive_ == Drive::calls) set_senses();
  if (drive_ != Drive::arrays) finish_moves(tick);
  for (const Event& event : events) {
    const bool has_amount = event.kind == EventKind::damaged;
    world_.check(ruse_event_post(world_.get(), agents_[event.agent], events_[static_cast<size_t>(event.kind)],
                                 has_amount ? &event.amount : nullptr, has_amount ? sizeof(event.amount) : 0));
  }
  world_.tick_at(tick * RUSE_SECOND / game_.workload().tick_rate);
}

}  // namespace ruse::bench
