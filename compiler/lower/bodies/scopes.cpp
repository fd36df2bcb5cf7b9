// Entering and leaving blocks, and the cleanup that goes with it.
#include <algorithm>
#include <cassert>

#include "compiler/lower/bodies/cleanup_effects.h"
#include "compiler/lower/bodies/statements.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

bool is_defer(const model::Statement* statement) { return std::holds_alternative<model::Defer>(statement->node); }

size_t count_defers(const model::Block& block) {
  size_t count = std::ranges::count_if(block, is_defer);
  for (const model::Statement* statement : block) {
    model::for_each_block(*statement, [&](const model::Block& inner) { count += count_defers(inner); });
  }
  return count;
}

}  // namespace

void StatementWriter::write_all(const model::Block& block) {
  prepare_defers(block);
  write_scope(block, {.drains = true});
  code.jump(exit_block(Exit::finished));
  if (defers_) write_unwinding();
}

BlockId StatementWriter::exit_block(Exit exit) {
  BlockId& block = exits_[static_cast<size_t>(exit)];
  if (block == 0) block = code.new_block();
  return block;
}

// exit: unwind(0, outcome)      except at `finished`, where leaving the scopes has done so
//       <write>
void StatementWriter::on_exit(Exit exit, const std::function<void()>& write) {
  const BlockId block = exits_[static_cast<size_t>(exit)];
  if (block == 0) return;
  code.switch_to(block);
  // An activation or an interrupt that ends its behaviour is then aborted by it, and that abort runs its cleanup.
  const bool is_aborted =
      (exit == Exit::succeed || exit == Exit::fail) && defer_owner_ != nullptr && defer_owner_->is_clause_body();
  if (defers_ && exit != Exit::finished && !is_aborted) {
    unwind(0, exit == Exit::failed || exit == Exit::fail ? vm::Outcome::failure : vm::Outcome::success);
  }
  write();
}

//   <each statement>
//   leave the scope
void StatementWriter::write_scope(const model::Block& block, Scope scope) {
  const SlotId outside = code.newest_local;
  scope.drains |= std::ranges::any_of(block, is_defer);
  scope.armed_outside = armed_;
  scope.cost_outside = code.frame.uncharged_cost;
  scope.continuation_outside = continuation;
  scopes_.push_back(scope);
  commit_depth += scope.commits ? 1 : 0;
  for (size_t statement = 0; statement < block.size(); ++statement) {
    const ScopedValue following(continuation, continuation_at(block, statement + 1));
    write_statement(*block[statement]);
  }
  leave_scopes(scopes_.size() - 1, continuation_at(block, block.size()));
  commit_depth -= scope.commits ? 1 : 0;
  scopes_.pop_back();
  if (std::exchange(armed_, scope.armed_outside) != scope.armed_outside) defer_owner_->shape.add('}');
  code.release_locals(outside);
}

size_t StatementWriter::innermost_loop() const {
  size_t loop = scopes_.size() - 1;
  for (; scopes_[loop].on_break == 0; --loop) assert(loop > 0 && "the checker allows `break` only inside a loop");
  return loop;
}

Continuation StatementWriter::continuation_at(const model::Block& block, size_t statement) const {
  if (statement == block.size())
    return scopes_.back().on_break != 0 ? Continuation::work : scopes_.back().continuation_outside;
  const auto& next = block[statement]->node;
  if (std::holds_alternative<model::Return>(next)) return Continuation::end;
  const auto* jump = std::get_if<model::Jump>(&next);
  if (jump != nullptr && *jump == model::Jump::break_loop) return scopes_[innermost_loop()].continuation_outside;
  return jump != nullptr && *jump == model::Jump::succeed ? Continuation::succeed : Continuation::work;
}

// For each scope, from the innermost:
//   drain the queue                              if it is a body's, has a `defer`, or is a `commit` or an `every`
//   unwind(what was armed outside it, success)   if it has armed a `defer`
//   pause if something is held off               if it is the outermost `commit`
void StatementWriter::leave_scopes(size_t kept, Continuation next) {
  assert(kept <= scopes_.size());
  const ScopedValue restores_depth(commit_depth, commit_depth);
  uint32_t armed = armed_;
  for (size_t depth = scopes_.size(); depth > kept; --depth) {
    const Scope& scope = scopes_[depth - 1];
    if (scope.drains) drain_queue(next);
    if (std::exchange(armed, scope.armed_outside) != scope.armed_outside) unwind(armed, vm::Outcome::success);
    if (scope.commits && --commit_depth == 0) leave_commit(next);
  }
}

bool StatementWriter::is_in_loop() const {
  return std::ranges::any_of(scopes_, [](const Scope& scope) { return scope.on_break != 0; });
}

void StatementWriter::prepare_defers(const model::Block& block) {
  const size_t count = defer_owner_ != nullptr ? count_defers(block) : 0;
  if (count == 0) return;
  const bool is_wide = count > UINT8_MAX;
  const Layouts& layouts = code.unit.layouts;
  const Value armed = code.frame.add_field(*defer_owner_, std::string(armed_name),
                                           is_wide ? layouts.integer() : layouts.boolean(), vm::FieldRole::internal);
  defers_ = {armed.at, is_wide ? Width::i32 : Width::u8, code.unit.reserve_function()};
  defer_owner_->defers.push_back(*defers_);
}

// The block becomes a function of its own. The statement itself is only:
//
//   #armed = the number of this `defer`
void StatementWriter::write(const model::Defer& defer, Span span) {
  assert(defers_.has_value() && "prepare_defers has counted this one");
  const CleanupEffects effects(code.unit, defer.block);
  std::set<uint32_t> shared_keys = effects.shared_keys();
  if (armed_ != 0)
    shared_keys.insert(cleanups_[armed_ - 1].shared_keys.begin(), cleanups_[armed_ - 1].shared_keys.end());
  cleanups_.push_back({build_cleanup(code.frame, *code.owner, defer.outcome, defer.block, span), armed_, shared_keys});
  armed_ = static_cast<uint32_t>(cleanups_.size());
  defer_owner_->shape.add('d');
  effects.add_to(defer_owner_->shape);
  for (const uint32_t key : shared_keys) {
    if (defer_owner_->is_body()) defer_owner_->shared_cleanups.push_back({0, armed_, key});
  }
  code.store(defers_->width, defers_->armed, ir::i32(armed_));
}

void StatementWriter::finish_cleanup() {
  if (defers_) unwind(0, vm::Outcome::success);
}

void StatementWriter::unwind(uint32_t kept, vm::Outcome outcome) {
  code.call(defers_->unwind, {ir::i32(kept), operand(outcome)}, ir::Type::none);
}

// Each `defer` knows which one was armed before it, so `#armed` is the top of a stack. They are numbered in source
// order, so those of inner blocks have the numbers above `kept`.
//
// unwind(kept, outcome):
//   while #armed > kept:
//     n = #armed
//     #armed = the one before n      first, so that no cleanup runs twice after a fault
//     cleanup_n(outcome)
void StatementWriter::write_unwinding() {
  Code& unwinding = code.frame.add_function(function_name(*defer_owner_, "unwind"), defer_owner_->span, defer_owner_,
                                            defers_->unwind);
  unwinding.function.cold = true;
  const Operand kept = unwinding.parameter(ir::Type::i32);
  const Operand outcome = unwinding.parameter(ir::Type::i32);
  std::vector<BlockId> blocks{unwinding.out_of_line([&] { unwinding.ret(); })};
  for (const Cleanup& cleanup : cleanups_) {
    blocks.push_back(unwinding.out_of_line([&] {
      unwinding.jump_unless(unwinding.compute(Op::less, kept, ir::i32(std::ssize(blocks))), blocks[0]);
      unwinding.store(defers_->width, defers_->armed, ir::i32(cleanup.earlier));
      unwinding.call_cleanup(cleanup.function, outcome);
      unwinding.jump(blocks[cleanup.earlier]);
    }));
  }
  unwinding.jump_table(unwinding.load(defers_->width, defers_->armed), blocks);
}

uint32_t build_cleanup(Frame& frame, Node& owner, const model::Variable* outcome, const model::Block& block,
                       Span span) {
  Code& code = frame.add_function(function_name(owner, "cleanup"), span, &owner);
  code.function.cold = true;
  code.may_see_gone = true;
  const Operand given = code.parameter(ir::Type::i32);
  if (outcome != nullptr) frame.bind(outcome, {&frame.unit.layouts.of(outcome->type), given});
  StatementWriter writer(code);
  writer.write_all(block);
  writer.on_exit(Exit::finished, [&] { code.ret(); });
  return code.index;
}

//        <block>
//        at `succeed`, `fail`, `consume` or `replan`: unwind; <write_exit>
//        at a failed `require`: unwind; goto after
// after:
void write_handler(Code& code, Node& defer_owner, const model::Block& block, const ExitWriter& write_exit) {
  if (block.empty()) return;
  const BlockId after = code.new_block();
  StatementWriter writer(code, &defer_owner);
  writer.write_all(block);
  for (const Exit exit : {Exit::finished, Exit::failed, Exit::succeed, Exit::fail, Exit::consume, Exit::replan}) {
    writer.on_exit(exit, [&] {
      if (exit != Exit::finished && exit != Exit::failed) write_exit(exit);
      code.jump(after);
    });
  }
  code.switch_to(after);
}

}  // namespace ruse::lower
