// The table of types, and how they relate.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "compiler/check/state/storage.h"
#include "compiler/check/state/symbols.h"

namespace ruse::check {

// Every type that the checker makes is one of these.
struct TypeFacts : Type {
  uint64_t size = 0;  // in bytes, without padding
  uint32_t depth = 1;
  const Symbol* symbol = nullptr;  // of an enum or a struct
  bool is_unknown = false;
  mutable const Expression* starting_value = nullptr;
};

inline const TypeFacts& facts(const Type* type) { return *static_cast<const TypeFacts*>(type); }

class Types {
 public:
  explicit Types(Storage& storage);

  const Type* optional(const Type* inner);
  const Type* list(const Type* item, uint32_t capacity);
  const Type* map(const Type* key, const Type* value, uint32_t capacity);
  // Each optional, list and map so far, in no fixed order.
  std::vector<const Type*> containers() const;
  const Type* declare(TypeKind kind, const Symbol& symbol, std::vector<Member> members);
  const Type* built_in(std::string_view name) const;
  // The narrowest type that both convert to, if there is one.
  const Type* common(const Type* a, const Type* b);

  const Type* boolean;
  const Type* integer;
  const Type* real;
  const Type* time;
  const Type* vec3;
  const Type* string;
  const Type* entity;
  const Type* outcome;
  // Of whatever has been reported as wrong. It fits anywhere, so that one mistake makes one message.
  const Type* unknown;

 private:
  const Type* container(TypeKind kind, const Type* key, const Type* element, uint32_t capacity);

  Storage& storage_;
  std::map<std::tuple<TypeKind, const Type*, const Type*, uint32_t>, const Type*> containers_;
};

inline bool is_unknown(const Type* type) { return type && facts(type).is_unknown; }
inline bool is(const Type* type, TypeKind kind) { return type && type->kind == kind && !is_unknown(type); }
inline bool is_number(const Type* type) { return is(type, TypeKind::integer) || is(type, TypeKind::real); }
inline const Type* without_optional(const Type* type) { return is(type, TypeKind::optional) ? type->element : type; }
bool converts(const Type* from, const Type* to);
// "an `int`", "a `list<int, 4>`"
std::string describe(const Type* type);

}  // namespace ruse::check
