#include "compiler/lower/code/code.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/code/debug_traces.h"
#include "compiler/lower/code/frame.h"

namespace ruse::lower {
namespace {

constexpr uint32_t bytes_per_fuel = 16;
constexpr uint32_t largest_free_copy = 1024;
constexpr uint32_t copied_bytes_per_cost = 256, service_bytes_per_cost = 4;

// A node that only wraps a step is not traced, since the step's own trace points say the same.
bool is_traced(const Node& node) {
  using Kind = vm::NodeKind;
  return node.kind <= Kind::interrupt || node.kind == Kind::state;
}

}  // namespace

Code::Code(Frame& in, uint32_t number, std::string name, Span span, Node* of)
    : Builder(std::move(name), in.arena), frame(in), unit(in.unit), index(number), owner(of) {
  at(span);
  function.position = position;
}

Value Code::local(const Layout& layout, std::string_view name) {
  newest_local = frame.add_slot({.name = std::string(name),
                                 .layout = &layout,
                                 .role = vm::FieldRole::local,
                                 .owner = owner,
                                 .code = this,
                                 .declared_in = current_block(),
                                 .below = newest_local,
                                 .states_before = owner != nullptr ? owner->states.size() : 0});
  return {&layout, {}, address_of(newest_local)};
}

Value Code::unscoped_local(const Layout& layout) {
  const ScopedValue outside_the_stack(newest_local, 0);
  const Value value = local(layout);
  frame.slot(value.at.base).is_unscoped = true;
  return value;
}

Value Code::declare(const model::Variable* variable) {
  const Value value = local(unit.layouts.of(variable->type), variable->name);
  frame.slot(value.at.base).must_exist = value.layout->is_plain_entity();
  frame.bind(variable, value);
  trace_declaration(*this, *variable);
  return value;
}

Operand Code::scalar(const Value& value) { return leaf(value, 0); }

Value Code::loaded(const Value& value) {
  return value.layout != nullptr && value.layout->is_scalar ? Value{value.layout, scalar(value)} : value;
}

Operand Code::leaf(const Value& value, size_t number) {
  assert(!value.is_in_memory() || number < value.layout->leaves.size());
  if (!value.is_in_memory()) return value.operand;
  const Layout::Leaf& leaf = value.layout->leaves[number];
  return load(leaf.width, offset_by(value.at, leaf.offset));
}

Value Code::copy_of(const Value& value) { return value.layout->is_scalar ? loaded(value) : keep(value); }

Value Code::keep(const Value& value) {
  if (value.is_constant()) return value;
  const Value copy = local(*value.layout);
  put(copy, value);
  return copy;
}

void Code::meter(const Layout& layout) {
  if (layout.size > largest_free_copy) return burn(layout.size / bytes_per_fuel);
  frame.uncharged_cost += layout.size / copied_bytes_per_cost;
}

void Code::put(const Value& place, const Value& value) {
  meter(*place.layout);
  put_unmetered(place, value);
}

void Code::put_unmetered(const Value& place, const Value& value) {
  const Layout& layout = *place.layout;
  if (!layout.is_small) {
    assert(value.is_in_memory() && "only a scalar can be in a register");
    ir::Instruction& copy = emit(Op::copy);
    copy.at = place.at;
    copy.from = value.at;
    copy.index = layout.size;
    return;
  }
  if (layout.is_scalar) {
    store(layout.leaves[0].width, place.at, scalar(value));
    return;
  }
  // The two may overlap, so all is read before anything is written.
  std::vector<Operand> leaves;
  leaves.reserve(layout.leaves.size());
  for (size_t number = 0; number < layout.leaves.size(); ++number) leaves.push_back(leaf(value, number));
  for (size_t number = 0; number < leaves.size(); ++number) {
    store(layout.leaves[number].width, offset_by(place.at, layout.leaves[number].offset), leaves[number]);
  }
}

void Code::clear(const Value& place) {
  if (place.layout->is_small) {
    for (const Layout::Leaf& leaf : place.layout->leaves) {
      store(leaf.width, offset_by(place.at, leaf.offset), zero_of(type_of(leaf.width)));
    }
    return;
  }
  zero(place.at, place.layout->size);
}

Value Code::item(const Value& first, Operand number, uint32_t capacity) {
  const uint32_t stride = first.layout->size;
  Value item = first;
  if (number.is_constant() && number.bits >= 0 && number.bits < capacity) {
    item.at.offset += static_cast<uint32_t>(number.bits) * stride;
    return item;
  }
  Operand distance = compute(Op::multiply, number, ir::i32(stride));
  if (first.at.index != ir::no_register) distance = compute(Op::add, distance, {ir::Type::i32, first.at.index});
  item.at.index = distance.reg;
  item.at.limit += (std::max(capacity, 1U) - 1) * stride;
  return item;
}

void Code::pack_into(const Value& record, const std::vector<Value>& values) {
  assert(values.size() <= record.layout->fields.size());
  if (record.layout->has_padding) zero(record.at, record.layout->size);
  for (size_t number = 0; number < values.size(); ++number) put_unmetered(record.field(number), values[number]);
}

Value Code::pack(const Layout& record, const std::vector<Value>& values) {
  const Value packed = local(record);
  pack_into(packed, values);
  return packed;
}

Value Code::pack(const std::vector<Value>& values) {
  std::vector<NamedLayout> fields;
  fields.reserve(values.size());
  for (const Value& value : values) fields.push_back({std::to_string(fields.size()), value.layout});
  return pack(unit.layouts.record(fields), values);
}

Value Code::incoming(const Layout& layout, uint32_t offset) {
  incoming_size = std::max(incoming_size, offset + layout.size);
  return {&layout, {}, {ir::Space::scratch, 0, offset}};
}

Value Code::outgoing(const Layout& layout, uint32_t offset) {
  outgoing_size = std::max(outgoing_size, offset + layout.size);
  return {&layout, {}, {ir::Space::scratch, outgoing_base, offset}};
}

Operand Code::call(uint32_t callee, std::span<const Operand> arguments, ir::Type result, SlotId area) {
  ++outside_writes;
  ir::Instruction& call = emit(Op::call);
  call.index = callee;
  call.arguments = {arena, arguments};
  call.at = address_of(area);
  call.from = {ir::Space::scratch, outgoing_base};
  return result == ir::Type::none ? Operand{} : add_result(call, result);
}

void Code::call_cleanup(uint32_t callee, Operand outcome) {
  call(callee, {outcome}, ir::Type::none);
  function.blocks[current_block()].instructions.back().op = Op::call_cleanup;
}

void Code::service(vm::Service which, uint32_t number, Operand argument, const Value& memory) {
  if (which != vm::Service::trace && memory.layout != nullptr)
    frame.uncharged_cost += memory.layout->size / service_bytes_per_cost;
  ir::Instruction& service = emit(Op::service);
  service.service = which;
  service.index = number;
  service.a = argument;
  service.at = memory.layout != nullptr ? memory.at : Address{ir::Space::scratch};
}

//   wake next tick            removed later, unless some condition turns out to watch the slot or the key
void Code::note_write(Address at) {
  if (at.space == ir::Space::frame) {
    Slot& slot = frame.slot(at.base);
    ++slot.writes;
    // Nothing can be waiting on a local while the function that owns it is running.
    if (slot.code == this) return;
  }
  ++outside_writes;
  // Conditions on shared keys are polled.
  if (at.space != ir::Space::frame && at.space != ir::Space::key) return;
  const Operand time = now();
  ir::Instruction& wake = emit(Op::wake_at);
  wake.a = time;
  wake.from = {at.space, at.base};
  wake.index = wake_if_watched;
}

bool Code::traces(vm::TraceKind kind) const {
  if (kind >= vm::TraceKind::statement) return unit.options.tracing == Tracing::debug;
  const bool gives_odds =
      kind == vm::TraceKind::chose || kind == vm::TraceKind::chose_best || kind == vm::TraceKind::offered;
  if (gives_odds && unit.options.tests && unit.program.asks_for_odds) return true;
  return unit.options.tracing >= (gives_odds || kind < vm::TraceKind::choosing ? Tracing::timeline : Tracing::explain);
}

uint32_t Code::trace(const TracePoint& point) {
  if (!traces(point.is_for_timeline ? vm::TraceKind::started : point.kind)) return vm::no_index;
  const Layout& values =
      point.values.layout != nullptr ? *point.values.layout : unit.layouts.record(model::Variables{});
  const uint32_t row = add_row(unit.tables.traces, {.kind = point.kind,
                                                    .position = unit.catalogue.position(point.span),
                                                    .text = unit.catalogue.string(point.text),
                                                    .subject = point.subject,
                                                    .list = point.list,
                                                    .values_type = values.row});
  // One behaviour may run in several places at once, which the tools tell apart by their bases.
  const bool shows_base = point.values.layout == nullptr && owner != nullptr && traces(vm::TraceKind::read);
  service(vm::Service::trace, row, point.argument, shows_base ? Value{&values} : point.values);
  if (shows_base && vm::names_its_node(point.kind)) owner->traces.push_back(row);
  return row;
}

void Code::trace_draw(vm::DrawKind kind, Span span, const std::vector<Value>& values) {
  if (!traces(vm::TraceKind::drawing)) return;
  trace({.kind = vm::TraceKind::drawing,
         .span = span,
         .argument = ir::i32(static_cast<int64_t>(kind)),
         .values = values.empty() ? Value{} : pack(values)});
}

void Code::trace_source(vm::TraceKind kind, Span span, Operand argument) {
  if (traces(kind)) trace({.kind = kind, .span = span, .text = unit.catalogue.excerpt(span), .argument = argument});
}

void Code::trace_start(Node& node, const Value& arguments, std::string_view parameter_kinds) {
  if (!traces(vm::TraceKind::started) || !is_traced(node)) return;
  node.traces.push_back(
      trace({.kind = vm::TraceKind::started, .span = node.span, .text = parameter_kinds, .values = arguments}));
}

void Code::trace_end(Node& node, Operand outcome) {
  if (!traces(vm::TraceKind::ended) || !is_traced(node)) return;
  node.traces.push_back(trace({.kind = vm::TraceKind::ended, .span = node.span, .argument = outcome}));
}

}  // namespace ruse::lower
