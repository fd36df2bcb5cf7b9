// Entering and leaving blocks, and the cleanup that goes with it.
#include <algorithm>

#include "compiler/lower/bodies/cleanup_effects.h"
#include "compiler/lower/bodies/routine.h"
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

void Routine::write_all(const model::Block& block) {
  prepare_defers(block);
  write_scope(block, {.drains = true});
  code.jump(exit_block(Exit::finished));
  if (defers_) write_unwinding();
}

BlockId Routine::exit_block(Exit exit) {
  BlockId& block = exits_[static_cast<size_t>(exit)];
  if (block == 0) block = code.new_block();
  return block;
}

void Routine::on_exit(Exit exit, const std::function<void()>& write) {
  const BlockId block = exits_[static_cast<size_t>(exit)];
  if (block == 0) return;
  code.enter(block);
  // A part that ends its behaviour is aborted with it, and its cleanup waits for that.
  const bool is_aborted = (exit == Exit::succeed || exit == Exit::fail) && keeper_ != nullptr && keeper_->is_response();
  if (defers_ && exit != Exit::finished && !is_aborted) {
    unwind(0, exit == Exit::failed || exit == Exit::fail ? vm::Outcome::failure : vm::Outcome::success);
  }
  write();
}

void Routine::write_scope(const model::Block& block, Scope scope) {
  const SlotId outside = code.newest_local;
  scope.drains |= std::ranges::any_of(block, is_defer);
  scope.armed_outside = armed_;
  scope.parts_outside = code.frame.unpaid_parts;
  scope.sequel_outside = sequel;
  scopes_.push_back(scope);
  commit_depth += scope.commits ? 1 : 0;
  for (size_t statement = 0; statement < block.size(); ++statement) {
    const Setting following(sequel, sequel_at(block, statement + 1));
    write_statement(*block[statement]);
  }
  leave_scopes(scopes_.size() - 1, sequel_at(block, block.size()));
  commit_depth -= scope.commits ? 1 : 0;
  scopes_.pop_back();
  if (std::exchange(armed_, scope.armed_outside) != scope.armed_outside) keeper_->shape.add('}');
  code.release_locals(outside);
}

size_t Routine::innermost_loop() const {
  size_t loop = scopes_.size() - 1;
  while (scopes_[loop].on_break == 0) --loop;
  return loop;
}

Sequel Routine::sequel_at(const model::Block& block, size_t statement) const {
  if (statement == block.size()) return scopes_.back().on_break != 0 ? Sequel::work : scopes_.back().sequel_outside;
  const auto& next = block[statement]->node;
  if (std::holds_alternative<model::Return>(next)) return Sequel::end;
  const auto* jump = std::get_if<model::Jump>(&next);
  if (jump != nullptr && *jump == model::Jump::break_loop) return scopes_[innermost_loop()].sequel_outside;
  return jump != nullptr && *jump == model::Jump::succeed ? Sequel::succeed : Sequel::work;
}

void Routine::leave_scopes(size_t kept, Sequel next) {
  const Setting restores_depth(commit_depth, commit_depth);
  uint32_t armed = armed_;
  for (size_t depth = scopes_.size(); depth > kept; --depth) {
    const Scope& scope = scopes_[depth - 1];
    if (scope.drains) drain_queue(next);
    if (std::exchange(armed, scope.armed_outside) != scope.armed_outside) unwind(armed, vm::Outcome::success);
    if (scope.commits && --commit_depth == 0) leave_commit(next);
  }
}

bool Routine::is_in_loop() const {
  return std::ranges::any_of(scopes_, [](const Scope& scope) { return scope.on_break != 0; });
}

void Routine::prepare_defers(const model::Block& block) {
  const size_t count = keeper_ != nullptr ? count_defers(block) : 0;
  if (count == 0) return;
  const bool is_wide = count > UINT8_MAX;
  const Layouts& layouts = code.unit.layouts;
  const Value armed = code.frame.add_field(*keeper_, std::string(armed_name),
                                           is_wide ? layouts.integer() : layouts.boolean(), vm::FieldRole::internal);
  defers_ = {armed.at, is_wide ? Width::i32 : Width::u8, code.unit.reserve_function()};
  keeper_->defers.push_back(*defers_);
}

void Routine::write(const model::Defer& defer, Span span) {
  const CleanupEffects effects(code.unit, defer.block);
  std::set<uint32_t> shared_keys = effects.shared_keys();
  if (armed_ != 0)
    shared_keys.insert(cleanups_[armed_ - 1].shared_keys.begin(), cleanups_[armed_ - 1].shared_keys.end());
  cleanups_.push_back({build_cleanup(code.frame, *code.owner, defer.outcome, defer.block, span), armed_, shared_keys});
  armed_ = static_cast<uint32_t>(cleanups_.size());
  keeper_->shape.add('d');
  effects.add_to(keeper_->shape);
  for (const uint32_t key : shared_keys) {
    if (keeper_->is_body()) keeper_->shared_cleanups.push_back({0, armed_, key});
  }
  code.store(defers_->width, defers_->armed, ir::i32(armed_));
}

void Routine::finish_cleanup() {
  if (defers_) unwind(0, vm::Outcome::success);
}

void Routine::unwind(uint32_t kept, vm::Outcome outcome) {
  code.call(defers_->unwind, {ir::i32(kept), operand(outcome)}, ir::Type::none);
}

// Cleanups are numbered in source order, so those of inner blocks are the ones above `kept`.
void Routine::write_unwinding() {
  Code& unwinding = code.frame.add_function(function_name(*keeper_, "unwind"), keeper_->span, keeper_, defers_->unwind);
  unwinding.function.cold = true;
  const Operand kept = unwinding.parameter(ir::Type::i32);
  const Operand outcome = unwinding.parameter(ir::Type::i32);
  std::vector<BlockId> blocks{unwinding.aside([&] { unwinding.leave(); })};
  for (const Cleanup& cleanup : cleanups_) {
    blocks.push_back(unwinding.aside([&] {
      unwinding.jump_unless(unwinding.compute(Op::less, kept, ir::i32(std::ssize(blocks))), blocks[0]);
      unwinding.store(defers_->width, defers_->armed, ir::i32(cleanup.earlier));
      unwinding.call_cleanup(cleanup.function, outcome);
      unwinding.jump(blocks[cleanup.earlier]);
    }));
  }
  unwinding.table(unwinding.load(defers_->width, defers_->armed), blocks);
}

uint32_t build_cleanup(Frame& frame, Node& owner, const model::Variable* outcome, const model::Block& block,
                       Span span) {
  Code& code = frame.add_function(function_name(owner, "cleanup"), span, &owner);
  code.function.cold = true;
  code.may_see_gone = true;
  const Operand given = code.parameter(ir::Type::i32);
  if (outcome != nullptr) frame.bind(outcome, {&frame.unit.layouts.of(outcome->type), given});
  Routine routine(code);
  routine.write_all(block);
  routine.on_exit(Exit::finished, [&] { code.leave(); });
  return code.index;
}

void write_handler(Code& code, Node& keeper, const model::Block& block, const Ending& ending) {
  if (block.empty()) return;
  const BlockId after = code.new_block();
  Routine routine(code, &keeper);
  routine.write_all(block);
  for (const Exit exit : {Exit::finished, Exit::failed, Exit::succeed, Exit::fail, Exit::consume, Exit::replan}) {
    routine.on_exit(exit, [&] {
      if (exit != Exit::finished && exit != Exit::failed) ending(exit);
      code.jump(after);
    });
  }
  code.enter(after);
}

}  // namespace ruse::lower
