#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

using model::Operator;

void require_equal_parts(Code& code, const Value& a, const Value& b, BlockId differ) {
  const Layout& layout = *a.layout;
  if (layout.kind == vm::TypeKind::optional) {
    // `none` is all zero, so the contents can be compared either way.
    const Operand is_there = is_present(code, a);
    code.jump_unless(code.compute(Op::equal, is_there, is_present(code, b)), differ);
    code.jump_unless(are_equal(code, contents_of(a), contents_of(b)), differ);
  } else if (layout.kind == vm::TypeKind::structure) {
    for (size_t field = 0; field < layout.fields.size(); ++field) {
      code.jump_unless(are_equal(code, a.field(field), b.field(field)), differ);
    }
  } else {
    const Operand count = code.scalar(count_of(code, a));
    code.jump_unless(code.compute(Op::equal, count, code.scalar(count_of(code, b))), differ);
    for_each_index(code, ir::i32(0), count, [&](Operand index) {
      const auto require_equal = [&](auto part_of) {
        const Value first = part_of(code, a, index);
        code.jump_unless(are_equal(code, first, part_of(code, b, index)), differ);
      };
      if (layout.key != nullptr) require_equal(key_of);
      require_equal(item_of);
    });
  }
}

// Each large type gets one function, so that the code grows only in proportion to the source, however types nest.
uint32_t equality_function(Unit& unit, const Layout& layout) {
  if (const auto found = unit.equality_functions.find(&layout); found != unit.equality_functions.end()) {
    return found->second;
  }
  Frame frame(unit);
  Code& code = frame.add_function("equal", unit.catalogue.latest_span(), nullptr);
  code.function.result = ir::Type::i32;
  const BlockId differ = code.out_of_line([&] { code.ret(ir::i32(0)); });
  require_equal_parts(code, code.incoming(layout, 0), code.incoming(layout, layout.size), differ);
  code.ret(ir::i32(1));
  frame.finish();
  return unit.equality_functions[&layout] = code.index;
}

}  // namespace

Operand are_equal(Code& code, const Value& a, const Value& b) {
  const Layout& layout = *a.layout;
  if (!layout.is_small) {
    const uint32_t function = equality_function(code.unit, layout);
    code.burn(1 + layout.size / 16);
    code.put_unmetered(code.outgoing(layout, 0), a);
    code.put_unmetered(code.outgoing(layout, layout.size), b);
    return code.call(function, {}, ir::Type::i32);
  }
  Operand all = ir::i32(1);
  for (size_t leaf = 0; leaf < layout.leaves.size(); ++leaf) {
    const Operand first = code.leaf(a, leaf);
    const Operand same = code.compute(Op::equal, first, code.leaf(b, leaf));
    all = leaf == 0 ? same : code.compute(Op::bit_and, all, same);
  }
  return all;
}

bool is_comparison(Operator op) { return op >= Operator::equal && op <= Operator::greater_equal; }

std::vector<Value> evaluate_compared(Code& code, const model::Operation& comparison) {
  // An entity that is gone would turn into `none` on its way to an `entity?`, and then equal it.
  std::vector<const model::Expression*> sides = comparison.operands;
  for (const model::Expression*& side : sides) {
    const auto* conversion = std::get_if<model::Operation>(&side->node);
    if (conversion != nullptr && conversion->op == Operator::convert &&
        conversion->operands[0]->type->kind == vm::TypeKind::entity) {
      side = conversion->operands[0];
    }
  }
  return evaluate_all(code, sides);
}

Operand compare(Code& code, Operator op, const Value& a, const Value& b) {
  switch (op) {
    case Operator::equal: return are_equal(code, a, b);
    case Operator::not_equal:
      return a.layout->is_scalar ? code.compute(Op::not_equal, a.operand, b.operand)
                                 : code.is(are_equal(code, a, b), 0);
    case Operator::less: return code.compute(Op::less, a.operand, b.operand);
    case Operator::less_equal: return code.compute(Op::less_equal, a.operand, b.operand);
    case Operator::greater: return code.compute(Op::less, b.operand, a.operand);
    default: return code.compute(Op::less_equal, b.operand, a.operand);
  }
}

}  // namespace ruse::lower
