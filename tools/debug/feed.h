// Where a debugger's recording comes from: a file, a run of its own, or a game.
#pragma once

#include <memory>
#include <string>

#include "compiler/driver/compile.h"
#include "link/protocol.h"
#include "tools/common/failure.h"
#include "tools/debug/parcel.h"
#include "tools/replay/call_tap.h"
#include "tools/replay/tape.h"

namespace ruse::tools {

// By itself it is a recording that is over. Its functions throw a Failure.
class Feed {
 public:
  explicit Feed(std::shared_ptr<Tape> tape = std::make_shared<Tape>()) : tape_(std::move(tape)) {}
  virtual ~Feed() = default;

  std::shared_ptr<const Tape> tape() const { return tape_; }
  // Adds to the tape, or closes it. It may wait a few milliseconds for a game, and then add nothing.
  virtual void fetch() {}
  // Once the tape is closed: how the run ended, in whole lines. It may be empty.
  const std::string& ending() const { return ending_; }

  // What the game would have answered when it had come so far. Nothing if only a real game could say.
  virtual std::optional<Parcel> ask(GameProgress /*progress*/, const Query& /*query*/) { return std::nullopt; }

  // Whether the game should wait at the end of its tick.
  virtual void hold(bool /*holds*/) {}
  // These two take effect before the game's next tick, however far behind the debugger is.
  virtual void set_key(const game_link::KeyWrite& /*write*/) { throw Failure(unchangeable); }
  virtual void reload(driver::Compilation&& /*compilation*/) { throw Failure(unchangeable); }

 protected:
  static constexpr const char* unchangeable = "the run is over, so nothing in it can be changed";

  void finish(std::string ending) {
    ending_ = std::move(ending);
    tape_->close();
  }

  const std::shared_ptr<Tape> tape_;

 private:
  std::string ending_;
};

}  // namespace ruse::tools
