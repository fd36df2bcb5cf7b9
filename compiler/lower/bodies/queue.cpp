// A body's queue of pushed steps. A drain is a point where the queued steps must run, such as before a wait.
//
// Each `push` and each drain is first left as a placeholder. Once the whole body is written, a dataflow analysis finds
// how many steps can be queued at each. That gives the queue's capacity, and shows which drains need no code.
#include <algorithm>
#include <cassert>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/code/fuel_region.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

constexpr uint32_t queue_limit = 16;

// By block: the most steps that can be in the queue when it is entered.
std::vector<uint32_t> most_queued(const ir::Function& function, const std::vector<BlockId>& pushes,
                                  const std::vector<BlockId>& drains) {
  enum Effect : uint8_t { none, push, drain };
  std::vector<Effect> effects(function.blocks.size(), none);
  for (const BlockId block : pushes) effects[block] = push;
  for (const BlockId block : drains) effects[block] = drain;
  std::vector<uint32_t> most(function.blocks.size(), 0);
  for (std::vector<BlockId> changed(pushes.rbegin(), pushes.rend()); !changed.empty();) {
    const BlockId block = changed.back();
    changed.pop_back();
    if (effects[block] == drain) continue;
    const uint32_t after = std::min(most[block] + (effects[block] == push ? 1 : 0), queue_limit);
    for (const BlockId target : function.blocks[block].end.targets) {
      if (after > most[target]) changed.push_back(target);
      most[target] = std::max(most[target], after);
    }
  }
  return most;
}

Address tag_at(const QueueSlots& queue, Operand index, uint32_t capacity) {
  return {ir::Space::frame, queue.tags, 0, index.reg, capacity - 1};
}

}  // namespace

void BodyWriter::drain_queue(Continuation next) {
  if (!pushes_) return;
  ++suspend_point_count;
  node_.shape.add('|');
  drains_.push_back({code.placeholder(), next});
}

//   evaluate the step's arguments and lifetimes
//   add them to the queue                filled in by write_pushed
void BodyWriter::write_waiting(const model::Push& push, Span span) {
  Inputs inputs = with_lifetimes(*push.step, evaluate_arguments(code, push.step->arguments));
  for (const Operand lifetime : {inputs.within, inputs.duration}) {
    inputs.arguments.push_back({&code.unit.layouts.time(), lifetime.type != ir::Type::none ? lifetime : ir::i64(0)});
  }
  code.at(span);
  // The step starts outside any loop that pushes it, so it is charged here. A costlier step is charged as it starts.
  if (push.step->behaviour != nullptr) {
    const uint64_t cost = cost_per_start + code.unit.behaviour_nodes.at(push.step->behaviour)->uncharged_cost;
    if (cost <= cost_per_turn) frame_.uncharged_cost += cost;
  }
  pushed_.push_back(
      {&push, code.placeholder(), code.position, std::move(inputs.arguments), commit_depth, is_in_loop()});
  code.trace({.kind = vm::TraceKind::pushed, .span = span, .text = push.step->text});
}

// Fills the placeholder of a `push`, and returns the block that starts its step.
//
// at the `push`: if #count == 16: fault            only where the queue can be full
//                #queued = the arguments that are not constant
//                #tags[#count] = the number of this line; #count += 1
// its start:     <step>, with the arguments from #queued
//                goto next; or if it fails, and is no `try`: goto failed
BlockId BodyWriter::write_pushed(const Pushed& pushed, uint32_t before, uint32_t capacity, BlockId next) {
  assert(capacity >= 1 && capacity <= queue_limit && before <= queue_limit);
  const model::Step& step = *pushed.push->step;
  QueueSlots& queue = node_.queue;
  // Only such a line can be in the queue twice, and so needs a copy of its arguments for each index.
  const bool repeats = pushed.is_in_loop && before == queue_limit;
  std::vector<Value> kept = pushed.values;
  const auto kept_at = [&](const Value& value, Operand index) {
    return repeats && !value.is_constant() ? code.item(value, index, capacity) : value;
  };
  code.position = pushed.position;
  code.fill(pushed.placeholder, [&] {
    const Operand index = code.load(Width::u8, address_of(queue.count));
    if (before == queue_limit) code.fault_unless(code.is_not(index, queue_limit), vm::Fault::queue_full);
    for (Value& value : kept) {
      if (value.is_constant()) continue;
      const Value field =
          frame_.add_field(node_, "#queued", *value.layout, vm::FieldRole::local, repeats ? capacity : 1);
      code.put(kept_at(field, index), std::exchange(value, field));
    }
    code.store(Width::u8, tag_at(queue, index, capacity), ir::i32(std::ssize(queue.steps)));
    code.store(Width::u8, address_of(queue.count), code.plus(index, 1));
  });
  Shape& shape = node_.shape;
  shape.version_1 += step.behaviour->name + ',';
  const uint32_t pushed_node = code.unit.behaviour_nodes.at(step.behaviour)->row;
  shape.mentions.push_back({vm::ShapeMention::Kind::node, pushed_node, shape.mentioning_places++});
  if (!std::ranges::all_of(kept, &Value::is_constant)) add_parameters_to_shape(step);
  queue.steps.push_back(code.unit.catalogue.string(code.unit.options.source_text ? step.text : step.behaviour->name));

  const auto fetch = [&] {
    const Operand index = code.plus(code.load(Width::u8, address_of(queue.head)), -1);
    Inputs inputs;
    for (const Value& value : kept) inputs.arguments.push_back(kept_at(value, index));
    const size_t count = step.arguments.size();
    if (step.limits.within != nullptr) inputs.within = code.scalar(inputs.arguments[count]);
    if (step.limits.duration != nullptr) inputs.duration = code.scalar(inputs.arguments[count + 1]);
    inputs.arguments.resize(count);
    return inputs;
  };
  const ScopedValue where_it_was_pushed(commit_depth, pushed.commit_depth);
  return code.out_of_line([&] {
    launch({.step = &step, .inputs = fetch, .were_saved = true, .is_queued = true},
           pushed.push->tries ? next : exit_block(Exit::failed));
    code.jump(next);
  });
}

// at a drain: if #count != 0: #then = the number of this drain; goto next
// next:       if #head < #count: #head += 1; goto the start of line #tags[#head - 1]
//             #head = #count = 0
//             switch #then: continue after that drain
void BodyWriter::write_queue() {
  if (pushed_.empty()) return;
  std::vector<BlockId> placeholders;
  placeholders.reserve(pushed_.size());
  for (const Pushed& pushed : pushed_) placeholders.push_back(pushed.placeholder);
  std::vector<BlockId> drain_placeholders;
  drain_placeholders.reserve(drains_.size());
  for (const Drain& drain : drains_) drain_placeholders.push_back(drain.placeholder);
  const std::vector<uint32_t> most = most_queued(code.function, placeholders, drain_placeholders);
  std::erase_if(drains_, [&](const Drain& drain) { return most[drain.placeholder] == 0; });
  if (pushed_.size() > UINT8_MAX + 1) {
    throw OverLimit{node_.span, "this body has more than the limit of 256 `push` lines", "split it into actions"};
  }
  uint32_t capacity = 0;
  for (const BlockId placeholder : placeholders)
    capacity = std::max(capacity, std::min(most[placeholder] + 1, queue_limit));

  const Layouts& layouts = code.unit.layouts;
  QueueSlots& queue = node_.queue;
  queue.head = frame_.add_byte(node_, "#head").base;
  queue.count = frame_.add_byte(node_, "#count").base;
  queue.tags = frame_.add_field(node_, "#tags", layouts.boolean(), vm::FieldRole::internal, capacity).at.base;
  const BlockId next = code.new_block();
  std::vector<BlockId> starts;
  starts.reserve(pushed_.size());
  for (const Pushed& pushed : pushed_) starts.push_back(write_pushed(pushed, most[pushed.placeholder], capacity, next));

  // `#then` is a return address: it says where the body continues once the queue is empty.
  const bool is_wide = drains_.size() > UINT8_MAX + 1;
  const Width width = is_wide ? Width::i32 : Width::u8;
  const Address then =
      frame_.add_field(node_, "#then", is_wide ? layouts.integer() : layouts.boolean(), vm::FieldRole::internal).at;
  write_queued_pauses(width, then);
  std::vector<BlockId> return_points;
  code.at(node_.span);
  for (const Drain& drain : drains_) {
    code.fill(drain.placeholder, [&] {
      code.if_then(code.load(Width::u8, address_of(queue.count)), [&] {
        code.store(width, then, ir::i32(std::ssize(return_points)));
        return_points.push_back(code.new_block());
        flow_.edges.emplace_back(code.current_block(), return_points.back());
        flow_.resumes.push_back(return_points.back());
        code.jump(next);
        code.switch_to(return_points.back());
        check_entities();
      });
    });
    node_.shape.add('q');
  }

  code.switch_to(next);
  code.burn(vm::fuel_per_move);
  const Operand head = code.load(Width::u8, address_of(queue.head));
  code.if_then(code.compute(Op::less, head, code.load(Width::u8, address_of(queue.count))), [&] {
    code.store(Width::u8, address_of(queue.head), code.plus(head, 1));
    code.jump_table(code.load(Width::u8, tag_at(queue, head, capacity)), starts);
  });
  for (const SlotId end : {queue.head, queue.count}) code.store(Width::u8, address_of(end), ir::i32(0));
  flow_.indirect_jump = code.current_block();
  return_points.empty() ? code.fault(vm::Fault::corrupt_state) : code.jump_table(code.load(width, then), return_points);
}

}  // namespace ruse::lower
