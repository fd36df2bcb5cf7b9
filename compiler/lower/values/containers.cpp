#include "compiler/lower/values/containers.h"

#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

//   for each index: if container[index] == sought: <found(index)>
//
// `found` must jump away. The code falls through if the value is missing.
template <class Found>
void search(Code& code, const Value& container, const Value& sought, Found found) {
  const bool is_map = container.layout->key != nullptr;
  for_each_index(code, ir::i32(0), code.scalar(count_of(code, container)), [&](Operand index) {
    const Value candidate = is_map ? key_of(code, container, index) : item_of(code, container, index);
    code.if_then(are_equal(code, candidate, sought), [&] { found(index); });
  });
}

// Whether it is there; if so, `found` is written first.
template <class Found>
Operand if_contained(Code& code, const Value& container, const Value& sought, Found found) {
  const Operand is_there = code.new_register(ir::Type::i32);
  const BlockId after = code.new_block();
  search(code, container, sought, [&](Operand index) {
    found(index);
    code.assign(is_there, ir::i32(1));
    code.jump(after);
  });
  code.assign(is_there, ir::i32(0));
  code.continue_at(after);
  return is_there;
}

Value cleared_local(Code& code, const Layout& layout) {
  const Value local = code.local(layout);
  code.meter(layout);
  code.clear(local);
  return local;
}

}  // namespace

Value count_of(Code& code, const Value& container) { return container.part(code.unit.layouts.integer(), 0); }

Value item_of(Code& code, const Value& container, Operand index) {
  const Layout& layout = *container.layout;
  return code.item(container.part(*layout.element, layout.element_offset), index, layout.capacity);
}

Value key_of(Code& code, const Value& map, Operand index) {
  return code.item(map.part(*map.layout->key, map.layout->key_offset), index, map.layout->capacity);
}

Value checked_item(Code& code, const Value& list, Operand index) {
  code.fault_unless(code.compute(Op::below, index, code.scalar(count_of(code, list))), vm::Fault::index_out_of_range);
  return item_of(code, list, index);
}

Operand contains(Code& code, const Value& container, const Value& sought) {
  return if_contained(code, container, sought, [](Operand /*index*/) {});
}

Value look_up(Code& code, const Value& map, const Value& key, const Layout& result) {
  const Value value = cleared_local(code, result);
  if_contained(code, map, key,
               [&](Operand index) { code.put(value, convert(code, item_of(code, map, index), result)); });
  return value;
}

//   if the key is at some index: use that
//   else:
//     if the map is full: remove its oldest entry
//     index = count; keys[index] = key; count += 1
Value entry_for(Code& code, const Value& map, const Value& key) {
  const Operand position = code.new_register(ir::Type::i32);
  const BlockId after = code.new_block();
  search(code, map, key, [&](Operand index) {
    code.assign(position, index);
    code.jump(after);
  });
  const Value count = count_of(code, map);
  code.if_then(code.is(code.scalar(count), map.layout->capacity), [&] { remove_at(code, map, ir::i32(0)); });
  code.assign(position, code.scalar(count));
  code.put(key_of(code, map, position), key);
  code.store(Width::i32, count.at, code.plus(position, 1));
  code.continue_at(after);
  return item_of(code, map, position);
}

//   if count < capacity: list[count] = item; count += 1
Operand append(Code& code, const Value& list, const Value& item) {
  const Operand count = code.scalar(count_of(code, list));
  const Operand fits = code.compute(Op::less, count, ir::i32(list.layout->capacity));
  code.if_then(fits, [&] {
    code.put(item_of(code, list, count), item);
    code.store(Width::i32, list.at, code.plus(count, 1));
  });
  return fits;
}

Operand remove(Code& code, const Value& container, const Value& sought) {
  return if_contained(code, container, sought, [&](Operand index) { remove_at(code, container, index); });
}

//   move each later item down by one
//   clear the last item, since unused bytes must be zero; count -= 1
void remove_at(Code& code, const Value& container, Operand index) {
  const bool is_map = container.layout->key != nullptr;
  const Operand last = code.plus(code.scalar(count_of(code, container)), -1);
  for_each_index(code, index, last, [&](Operand to) {
    const Operand from = code.plus(to, 1);
    const auto move_down = [&](auto part_of) {
      const Value position = part_of(code, container, to);
      code.put(position, part_of(code, container, from));
    };
    if (is_map) move_down(key_of);
    move_down(item_of);
  });
  if (is_map) code.clear(key_of(code, container, last));
  code.clear(item_of(code, container, last));
  code.store(Width::i32, container.at, last);
}

//   picked = none
//   if count != 0: picked = list[a random index]
Value pick_evenly(Code& code, const Value& list, const Layout& result) {
  const Value picked = cleared_local(code, result);
  const Operand count = code.scalar(count_of(code, list));
  code.if_then(count, [&] {
    const Layout* integer = &code.unit.layouts.integer();
    const Operand last = code.plus(count, -1);
    code.trace_draw(vm::DrawKind::integer, code.unit.catalogue.latest_span(), {{integer, ir::i32(0)}, {integer, last}});
    const Operand index = code.compute(Op::random_int, ir::i32(0), last);
    code.put(picked, convert(code, item_of(code, list, index), result));
  });
  return picked;
}

Value call_for_item(Code& code, const model::Operation& operation, const Value& item) {
  const ScopedValue unexplained(code.explains, false);
  code.frame.bind(std::get<model::ReadVariable>(operation.operands[1]->node).variable, code.loaded(item));
  return evaluate(code, *operation.operands[2]);
}

//   picked = none
//   for each index: total += weight(list[index]); sums[index] = total
//   if total > 0: roll = a random number below it; picked = the first item for which roll < sums[index]
Value pick_by_weight(Code& code, const Value& list, const model::Operation& pick, const Layout& result) {
  Layouts& layouts = code.unit.layouts;
  const Value picked = cleared_local(code, result);
  const Value running_sums = code.local(layouts.list_of(layouts.real(), list.layout->capacity));
  const Operand count = code.scalar(count_of(code, list));
  const Operand total = code.variable(ir::f32(0));
  for_each_index(code, ir::i32(0), count, [&](Operand index) {
    const Value weight = convert(code, call_for_item(code, pick, item_of(code, list, index)), layouts.real());
    code.assign(total, code.compute(Op::add, total, code.compute(Op::weight, code.scalar(weight))));
    code.store(Width::f32, item_of(code, running_sums, index).at, total);
  });

  const BlockId after = code.new_block();
  code.jump_unless(code.compute(Op::less, ir::f32(0), total), after);
  code.trace_draw(vm::DrawKind::other, code.unit.catalogue.latest_span());
  const Operand roll = code.compute(Op::roll, total);
  for_each_index(code, ir::i32(0), count, [&](Operand index) {
    code.if_then(code.compute(Op::less, roll, code.scalar(item_of(code, running_sums, index))), [&] {
      code.put(picked, convert(code, item_of(code, list, index), result));
      code.jump(after);
    });
  });
  code.continue_at(after);
  return picked;
}

}  // namespace ruse::lower
