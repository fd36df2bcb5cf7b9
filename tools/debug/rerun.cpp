#include "tools/debug/rerun.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/simulation/arena_game.h"

namespace ruse::tools {

Parcel Rerun::ask(GameProgress progress, const Query& query) {
  go_to(progress);
  const ruse_binding* binding = simulation_ != nullptr ? tap_->binding(query.binding) : nullptr;
  const auto info = binding != nullptr ? query_bound_as(simulation_->program(), binding->name) : std::nullopt;
  if (!info || reached_ != progress) throw Failure(fmt::format("the arena cannot be asked `{}` here", query.binding));
  ruse_world* world = simulation_->world();
  const std::vector<uint8_t> arguments = open_parcel(world, info->arguments, query.arguments);
  std::vector<uint8_t> result(simulation_->tables().types[info->result].size);
  binding->function(binding->user, query.agent, arguments.data(), result.data());
  return make_parcel(world, info->result, result.data());
}

void Rerun::go_to(GameProgress progress) {
  if (simulation_ != nullptr && progress == reached_) return;
  if (simulation_ == nullptr || progress < reached_) stop();
  wanted_ = progress;
  let_it_play();
}

void Rerun::stop() {
  if (!thread_.joinable()) return;
  must_stop_ = true;
  if (simulation_ != nullptr) let_it_play();
  thread_.join();
  must_stop_ = false;
}

void Rerun::let_it_play() {
  std::unique_lock lock(mutex_);
  is_playing_ = true;
  if (!thread_.joinable()) thread_ = std::thread([this] { play(); });
  turn_changed_.notify_one();
  turn_changed_.wait(lock, [this] { return !is_playing_; });
}

void Rerun::let_it_ask() {
  std::unique_lock lock(mutex_);
  is_playing_ = false;
  turn_changed_.notify_one();
  turn_changed_.wait(lock, [this] { return is_playing_; });
}

void Rerun::play() {
  tap_.emplace(
      [this](const CallTap::Call& /*call*/) { reach({ruse_world_tick_count(simulation_->world()), tap_->calls}); });
  try {
    play_({&*tap_, this});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `ask` says that it has not come so far
  }
  simulation_ = nullptr;
  const std::lock_guard lock(mutex_);
  is_playing_ = false;
  turn_changed_.notify_one();
}

void Rerun::on_start(Simulation& simulation) {
  simulation_ = &simulation;
  auto& game = dynamic_cast<ArenaGame&>(simulation.game());
  game.listen([](const arena::Happening& /*happening*/) {});
  game.after_move = [this](uint64_t ticks) {
    reach({ticks, tap_->calls});
    // Here, and not in a call, since nothing may be thrown through the runtime.
    if (must_stop_) throw Failure("");
  };
}

void Rerun::reach(GameProgress progress) {
  reached_ = progress;
  if (!must_stop_ && progress >= wanted_) let_it_ask();
}

}  // namespace ruse::tools
