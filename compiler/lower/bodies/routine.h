// Statements that do not wait. Bodies and subtrees add their own kinds of statement to these.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "compiler/lower/bodies/draw.h"
#include "compiler/lower/bodies/merged_options.h"
#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The ways out of a routine. `failed` is a `require`, a step or a `choose` that has failed.
enum class Exit : uint8_t { finished, failed, succeed, fail, consume, replan, stop };

// What a routine does next: more work, or nothing but its cleanup before it ends or says `succeed`.
enum class Sequel : uint8_t { work, end, succeed };

class Routine {
 public:
  // `keeper` is the node whose abort runs the routine's `defer` blocks.
  explicit Routine(Code& into, Node* keeper = nullptr) : code(into), can_fail(keeper != nullptr), keeper_(keeper) {}
  Routine(const Routine&) = delete;
  Routine& operator=(const Routine&) = delete;
  virtual ~Routine() = default;

  Code& code;

  // Writes the routine's whole text. Its end leads to Exit::finished.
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
    uint64_t parts_outside = 0;
    Sequel sequel_outside{};  // of the statement that has this block
  };

  virtual void write_special(const model::Statement& statement);
  // Whether a step starts as soon as it is drawn, and only then.
  [[nodiscard]] virtual bool starts_steps_at_once() const { return false; }
  // `merged` is null unless the step is one of them.
  virtual void write_drawn_step(const model::Step& step, MergedOptions* merged);
  // One of several ways that the routine can go, by its text.
  struct Arm {
    std::string_view head;
    const model::Block& block;
    std::string_view step;
  };
  // Calls `write`, which writes the arm.
  virtual void in_arm(const Arm& /*arm*/, const std::function<void()>& write) { write(); }
  virtual void drain_queue(Sequel /*next*/) {}
  virtual void leave_commit(Sequel /*next*/) {}

  BlockId exit_block(Exit exit);
  void write_scope(const model::Block& block, Scope scope);
  void write_block(const model::Block& block) { write_scope(block, Scope()); }
  [[nodiscard]] bool is_in_loop() const;
  // Runs all pending cleanup ahead of the routine's end, which is all that is left.
  void finish_cleanup();

  bool can_fail;
  Sequel sequel = Sequel::end;  // of the statement that is being written
  uint32_t commit_depth = 0;
  uint32_t places_to_wait = 0;  // so far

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
  void leave_scopes(size_t kept, Sequel next);
  [[nodiscard]] size_t innermost_loop() const;
  // What follows if the innermost scope goes on at this statement, or at its end.
  [[nodiscard]] Sequel sequel_at(const model::Block& block, size_t statement) const;
  void prepare_defers(const model::Block& block);
  void unwind(uint32_t kept, vm::Outcome outcome);
  void write_unwinding();

  Node* keeper_;
  std::array<BlockId, static_cast<size_t>(Exit::stop) + 1> exits_{};
  std::vector<Scope> scopes_;
  Draw* draw_ = nullptr;
  std::optional<Defers> defers_;
  std::vector<Cleanup> cleanups_;
  uint32_t armed_ = 0;
};

// The function of a `defer` or an `exit`. It takes the outcome.
uint32_t build_cleanup(Frame& frame, Node& owner, const model::Variable* outcome, const model::Block& block, Span span);

// Writes what a handler does when it says `succeed`, `fail`, `consume` or `replan`.
using Ending = std::function<void(Exit)>;
// Writes `enter`, `update`, `on` or a transition's block in place. It goes on after them, unless `ending` jumps away.
void write_handler(Code& code, Node& keeper, const model::Block& block, const Ending& ending);

}  // namespace ruse::lower
