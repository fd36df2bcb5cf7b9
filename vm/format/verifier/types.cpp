// Each type holds its parts, aligned and without overlap, and a walk over it is bounded.
#include "vm/core/arithmetic.h"
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

// Takes a type's parts in the order that they lie in.
class TypeVerifier {
 public:
  TypeVerifier(Verification& verification, const TypeInfo& type)
      : v(verification), type_(type), index_(static_cast<uint32_t>(&type - v.tables.types.data())) {}

  bool run() {
    RUSE_REQUIRE(v, v.is_string(type_.name), "no such string");
    RUSE_REQUIRE(v, is_alignment(type_.alignment) && type_.size % type_.alignment == 0, "it is not aligned");
    RUSE_REQUIRE(v, type_.size <= max_scratch_size, "it is too large");
    RUSE_REQUIRE(v, v.tables.fields.holds(type_.fields), "no such fields");
    const bool has_fields = type_.kind == TypeKind::structure || type_.kind == TypeKind::enumeration;
    RUSE_REQUIRE(v, has_fields || type_.fields.count == 0, "its kind has no fields");
    if (!v.spend(type_.fields.count) || !parts()) return false;
    RUSE_REQUIRE(v, depth_ < max_type_depth, "it is nested too deeply");
    v.type_traversals[index_] = {depth_ + 1, static_cast<uint32_t>(length_)};
    return true;
  }

 private:
  bool parts() {
    switch (type_.kind) {
      case TypeKind::boolean: return is_scalar(1, 1);
      case TypeKind::integer:
      case TypeKind::real:
      case TypeKind::string: return is_scalar(4, 4);
      case TypeKind::time:
      case TypeKind::entity: return is_scalar(8, 8);
      case TypeKind::vec3: return is_scalar(12, 4);
      case TypeKind::enumeration: return is_scalar(4, 4) && members();
      case TypeKind::optional: return part(type_.element, 0, 1) && flag();
      case TypeKind::structure: return fields();
      case TypeKind::list: return count() && part(type_.element, type_.element_offset, type_.capacity);
      case TypeKind::map:
        return count() && part(type_.key, type_.key_offset, type_.capacity) &&
               part(type_.element, type_.element_offset, type_.capacity);
    }
    return v.refuse("no such kind");
  }

  bool is_scalar(uint32_t size, uint32_t alignment) {
    RUSE_REQUIRE(v, type_.size == size && type_.alignment == alignment, "its size is not its kind's");
    return true;
  }

  bool members() {
    RUSE_REQUIRE(v, type_.fields.count != 0, "an enum has no member");
    RUSE_REQUIRE(v, v.lists({type_.key_offset, type_.fields.count}, type_.fields.count), "no such order of members");
    return true;
  }

  bool fields() {
    for (const FieldInfo& field : v.tables.fields[type_.fields]) {
      if (!part(field.type, field.offset, field.repeat)) return false;
    }
    return true;
  }

  bool flag() {
    if (v.tables.types[type_.element].kind == TypeKind::entity) return is_scalar(8, 8);
    return take(type_.element_offset, 1, 1);
  }

  bool count() { return take(0, 4, 4); }

  bool part(uint32_t type, uint32_t offset, uint32_t repeat) {
    RUSE_REQUIRE(v, type < index_, "a part is not of an earlier type");
    depth_ = maximum(depth_, v.type_traversals[type].depth);
    length_ += uint64_t{v.type_traversals[type].length} * maximum(repeat, 1U);
    RUSE_REQUIRE(v, length_ <= max_walk_length, "it has too many parts");
    return take(offset, uint64_t{v.tables.types[type].size} * repeat, v.tables.types[type].alignment);
  }

  bool take(uint32_t offset, uint64_t size, uint32_t alignment) {
    RUSE_REQUIRE(v, offset >= end_, "its parts overlap");
    RUSE_REQUIRE(v, offset % alignment == 0 && alignment <= type_.alignment, "a part is not aligned");
    end_ = offset + size;
    RUSE_REQUIRE(v, end_ <= type_.size, "a part lies outside it");
    return true;
  }

  Verification& v;
  const TypeInfo& type_;
  uint32_t index_;
  uint32_t depth_ = 0;
  uint64_t length_ = 1;
  uint64_t end_ = 0;
};

bool verify_field(Verification& v, const FieldInfo& field) {
  RUSE_REQUIRE(v, v.is_string(field.name), "no such string");
  RUSE_REQUIRE(v, v.is_type(field.type), "no such type");
  RUSE_REQUIRE(v, field.role <= FieldRole::internal, "no such role");
  RUSE_REQUIRE(v, field.repeat != 0, "it has no value");
  const uint32_t size = v.tables.types[field.type].size;
  RUSE_REQUIRE(v, field.role != FieldRole::instant || size == 8, "an instant is not 8 bytes");
  RUSE_REQUIRE(v, field.role != FieldRole::stamp || size == 4, "a stamp is not 4 bytes");
  return true;
}

bool verify_type(Verification& v, const TypeInfo& type) { return TypeVerifier(v, type).run(); }

}  // namespace

bool verify_types(Verification& v) {
  return v.allocate(v.type_traversals, v.tables.types.size()) && v.each("field", v.tables.fields, verify_field) &&
         v.each("type", v.tables.types, verify_type);
}

}  // namespace ruse::vm
