// Keeps a chronicle's latest decisions and endings, and answers "why" from them.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "tools/why/chronicle.h"
#include "tools/why/writer.h"

namespace ruse::tools {

// Whether it is about something of that name, in any case: an option, an event, a state, a step.
bool mentions(const Decision& decision, std::string_view word);
bool mentions(const Frame& frame, std::string_view word);

class History : public Chronicle {
 public:
  using Chronicle::Chronicle;

  void on_start(Simulation& simulation) override;
  void after_load(Simulation& simulation) override;
  void after_tick(Simulation& simulation) override;

  // What the agent is doing, and the decisions that led to it.
  std::string why_running(ruse_entity agent, std::string_view who, const WhyWriter& writer) const;
  // The latest decision that mentions the word, and the latest frame of that name to end. Empty if there is neither.
  std::string why_about(ruse_entity agent, std::string_view word, std::string_view who, const WhyWriter& writer) const;

 private:
  static constexpr size_t most_kept = 500;

  void remember();

  struct Memory {
    std::deque<SharedDecision> decisions;
    std::deque<SharedFrame> ended;
  };
  std::map<ruse_entity, Memory> memories_;
};

}  // namespace ruse::tools
