// Turns the trace points of a program that explains into frames and decisions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "tools/why/stacks.h"

namespace ruse::tools {

class Chronicle : public Observer {
 public:
  explicit Chronicle(Locator locator) : evidence_(std::move(locator)) {}

  // What has happened since the last call, in order. A frame's ending is filled in when it comes.
  struct News {
    std::vector<SharedFrame> started, ended;
    std::vector<SharedDecision> decisions;
  };
  News take_news() { return std::exchange(news_, {}); }
  const News& news() const { return news_; }

  const Stacks& stacks() const { return stacks_; }
  const Evidence& evidence() const { return evidence_; }

  // Goes on from the world as it is. Frames that are no longer there end with `why`.
  void catch_up(Simulation& simulation, const char* why);

  void on_start(Simulation& simulation) override { catch_up(simulation, "the world started afresh"); }
  void after_reload(Simulation& simulation) override { catch_up(simulation, "its code was changed"); }
  void after_load(Simulation& simulation) override { catch_up(simulation, "the game loaded a save"); }
  void after_tick(Simulation& /*simulation*/) override { visit(RUSE_NO_ENTITY); }
  void on_trace(Simulation& simulation, const Trace& trace) override;
  void on_event(Simulation& simulation, ruse_entity agent, ruse_event event, const uint8_t* fields) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;

 protected:
  // For the next `catch_up`, after time has gone back: a frame that had ended may be running again.
  void revive(const SharedFrame& frame) { stacks_.revive(std::const_pointer_cast<Frame>(frame)); }

 private:
  // What is known within one agent's turn in one tick.
  struct Visit {
    ruse_entity agent = RUSE_NO_ENTITY;
    size_t quiet_since = 0;  // the first evidence after the latest start or end
    std::vector<size_t> choosing;
    std::optional<size_t> planning;
    std::optional<size_t> stepping;
    std::shared_ptr<Frame> stepper;

    std::shared_ptr<Decision> event;  // while it is being delivered
    std::vector<std::string> takers;
    std::optional<size_t> candidate;  // the note of the clause whose guard is being tested

    std::shared_ptr<Decision> starter;  // accounts for the next frame to start
    std::vector<SharedDecision> plans;
    SharedDecision cutter;  // accounts for aborts
    SharedDecision ending;
    bool ending_is_of_steps = false;
    SharedFrame last_ended;
    std::vector<std::shared_ptr<Frame>> unexplained;
  };

  void visit(ruse_entity agent);
  void hear_of(Simulation& simulation, ruse_entity agent);
  void note_choice();
  void note_plan();
  std::shared_ptr<Decision> make(Decision decision) const;
  std::shared_ptr<Decision> publish(Decision decision);

  // frames.cpp
  void start_frame(const Simulation& simulation, const Trace& trace, size_t base);
  SharedDecision cause_of(const Frame& frame);
  void end_frame(const Trace& trace, size_t base);
  void explain_end(Frame& frame) const;
  void note_ending(size_t at);

  // clauses.cpp
  void note_candidate(size_t at);
  void note_test(size_t at);
  bool take_event(size_t at);
  void note_clause(size_t at);
  void note_transition(size_t at);
  void note_obstacle(size_t at);
  void settle_event();

  Evidence evidence_;
  Stacks stacks_;
  News news_;
  Visit visit_;
  ruse_time now_ = 0;
  uint64_t tick_ = 0;
  // The tick in which each clause was last held off, so that a long wait is told once.
  std::map<std::tuple<ruse_entity, uint32_t, uint32_t, std::string>, uint64_t> held_;
};

}  // namespace ruse::tools
