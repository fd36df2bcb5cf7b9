// Writes the statements that do not wait. The writers of bodies and of subtrees add their own kinds of statement.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "compiler/lower/bodies/control_dependence.h"
#include "compiler/lower/bodies/draw.h"
#include "compiler/lower/bodies/merged_options.h"
#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The ways out of a body, a handler or a function. `failed` means that a `require`, a step or a `choose` has failed.
enum class Exit : uint8_t { finished, failed, succeed, fail, consume, replan, stop };

// What follows a statement: more work, or only cleanup and then the end, or only cleanup and then `succeed`.
enum class Continuation : uint8_t { work, end, succeed };

class StatementWriter {
 public:
  // `defer_owner` is the node whose `abort` runs this code's `defer` blocks.
  explicit StatementWriter(Code& into, Node* defer_owner = nullptr)
      : code(into), can_fail(defer_owner != nullptr), defer_owner_(defer_owner) {}
  StatementWriter(const StatementWriter&) = delete;
  StatementWriter& operator=(const StatementWriter&) = delete;
  virtual ~StatementWriter() = default;

  Code& code;

  // Writes the outermost block. Its end leads to Exit::finished.
  void write_all(const model::Block& block);
  // Writes what happens after an exit and its cleanup, if anything leads there.
  void on_exit(Exit exit, const std::function<void()>& write);
  // Runs the block of a `choose`.
  void weigh(Draw& draw, const model::Block& block);

 protected:
  struct Scope {
    bool drains = false;  // leaving it runs the queue
    bool commits = false;
    BlockId on_break = 0, on_continue = 0;  // of a loop
    uint32_t armed_outside = 0;
    uint64_t cost_outside = 0;
    Continuation continuation_outside{};  // of the statement that has this block
  };

  virtual void write_special(const model::Statement& statement);
  // Whether a step starts as soon as it is drawn, and only then.
  [[nodiscard]] virtual bool starts_steps_at_once() const { return false; }
  // `merged` is null unless the step is one of them.
  virtual void write_drawn_step(const model::Step& step, MergedOptions* merged);
  // One arm of an `if`, a `match` or a `choose`. A patch identifies it by its text.
  struct Arm {
    std::string_view head;
    const model::Block& block;
    std::string_view step;
  };
  // Calls `write`, which writes the arm.
  virtual void in_arm(const Arm& /*arm*/, const std::function<void()>& write) { write(); }
  virtual void drain_queue(Continuation /*next*/) {}
  virtual void leave_commit(Continuation /*next*/) {}

  BlockId exit_block(Exit exit);
  void write_scope(const model::Block& block, Scope scope);
  void write_block(const model::Block& block) { write_scope(block, Scope()); }
  [[nodiscard]] bool is_in_loop() const;
  // Runs all pending `defer` blocks early. Use it only where nothing else is left to do.
  void finish_cleanup();

  bool can_fail;
  Continuation continuation = Continuation::end;  // of the statement that is being written
  ControlDependence dependence{code};
  uint32_t commit_depth = 0;
  uint32_t suspend_point_count = 0;  // so far

 private:
  struct Cleanup {
    uint32_t function;
    uint32_t earlier;                // the one that was armed before it, counted from 1
    std::set<uint32_t> shared_keys;  // that it, or one of those earlier, writes
  };

  void write_statement(const model::Statement& statement);
  void write(const model::Declare& declaration, Span span);
  void write(const model::Assign& assignment, Span span);
  void write(const model::Evaluate& call, Span span);
  void write(const model::Scope& scope, Span span);
  void write(const model::If& branching, Span span);
  void write(const model::Match& match, Span span);
  void write(const model::While& loop, Span span);
  void write(const model::ForRange& loop, Span span);
  void write(const model::ForEach& loop, Span span);
  void write(const model::Return& leaving, Span span);
  void write(model::Jump jump, Span span);
  void write(const model::Require& requirement, Span span);
  void write(const model::Print& printing, Span span);
  void write(const model::Post& post, Span span);
  void write(const model::Destroy& destroy, Span span);
  void write(const model::Defer& defer, Span span);
  void write(const model::Extend& extension, Span span);
  void write(const model::Choose& choose, Span span);
  void write(const model::Weigh& line, Span span);
  void write_turn(const model::Block& block, BlockId on_break, Span span, const model::OptionLoop* offers = nullptr);

  // Leaves every scope but the first `kept`, for a jump out of them.
  void leave_scopes(size_t kept, Continuation next);
  [[nodiscard]] size_t innermost_loop() const;
  // The continuation at this statement of the innermost scope, or at the scope's end.
  [[nodiscard]] Continuation continuation_at(const model::Block& block, size_t statement) const;
  void prepare_defers(const model::Block& block);
  void unwind(uint32_t kept, vm::Outcome outcome);
  void write_unwinding();

  Node* defer_owner_;
  std::array<BlockId, static_cast<size_t>(Exit::stop) + 1> exits_{};
  std::vector<Scope> scopes_;
  Draw* draw_ = nullptr;
  std::optional<Defers> defers_;
  std::vector<Cleanup> cleanups_;
  uint32_t armed_ = 0;
};

// Builds the function for a `defer` or an `exit` block. Its parameter is the outcome.
uint32_t build_cleanup(Frame& frame, Node& owner, const model::Variable* outcome, const model::Block& block, Span span);

// Writes what a handler does when it says `succeed`, `fail`, `consume` or `replan`.
using ExitWriter = std::function<void(Exit)>;
// Writes the block of an `enter`, an `update`, an `on` or a transition inline. The code falls through afterward, unless
// `write_exit` jumps away.
void write_handler(Code& code, Node& defer_owner, const model::Block& block, const ExitWriter& write_exit);

}  // namespace ruse::lower
