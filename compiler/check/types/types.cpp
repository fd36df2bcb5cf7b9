#include "compiler/check/types/types.h"

#include <fmt/format.h>

#include <algorithm>

namespace ruse::check {

Types::Types(Storage& storage) : storage_(storage) {
  const auto make = [&](TypeKind kind, const char* name, uint64_t size) {
    return storage.keep(TypeFacts{{.kind = kind, .name = name}, size});
  };
  boolean = make(TypeKind::boolean, "bool", 1);
  integer = make(TypeKind::integer, "int", 4);
  real = make(TypeKind::real, "float", 4);
  time = make(TypeKind::time, "time", 8);
  string = make(TypeKind::string, "string", 4);
  entity = make(TypeKind::entity, "entity", 8);

  TypeFacts* vector = make(TypeKind::vec3, "vec3", 12);
  vector->members = {{"x", real}, {"y", real}, {"z", real}};
  vec3 = vector;

  TypeFacts* ending = make(TypeKind::enumeration, "Outcome", 4);
  ending->members = {
      {"success", nullptr, 0}, {"failure", nullptr, 1}, {"timeout", nullptr, 2}, {"aborted", nullptr, 3}};
  outcome = ending;

  TypeFacts* wrong = make(TypeKind::structure, "?", 1);
  wrong->is_unknown = true;
  unknown = wrong;
}

const Type* Types::optional(const Type* inner) {
  return is(inner, TypeKind::optional) ? inner : container(TypeKind::optional, nullptr, inner, 0);
}

const Type* Types::list(const Type* item, uint32_t capacity) {
  return container(TypeKind::list, nullptr, item, capacity);
}

const Type* Types::map(const Type* key, const Type* value, uint32_t capacity) {
  return container(TypeKind::map, key, value, capacity);
}

const Type* Types::container(TypeKind kind, const Type* key, const Type* element, uint32_t capacity) {
  if (is_unknown(key) || is_unknown(element)) return unknown;
  const Type*& known = containers_[{kind, key, element, capacity}];
  if (known) return known;

  TypeFacts type{{.kind = kind, .element = element, .key = key, .capacity = capacity}};
  const uint64_t entry_size = facts(element).size + (key ? facts(key).size : 0);
  type.depth = 1 + std::max(facts(element).depth, key ? facts(key).depth : 0);
  type.size = kind == TypeKind::optional ? entry_size + (element == entity ? 0 : 1) : 4 + entry_size * capacity;
  for (const auto name : {&Type::name, &Type::full_name}) {
    type.*name = kind == TypeKind::optional ? element->*name + "?"
                 : kind == TypeKind::list   ? fmt::format("list<{}, {}>", element->*name, capacity)
                                            : fmt::format("map<{}, {}, {}>", key->*name, element->*name, capacity);
  }
  return known = storage_.keep(std::move(type));
}

std::vector<const Type*> Types::containers() const {
  std::vector<const Type*> types;
  types.reserve(containers_.size());
  for (const auto& [parts, type] : containers_) types.push_back(type);
  return types;
}

const Type* Types::declare(TypeKind kind, const Symbol& symbol, std::vector<Member> members) {
  TypeFacts type{
      {.kind = kind, .name = symbol.short_name, .members = std::move(members), .full_name = symbol.full_name}};
  type.symbol = &symbol;
  for (const Member& member : type.members) {
    if (!member.type) continue;
    type.size += facts(member.type).size;
    type.depth = std::max(type.depth, facts(member.type).depth + 1);
  }
  type.size = kind == TypeKind::enumeration ? 4 : std::max<uint64_t>(type.size, 1);
  return storage_.keep(std::move(type));
}

const Type* Types::built_in(std::string_view name) const {
  for (const Type* type : {boolean, integer, real, time, vec3, string, entity, outcome}) {
    if (type->name == name) return type;
  }
  return nullptr;
}

const Type* Types::common(const Type* a, const Type* b) {
  if (a == b) return a;
  if (is_unknown(a) || is_unknown(b)) return unknown;
  if (is_number(a) && is_number(b)) return real;
  if (is(a, TypeKind::optional) || is(b, TypeKind::optional)) {
    const Type* inner = common(without_optional(a), without_optional(b));
    return inner ? optional(inner) : nullptr;
  }
  if (is(a, TypeKind::list) && is(b, TypeKind::list)) {
    const Type* item = common(a->element, b->element);
    return item ? list(item, std::max(a->capacity, b->capacity)) : nullptr;
  }
  return nullptr;
}

bool converts(const Type* from, const Type* to) {
  if (from == to || is_unknown(from) || is_unknown(to)) return true;
  if (is(to, TypeKind::optional)) return converts(without_optional(from), to->element);
  if (is(from, TypeKind::list) && is(to, TypeKind::list)) {
    return from->capacity <= to->capacity && converts(from->element, to->element);
  }
  return is(from, TypeKind::integer) && is(to, TypeKind::real);
}

std::string describe(const Type* type) {
  const bool vowel = std::string_view("aeioAEIO").find(type->name.front()) != std::string_view::npos;
  return fmt::format("{} `{}`", vowel ? "an" : "a", type->name);
}

}  // namespace ruse::check
