// A goal. Its own work is to start its activation, at most once in a tick. Interruptible writes the rest of its code.
#include "compiler/lower/behaviours/interruptible.h"

namespace ruse::lower {
namespace {

class Goal : public Interruptible {
 public:
  using Interruptible::Interruptible;

 private:
  void add_own_states() override {
    node.add_state({});
    // With nothing to do, it only waits for its interrupts, and can sleep.
    if (context.behaviour.body.empty()) return;
    activation_ = &add_body(nullptr, context.behaviour.body);
    activated_ = frame.add_stamp(node, "#activated");
  }

  void start_own_work(Code& code) override {
    if (activation_ != nullptr) code.clear_stamp(activated_);
  }

  void return_to_own_work(Code& code) override { store_state(code, {&node}, own_state); }

  //   if #activated != this tick:
  //     #activated = this tick
  //     state = the activation's; activation.state = start; goto the code that runs it
  //   wake next tick
  void do_own_work(Code& code) override {
    if (activation_ == nullptr) return;
    code.if_then(code.is(code.is_stamped(activated_), 0), [&] {
      code.burn(vm::fuel_per_move);
      code.stamp(activated_);
      begin_body(code, *activation_);
      code.jump(activation_->running);
    });
    code.wake_next_tick();
  }

  const ClauseBody* activation_ = nullptr;
  Address activated_;
};

}  // namespace

void build_goal(const BehaviourContext& context) { Goal(context).build(); }

}  // namespace ruse::lower
