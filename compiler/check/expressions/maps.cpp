// A map that is written out, as in `[.hunger: 1.0, .fun: 0.5]`.
#include <algorithm>

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/types/resolve.h"

namespace ruse::check {
namespace {

// The keys, or the values. `type` may be null, and is then worked out.
Operands check_column(Body& body, const syntax::MapExpr& written, const syntax::Expr* syntax::MapEntry::* part,
                      const Type*& type) {
  std::vector<const syntax::Expr*> column;
  column.reserve(written.entries.size());
  for (const syntax::MapEntry& entry : written.entries) column.push_back(entry.*part);
  Operands items;
  if (!type) type = check_alike(body, column, items);
  for (size_t i = items.size(); i < column.size(); ++i) items.push_back(check_value(body, *column[i], type));
  for (const Expression*& item : items) item = coerce(body, item, type);
  return items;
}

bool refuse_repeated_keys(Body& body, const Operands& keys) {
  std::unordered_map<std::string, Span> seen;
  for (const Expression* key : keys) {
    if (!is_constant(key)) continue;
    const Constant* scalar = as_scalar(key);
    // The two zeros of a float are one key.
    const bool is_zero = scalar && scalar->integer == 0 && scalar->real == 0;
    const auto [first, is_new] = seen.emplace(is_zero ? "" : constant_text(body.checker, key, true), key->span);
    if (is_new) continue;
    body.error(key->span, "this map already has the key `{}`", body.quote(key->span))
        .with_help("keep one of them")
        .with_note(first->second, "the first is here");
    return true;
  }
  return false;
}

}  // namespace

const Expression* check_map(Body& body, const syntax::MapExpr& written, const Type* hint) {
  const Type* type = without_optional(hint);
  const bool is_typed = is(type, TypeKind::map);
  const Type* key = is_typed ? type->key : is_unknown(type) ? type : nullptr;
  const Type* element = is_typed ? type->element : key;
  const Operands keys = check_column(body, written, &syntax::MapEntry::key, key);
  const Operands values = check_column(body, written, &syntax::MapEntry::value, element);
  if (std::ranges::any_of(keys, is_wrong) || std::ranges::any_of(values, is_wrong) || refuse_repeated_keys(body, keys))
    return wrong(body, written.span);
  const auto count = static_cast<uint32_t>(keys.size());
  if (!is_typed) type = within_limits(body, body.types.map(key, element, count), written.span);
  if (is_unknown(type)) return wrong(body, written.span);
  if (count > type->capacity) {
    body.error(written.span, "this map has {} keys, and {} holds at most {}", count, describe(type), type->capacity);
    return wrong(body, written.span);
  }
  Construct map;
  for (uint32_t i = 0; i < count; ++i) {
    map.arguments.push_back({2 * i, keys[i]});
    map.arguments.push_back({2 * i + 1, values[i]});
  }
  return make(body, type, written.span, std::move(map));
}

}  // namespace ruse::check
