// Runs a probe that is a test. What that asks about agents is answered from the twin, and it may change nothing.
#pragma once

#include "tools/debug/probe.h"
#include "tools/testing/tester.h"

namespace ruse::tools {

inline constexpr const char* refusal_of_effects =
    "it has an effect: it assigns, gives a command or draws a random number";

class ProbeTester final : public Tester {
 public:
  explicit ProbeTester(Twin& twin) : twin_(twin) {}

  // Runs the program's only test. Gives what is wrong with it, if anything is.
  std::optional<std::string> run_probe(Simulation& own, Counterparts& counterparts);

 private:
  void carry_out(Simulation& own, const vm::TestStepInfo& step, const Values& values) override;
  void on_trace(Simulation& own, const Trace& trace) override;

  void read_key(Simulation& own, ruse_key key, const Values& values);
  bool is_running(Simulation& own, vm::View<uint32_t> nodes, const Values& values);
  float chance_of(Simulation& own, vm::View<uint32_t> options, const Values& values);
  ruse_entity agent_in(const Values& values) const { return counterparts_->original_of(values.entity()); }

  Twin& twin_;
  Counterparts* counterparts_ = nullptr;
  bool has_drawn_ = false;
};

}  // namespace ruse::tools
