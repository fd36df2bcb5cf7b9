// A body's queue of pushed steps.
//
// Each `push`, and each place where the queue must run, is first left as a gap. Once the whole body is written, it is
// known how many steps can be waiting at each, and so how large the queue is and which places need no code at all.
#include <algorithm>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/code/stretch.h"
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

Address tag_at(const QueueSlots& queue, Operand place, uint32_t capacity) {
  return {ir::Space::frame, queue.tags, 0, place.reg, capacity - 1};
}

}  // namespace

void Body::drain_queue(Sequel next) {
  if (!pushes_) return;
  ++places_to_wait;
  node_.shape.add('|');
  drains_.push_back({code.gap(), next});
}

void Body::write_waiting(const model::Push& push, Span span) {
  Inputs inputs = with_lifetimes(*push.step, evaluate_arguments(code, push.step->arguments));
  for (const Operand lifetime : {inputs.within, inputs.duration}) {
    inputs.arguments.push_back({&code.unit.layouts.time(), lifetime.type != ir::Type::none ? lifetime : ir::i64(0)});
  }
  code.at(span);
  // The step starts outside any loop that pushes it. One that is longer than this pays as it starts.
  if (push.step->behaviour != nullptr) {
    const uint64_t parts = parts_per_start + code.unit.behaviour_nodes.at(push.step->behaviour)->unpaid_parts;
    if (parts <= parts_per_turn) frame_.unpaid_parts += parts;
  }
  pushed_.push_back({&push, code.gap(), code.position, std::move(inputs.arguments), commit_depth, is_in_loop()});
  code.trace({.kind = vm::TraceKind::pushed, .span = span, .text = push.step->text});
}

// Fills the gap of a `push`, and returns the block that starts its step.
BlockId Body::write_pushed(const Pushed& pushed, uint32_t before, uint32_t capacity, BlockId next) {
  const model::Step& step = *pushed.push->step;
  QueueSlots& queue = node_.queue;
  // Only such a line can be in the queue twice, and so needs room for its arguments at each place.
  const bool repeats = pushed.is_in_loop && before == queue_limit;
  std::vector<Value> kept = pushed.values;
  const auto kept_at = [&](const Value& value, Operand place) {
    return repeats && !value.is_constant() ? code.item(value, place, capacity) : value;
  };
  code.position = pushed.position;
  code.fill(pushed.gap, [&] {
    const Operand place = code.load(Width::u8, address_of(queue.count));
    if (before == queue_limit) code.fault_unless(code.is_not(place, queue_limit), vm::Fault::queue_full);
    for (Value& value : kept) {
      if (value.is_constant()) continue;
      const Value room =
          frame_.add_field(node_, "#queued", *value.layout, vm::FieldRole::local, repeats ? capacity : 1);
      code.put(kept_at(room, place), std::exchange(value, room));
    }
    code.store(Width::u8, tag_at(queue, place, capacity), ir::i32(std::ssize(queue.steps)));
    code.store(Width::u8, address_of(queue.count), code.plus(place, 1));
  });
  Shape& shape = node_.shape;
  shape.version_1 += step.behaviour->name + ',';
  const uint32_t pushed_node = code.unit.behaviour_nodes.at(step.behaviour)->row;
  shape.mentions.push_back({vm::ShapeMention::Kind::node, pushed_node, shape.mentioning_places++});
  if (!std::ranges::all_of(kept, &Value::is_constant)) add_parameters_to_shape(step);
  queue.steps.push_back(code.unit.catalogue.string(code.unit.options.source_text ? step.text : step.behaviour->name));

  const auto fetch = [&] {
    const Operand place = code.plus(code.load(Width::u8, address_of(queue.head)), -1);
    Inputs inputs;
    for (const Value& value : kept) inputs.arguments.push_back(kept_at(value, place));
    const size_t count = step.arguments.size();
    if (step.limits.within != nullptr) inputs.within = code.scalar(inputs.arguments[count]);
    if (step.limits.duration != nullptr) inputs.duration = code.scalar(inputs.arguments[count + 1]);
    inputs.arguments.resize(count);
    return inputs;
  };
  const Setting where_it_was_pushed(commit_depth, pushed.commit_depth);
  return code.aside([&] {
    launch({.step = &step, .inputs = fetch, .were_kept = true, .is_queued = true},
           pushed.push->tries ? next : exit_block(Exit::failed));
    code.jump(next);
  });
}

// at a `push`:   add its tag and its arguments to the queue
// at a drain:    if the queue is not empty: note which drain this is, and go to `next`
// next:          if a step is left: start it by its tag, and go to `next` when it has ended
//                else empty the queue, and go on after the drain that was noted
void Body::write_queue() {
  if (pushed_.empty()) return;
  std::vector<BlockId> gaps;
  gaps.reserve(pushed_.size());
  for (const Pushed& pushed : pushed_) gaps.push_back(pushed.gap);
  std::vector<BlockId> drain_gaps;
  drain_gaps.reserve(drains_.size());
  for (const Drain& drain : drains_) drain_gaps.push_back(drain.gap);
  const std::vector<uint32_t> most = most_queued(code.function, gaps, drain_gaps);
  std::erase_if(drains_, [&](const Drain& drain) { return most[drain.gap] == 0; });
  if (pushed_.size() > UINT8_MAX + 1) {
    throw OverLimit{node_.span, "this body has more than the limit of 256 `push` lines", "split it into actions"};
  }
  uint32_t capacity = 0;
  for (const BlockId gap : gaps) capacity = std::max(capacity, std::min(most[gap] + 1, queue_limit));

  const Layouts& layouts = code.unit.layouts;
  QueueSlots& queue = node_.queue;
  queue.head = frame_.add_byte(node_, "#head").base;
  queue.count = frame_.add_byte(node_, "#count").base;
  queue.tags = frame_.add_field(node_, "#tags", layouts.boolean(), vm::FieldRole::internal, capacity).at.base;
  const BlockId next = code.new_block();
  std::vector<BlockId> starts;
  starts.reserve(pushed_.size());
  for (const Pushed& pushed : pushed_) starts.push_back(write_pushed(pushed, most[pushed.gap], capacity, next));

  // Where the body goes on once the queue is empty.
  const bool is_wide = drains_.size() > UINT8_MAX + 1;
  const Width width = is_wide ? Width::i32 : Width::u8;
  const Address then =
      frame_.add_field(node_, "#then", is_wide ? layouts.integer() : layouts.boolean(), vm::FieldRole::internal).at;
  write_queued_pauses(width, then);
  std::vector<BlockId> sequels;
  code.at(node_.span);
  for (const Drain& drain : drains_) {
    code.fill(drain.gap, [&] {
      code.when(code.load(Width::u8, address_of(queue.count)), [&] {
        code.store(width, then, ir::i32(std::ssize(sequels)));
        sequels.push_back(code.new_block());
        waking_.links.emplace_back(code.current_block(), sequels.back());
        waking_.resumes.push_back(sequels.back());
        code.jump(next);
        code.enter(sequels.back());
        guard();
      });
    });
    node_.shape.add('q');
  }

  code.enter(next);
  code.burn(vm::fuel_per_move);
  const Operand head = code.load(Width::u8, address_of(queue.head));
  code.when(code.compute(Op::less, head, code.load(Width::u8, address_of(queue.count))), [&] {
    code.store(Width::u8, address_of(queue.head), code.plus(head, 1));
    code.table(code.load(Width::u8, tag_at(queue, head, capacity)), starts);
  });
  for (const SlotId end : {queue.head, queue.count}) code.store(Width::u8, address_of(end), ir::i32(0));
  waking_.opaque = code.current_block();
  sequels.empty() ? code.fault(vm::Fault::corrupt_state) : code.table(code.load(width, then), sequels);
}

}  // namespace ruse::lower
