// What agents do, tick by tick, for a designer to read.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/terminal/console.h"
#include "tools/timeline/stack.h"

namespace ruse::tools {

// Stacks are shown for any program; choices, reasons and plans for one that was built with trace hooks.
class Timeline : public Observer {
 public:
  explicit Timeline(const Console& console) : console_(console), paint_(console.painter()) {}

  // A line that is about no agent.
  void announce(Simulation& simulation, std::string_view text);
  // Goes on from the world as it now is, as after a load.
  void restart(Simulation& simulation);
  // Writes what has happened since the last tick, as when an agent is destroyed.
  void flush(Simulation& simulation);

  void after_tick(Simulation& simulation) override { flush(simulation); }
  void after_reload(Simulation& simulation) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void on_ended(Simulation& simulation, ruse_entity agent, const char* behaviour, ruse_outcome outcome) override;
  void on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) override;
  void on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) override;
  void on_trace(Simulation& simulation, const Trace& trace) override;

 private:
  struct Entry {
    enum class Kind : uint8_t { other, failure, plan, print };
    Kind kind{};
    Style style{};
    std::string text;
    std::string aside;

    friend bool operator==(const Entry&, const Entry&) = default;
  };

  struct Story {
    std::string name;
    std::vector<Entry> entries;  // not yet written
    std::set<uint32_t> started;  // nodes, in this tick
    std::vector<Strand> shown;
    std::map<uint32_t, std::string> labels;        // by node, as it last started; empty for one that is left out
    std::map<std::string, std::string> spellings;  // from the labels of running frames to their steps as written
    std::optional<vm::TraceInfo> call;             // of the step that is about to start
    bool is_called_by_action = false;
    std::map<std::string, std::string> latest_steps;  // by behaviour
    std::map<uint32_t, std::string> offers;           // by row: what the loops of an open `choose` have offered
    std::vector<Entry> last_entries;                  // those of `last_tick`
    uint64_t last_tick = 0, repeats = 0;
    std::vector<std::string> plan, plan_shown;
    bool plan_starts_something = false;
  };

  Story& story_of(Simulation& simulation, ruse_entity agent);
  void take_news(Simulation& simulation);
  void tell_deeds(Simulation& simulation);
  static void note_start(Simulation& simulation, Story& story, const Trace& trace);
  static void note_end(Story& story, const std::string& label, ruse_outcome outcome);
  static void note_planned(Story& story, std::string step, bool goes_on);
  static void fold_repeats(Story& story, uint64_t tick);
  static void close_plan(Story& story);
  void note_stacks(Simulation& simulation, ruse_entity agent, Story& story) const;
  void write(Simulation& simulation, std::string_view name, const std::vector<Entry>& entries);

  const Console& console_;
  Painter paint_;
  std::map<ruse_entity, Story> stories_;
  std::vector<ruse_entity> active_;  // in the order in which they were first heard of in this tick
  // The spawns and destroys of this tick. A game may tell of them too, with better names, once the tick is over.
  struct Deed {
    ruse_entity doer = RUSE_NO_ENTITY;
    ruse_entity spawned = RUSE_NO_ENTITY;
    std::string text;  // of a destroy
  };
  std::vector<Deed> deeds_;
  size_t name_width_ = 0;
  ruse_time time_written_ = -1;
};

}  // namespace ruse::tools
