// Turns the trace points of a program that explains into frames and decisions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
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
  // Of an agent that makes many thousands of decisions in one tick, it has only the first and the last.
  News take_news();
  const News& news() const { return news_; }

  const Stacks& stacks() const { return stacks_; }
  const Evidence& evidence() const { return evidence_; }

  // The events that the agent holds, and the conditions that it is timing, at the time `now`.
  std::vector<Reason> waits_of(ruse_entity agent, ruse_time now) const;

  void on_start(Simulation& simulation) override { catch_up(simulation, Jump::start); }
  void after_reload(Simulation& simulation) override { catch_up(simulation, Jump::reload); }
  void after_load(Simulation& simulation) override { catch_up(simulation, Jump::load); }
  void after_tick(Simulation& simulation) override;
  void on_trace(Simulation& simulation, const Trace& trace) override;
  void on_event(Simulation& simulation, ruse_entity agent, ruse_event event, const uint8_t* fields) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) override;
  void on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) override;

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
    SharedFrame caller;  // of the latest call of a function

    std::shared_ptr<Decision> event;  // while it is being delivered
    std::vector<std::string> takers;
    bool is_dropped = false;
    std::optional<size_t> candidate;  // the note of the clause whose guard is being tested

    std::shared_ptr<Decision> starter;  // accounts for the next frame to start
    std::vector<SharedDecision> plans;
    SharedDecision cutter;  // accounts for aborts
    SharedDecision ending;
    bool ending_is_of_steps = false;
    SharedFrame last_ended;
    std::vector<std::shared_ptr<Frame>> unexplained;

    size_t first_started = 0, first_ended = 0, first_decision = 0;  // of its own, in the news
    std::shared_ptr<Decision> gap;                                  // stands for the news that is left out
    size_t left_out = 0;
    size_t room = 500;  // for its news, when that of all agents is too much
  };

  // A clause that holds an event until a `commit` ends, or whose condition must stay true for some time.
  struct Wait {
    std::string clause;
    Place place;
    size_t base = 0;
    SharedFrame owner;  // the wait ends with it
    std::string event;  // empty for a condition
    ruse_time since = 0;
    bool has_fired = false;
    bool may_have_moved = false;
  };

  enum class Jump : uint8_t { start, reload, load };
  // Goes on from the world as it is, and ends the frames that are no longer there.
  void catch_up(Simulation& simulation, Jump jump);
  void visit(ruse_entity agent);
  void hear_of(Simulation& simulation, ruse_entity agent);
  // Returns false if the trace point is not about a call or a key.
  bool note_call_or_key(const Trace& trace, const SharedFrame& frame);
  void note_choice();
  void note_plan();
  std::shared_ptr<Decision> make(Decision decision) const;
  std::shared_ptr<Decision> publish(Decision decision);

  // runaways.cpp
  void bound_evidence(vm::TraceKind next);
  void bound_news();

  // frames.cpp
  void start_frame(const Simulation& simulation, const Trace& trace, size_t base);
  SharedDecision cause_of(const Frame& frame);
  void end_frame(const Trace& trace, size_t base);
  void explain_end(Frame& frame) const;
  void note_ending(size_t at, Frame* in);

  // failures.cpp
  using Site = std::tuple<uint32_t, uint32_t, std::string_view>;  // a file, a line, and a condition's text
  Site site_of(uint32_t position, uint32_t text) const;
  void find_deciding_sites();
  bool is_deciding_step(uint32_t position) const;
  void add_memory(Frame& frame, std::string test, Place place, Reason reason);
  void remember_test(size_t at, Frame& frame);
  void remember_step(const Frame& step);
  void recall(size_t at, const Frame& frame, Decision& ending) const;

  // clauses.cpp
  void note_candidate(size_t at);
  void note_test(size_t at);
  bool take_event(size_t at);
  void note_clause(size_t at);
  void note_transition(size_t at);
  void note_obstacle(size_t at);
  void settle_event();

  // waits.cpp
  Wait* find_wait(size_t at);
  void forget_wait(const Wait& wait);
  void begin_wait(size_t at, size_t named_at, std::string event);
  void hold_event(size_t at);
  void give_up_event(size_t at);
  void time_condition(size_t at);
  void end_wait(size_t at, Decision& decision);
  void end_waits_of(const Frame& frame);

  Evidence evidence_;
  const ruse_program* program_ = nullptr;
  std::set<std::tuple<uint32_t, uint32_t, std::string>, std::less<>> deciding_sites_;
  uint64_t memories_made_ = 0;
  Stacks stacks_;
  News news_;
  Visit visit_;
  std::map<ruse_entity, std::vector<Wait>> waits_;
  std::vector<ruse_script_spawn> spawns_;  // of this tick; a game may name its agents only once that is over
  size_t base_ = 0;                        // of the frame that the latest trace point stands in, if it says
  ruse_time now_ = 0;
  uint64_t tick_ = 0;
  // The tick in which each clause was last held off, so that a long wait is told once.
  std::map<std::tuple<ruse_entity, uint32_t, uint32_t, std::string>, uint64_t> held_;
};

}  // namespace ruse::tools
