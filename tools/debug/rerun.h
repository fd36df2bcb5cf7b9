// Asks the arena as it was at any moment of a launched run, by playing that run a second time up to there.
//
// The moment may lie inside a tick, so the second run has a thread, on which it waits. The two threads take turns. It
// follows the debugger forward, and starts again when the debugger has gone back.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "tools/debug/parcel.h"
#include "tools/replay/call_tap.h"

namespace ruse::tools {

class Rerun final : private Observer {
 public:
  // Plays the run from its start in the arena, with these observers.
  using Play = std::function<void(const std::vector<Observer*>&)>;

  explicit Rerun(Play play) : play_(std::move(play)) {}
  ~Rerun() override { stop(); }

  // Throws a Failure.
  Parcel ask(GameProgress progress, const Query& query);

 private:
  void go_to(GameProgress progress);
  void stop();
  // Each gives the other thread its turn, and waits for its own.
  void let_it_play();
  void let_it_ask();

  // These run on the thread.
  void play();
  void on_start(Simulation& simulation) override;
  void reach(GameProgress progress);

  Play play_;
  std::thread thread_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  bool is_playing_ = false;

  // The rest belongs to the thread whose turn it is.
  bool must_stop_ = false;
  GameProgress wanted_, reached_;
  std::optional<CallTap> tap_;
  Simulation* simulation_ = nullptr;  // null once the run is over
};

}  // namespace ruse::tools
