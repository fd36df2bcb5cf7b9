// Writes the function for one round of a controller's planning. It runs the subtrees, which are inlined, and then
// changes the running steps to match the plan.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/bodies/body.h"

namespace ruse::lower {

class Planner {
 public:
  // Builds the function, which takes `held`. `last_plan` is what `dt` counts from.
  Planner(const BehaviourContext& context, Address last_plan);

  [[nodiscard]] uint32_t function() const { return code_.index; }
  // The planned steps in source order, then the idle one.
  [[nodiscard]] std::vector<Child> children() const;
  // Whether a step that is not preemptible is running.
  Operand is_busy(Code& code) const;

 private:
  class Subtree;

  struct Line {
    const model::Plan* plan;
    Dispatch::Entry entry;
    Captures captures;
    std::vector<Value> captured;  // for each capture, its value at the line
    BlockId after = 0;
  };
  // A behaviour that can be planned, or one block.
  struct Planned {
    Node* node;
    std::unique_ptr<BodyWriter> body;
    Child child;
    Operand marks;              // a register with two bits for this step, and for each of 14 others
    int32_t starts, continues;  // its bits: it is newly planned, or is running already with equal arguments
    Operand line;               // the number of the `plan` line that has planned it in this round
    Value arguments;
    std::deque<Line> lines;
    std::optional<Address> is_unpreemptible;  // if only some of its lines are preemptible
  };

  void run_subtree(const model::RunSubtree& call, Span span);
  void plan(const model::Plan& plan, Span span);
  Planned& planned_for(const model::Step& step);
  void require_running_with(const Planned& planned, const std::vector<Value>& arguments, BlockId otherwise);
  void pass_over_if_unfit(const model::Step& step, const std::vector<Value>& arguments, BlockId passed);
  Operand is_marked(const Planned& planned, int32_t marks);
  void assign_colours();
  Operand plans_step_that_waits();
  void abort_unplanned(Operand can_wait);
  void start_planned(Planned& planned);

  const BehaviourContext& context_;
  Frame& frame_;
  Code& code_;
  Operand held_off_, dt_;
  BlockId stopped_;
  std::deque<Planned> planned_;
  std::unordered_map<const model::Behaviour*, Planned*> by_behaviour_;
  Node* idle_ = nullptr;
  uint32_t depth_ = 0, expansions_ = 0;
};

}  // namespace ruse::lower
