#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

Value wrapped(Code& code, const Value& value, const Layout& optional) {
  if (optional.is_scalar) {
    const Operand entity = code.scalar(value);
    if (!code.may_see_gone) return {&optional, entity};
    return {&optional, code.compute(Op::select, code.compute(Op::alive, entity), entity, ir::i64(0))};
  }
  const Value result = code.local(optional);
  if (!optional.is_small) code.clear(result);
  code.put(contents_of(result), convert(code, value, *optional.element));
  code.store(Width::flag, offset_by(result.at, optional.element_offset), ir::i32(1));
  return result;
}

Value converted_list(Code& code, const Value& list, const Layout& to) {
  const Value result = code.local(to);
  code.meter(to);
  code.clear(result);
  if (list.layout->element == to.element) {
    code.put_unmetered(result.part(*list.layout, 0), list);
    return result;
  }
  const Operand count = code.scalar(count_of(code, list));
  code.store(Width::i32, result.at, count);
  for_each_index(code, ir::i32(0), count, [&](Operand index) {
    const Value item = convert(code, item_of(code, list, index), *to.element);
    code.put(item_of(code, result, index), item);
  });
  return result;
}

}  // namespace

Operand is_present(Code& code, const Value& optional) {
  if (optional.layout->is_scalar) return code.is_not(code.scalar(optional), 0);
  return code.load(Width::flag, offset_by(optional.at, optional.layout->element_offset));
}

Value contents_of(const Value& optional) { return {optional.layout->element, optional.operand, optional.at}; }

Value convert(Code& code, const Value& value, const Layout& to) {
  if (value.layout == &to) return value;
  if (to.kind == vm::TypeKind::real) return {&to, code.compute(Op::int_to_float, code.scalar(value))};
  if (to.kind == vm::TypeKind::list) return converted_list(code, value, to);
  if (value.layout->kind != vm::TypeKind::optional) return wrapped(code, value, to);
  const Value result = code.local(to);
  code.if_else(
      is_present(code, value), [&] { code.put(result, wrapped(code, contents_of(value), to)); },
      [&] { code.clear(result); });
  return result;
}

}  // namespace ruse::lower
