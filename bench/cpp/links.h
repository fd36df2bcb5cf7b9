// The ways in which a peer is linked to the game. An agent can run one move on each of its tracks.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "bench/cpp/blocks.h"
#include "bench/game/calls.h"
#include "bench/game/game.h"

namespace ruse::bench {

// It reads the game's arrays, and is told at the start of a move how that will end.
class ByArrays {
 public:
  static constexpr bool is_told = true;

  ByArrays(const Game& game, uint32_t /*tracks*/) : game_(game) {}

  const Game& senses() const { return game_; }
  void begin_tick(int /*tick*/, const auto& /*on_finished*/) {}
  static int start(uint32_t agent, uint32_t move, uint32_t /*track*/ = 0) { return start_move(agent, move); }
  static void abort(uint32_t /*agent*/, uint32_t /*track*/ = 0) {}
  static size_t bytes() { return 0; }
  static uint64_t checksum_of_ends() { return 0; }

 private:
  const Game& game_;
};

// What ByCalls::start gives. An alarm can be set so far ahead, and the game finishes every move sooner.
inline constexpr int unknown_length = 255;

// The game makes a call for each finish, and hears of each move's end. If it `sets_senses`, it also makes a call for
// each sense of each agent.
template <bool sets_senses>
class ByCalls {
 public:
  static constexpr bool is_told = false;

  ByCalls(const Game& game, uint32_t tracks)
      : game_(game),
        tracks_(tracks),
        distances_(sets_senses ? game.agent_count() + block_size : 0),
        healths_(distances_.size()),
        tickets_(size_t{game.agent_count()} * tracks) {}

  const ByCalls& senses() const { return *this; }
  const float* distances() const { return sets_senses ? distances_.data() : game_.distances(); }
  const int32_t* healths() const { return sets_senses ? healths_.data() : game_.healths(); }

  // Calls on_finished(agent, track, succeeded) for each move that was still running.
  void begin_tick(int tick, const auto& on_finished) {
    for (uint32_t agent = 0; sets_senses && agent < game_.agent_count(); ++agent) {
      set_distance(agent, game_.distances()[agent]);
      set_health(agent, game_.healths()[agent]);
    }
    mover_.begin_tick(tick, [&](const Mover::Finish& each) { finish(each, on_finished); });
  }

  int start(uint32_t agent, uint32_t move, uint32_t track = 0) {
    abort(agent, track);
    mover_.start(agent, tickets_[agent * tracks_ + track] = ++last_ticket_, move);
    return unknown_length;
  }
  void abort(uint32_t agent, uint32_t track = 0) {
    if (const uint32_t ticket = std::exchange(tickets_[agent * tracks_ + track], 0)) mover_.end(agent, ticket);
  }

  size_t bytes() const { return bytes_of(distances_, healths_, tickets_); }
  uint64_t checksum_of_ends() const { return mover_.checksum_of_ends(); }

 private:
  [[gnu::noinline]] void set_distance(uint32_t agent, float distance) { distances_[agent] = distance; }
  [[gnu::noinline]] void set_health(uint32_t agent, int32_t health) { healths_[agent] = health; }
  [[gnu::noinline]] void finish(const Mover::Finish& move, const auto& on_finished) {
    for (uint32_t track = 0; track < tracks_; ++track) {
      if (tickets_[move.agent * tracks_ + track] != move.ticket) continue;
      abort(move.agent, track);
      on_finished(move.agent, track, move.succeeds);
    }
  }

  const Game& game_;
  uint32_t tracks_;
  std::vector<float> distances_;
  std::vector<int32_t> healths_;
  std::vector<uint32_t> tickets_;  // by agent and track: of the move that is running, or 0
  uint32_t last_ticket_ = 0;
  Mover mover_;
};

// Makes a Peer<Link> with the link for that way of driving.
template <template <class> class Peer>
std::unique_ptr<Minds> make_linked(const Game& game, Drive drive) {
  if (drive == Drive::arrays) return std::make_unique<Peer<ByArrays>>(game);
  if (drive == Drive::finishes) return std::make_unique<Peer<ByCalls<false>>>(game);
  return std::make_unique<Peer<ByCalls<true>>>(game);
}

}  // namespace ruse::bench
