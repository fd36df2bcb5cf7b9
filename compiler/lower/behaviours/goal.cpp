// A goal's own work is to activate, at most once in a tick.
#include "compiler/lower/behaviours/reactor.h"

namespace ruse::lower {
namespace {

class Goal : public Reactor {
 public:
  using Reactor::Reactor;

 private:
  void add_own_states() override {
    node.add_state({});
    // With nothing to do, it only waits for its interrupts, and can sleep.
    if (subject.behaviour.body.empty()) return;
    activation_ = &add_response(nullptr, subject.behaviour.body);
    activated_ = frame.add_stamp(node, "#activated");
  }

  void start_own_work(Code& code) override {
    if (activation_ != nullptr) code.clear_stamp(activated_);
  }

  void return_to_own_work(Code& code) override { store_state(code, {&node}, own_state); }

  void do_own_work(Code& code) override {
    if (activation_ == nullptr) return;
    code.when(code.is(code.is_stamped(activated_), 0), [&] {
      code.burn(vm::fuel_per_move);
      code.stamp(activated_);
      begin_response(code, *activation_);
      code.jump(activation_->running);
    });
    code.wake_next_tick();
  }

  const Response* activation_ = nullptr;
  Address activated_;
};

}  // namespace

void build_goal(const Subject& subject) { Goal(subject).build(); }

}  // namespace ruse::lower
