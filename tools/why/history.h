// Keeps a chronicle's latest decisions and endings, and answers "why" from them.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "tools/why/chronicle.h"
#include "tools/why/topic.h"
#include "tools/why/writer.h"

namespace ruse::tools {

class History : public Chronicle {
 public:
  using Chronicle::Chronicle;

  void on_start(Simulation& simulation) override;
  void after_load(Simulation& simulation) override;
  void after_tick(Simulation& simulation) override;

  // What the agent is doing, and the decisions that led to it.
  std::string why_running(ruse_entity agent, ruse_time now, std::string_view who, const WhyWriter& writer) const;
  // The latest decision on the topic, and the latest such frame to end. Empty if there is neither.
  std::string why_about(ruse_entity agent, const Topic& topic, std::string_view who, const WhyWriter& writer) const;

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
