#include "vm/runtime/program/layouts.h"

#include "vm/runtime/program/signatures.h"

namespace ruse::vm {
namespace {

const char* noun_of(ruse_type_kind kind) {
  switch (kind) {
    case RUSE_TYPE_OPTIONAL: return "an optional";
    case RUSE_TYPE_ENUM: return "an enum";
    case RUSE_TYPE_STRUCT: return "a struct";
    case RUSE_TYPE_LIST: return "a list";
    case RUSE_TYPE_MAP: return "a map";
    default: return nullptr;
  }
}

// Where a value lies, for a message: a key or a parameter, or a field of a struct.
struct Where {
  const char* owner;
  const char* field = nullptr;
};

class LayoutMatcher {
 public:
  LayoutMatcher(const Program& program, Text& difference) : program_(program), text_(difference) {}

  bool matches(uint32_t index, const ruse_layout* layout, Where where, uint32_t owner = 0) {
    const uint32_t size = index != no_index ? program_.size_of(index) : 0;
    if (layout == nullptr || index == no_index) {
      const uint32_t expected = layout != nullptr ? layout->size : 0;
      return size == expected || differs(where, {" takes ", size, " bytes, not ", expected});
    }
    const TypeInfo& type = tables_.types[index];
    if (type.name != 0 && (type.kind == TypeKind::structure || type.kind == TypeKind::enumeration)) owner = type.name;
    const bool is_any_type = layout->kind == RUSE_TYPE_STRUCT && layout->members == nullptr;
    if (!is_any_type && !has_kind(type, *layout)) return differs_in_kind(index, *layout, where);
    if (!is_any_type && !parts_match(type, *layout, where, owner)) return false;
    return size == layout->size || differs_in_type(index, where, {"of ", size, " bytes, not ", layout->size});
  }

 private:
  [[nodiscard]] bool has_kind(const TypeInfo& type, const ruse_layout& layout) const {
    if (static_cast<ruse_type_kind>(type.kind) == layout.kind) return true;
    if (layout.kind == RUSE_TYPE_ENUM) return layout.members == nullptr && type.kind == TypeKind::integer;
    return layout.kind == RUSE_TYPE_ENTITY && type.kind == TypeKind::optional &&
           tables_.types[type.element].kind == TypeKind::entity;
  }

  bool parts_match(const TypeInfo& type, const ruse_layout& layout, Where where, uint32_t owner) {
    switch (layout.kind) {
      case RUSE_TYPE_MAP:
      case RUSE_TYPE_LIST:
        if (type.capacity != layout.capacity)
          return differs(where, {" holds ", type.capacity, " items, not ", layout.capacity});
        if (layout.kind == RUSE_TYPE_MAP && !matches(type.key, layout.key, where)) return false;
        return matches(type.element, layout.element, where);
      case RUSE_TYPE_OPTIONAL: return matches(type.element, layout.element, where);
      case RUSE_TYPE_ENUM:
      case RUSE_TYPE_STRUCT:
        return layout.members == nullptr ||
               members_match(type, layout, type.name != 0 ? program_.short_name(type.name) : where.owner, owner);
      default: return true;
    }
  }

  bool members_match(const TypeInfo& type, const ruse_layout& layout, const char* type_name, uint32_t owner) {
    const bool is_enum = type.kind == TypeKind::enumeration;
    const char* noun = is_enum ? " member `" : " field `";
    const View<FieldInfo> fields = tables_.fields[type.fields];
    for (uint32_t index = 0; index < layout.member_count; ++index) {
      const ruse_layout_member& member = layout.members[index];
      const FieldInfo* field = find(fields, index, member.name, owner);
      // Nothing can say that a parameter was renamed, so one is known by its place unless its name has moved.
      if (field == nullptr && type.name == 0 && index < fields.size() && !has_member(layout, fields[index].name))
        field = &fields[index];
      if (field == nullptr) return differs({type_name}, {" has no", noun, member.name, "`"});
      const Where where = {type_name, program_.text(field->name)};
      if (!is_enum && !matches(field->type, member.layout, where)) return false;
      if (static_cast<int32_t>(field->offset) == member.value) continue;
      differs(where, {is_enum ? " is " : " lies at byte "});
      text_.add_integer(static_cast<int32_t>(field->offset));
      text_.add(", not ");
      text_.add_integer(member.value);
      return false;
    }
    if (fields.size() == layout.member_count) return true;
    const FieldInfo* added = std::find_if(fields.begin(), fields.end() - 1,
                                          [&](const FieldInfo& each) { return !has_member(layout, each.name); });
    return differs({type_name}, {" has a new", noun, program_.text(added->name), "`"});
  }

  // The field that has this name, or had it before a `renamed` line. It is most likely where it was.
  const FieldInfo* find(View<FieldInfo> fields, uint32_t guess, const char* name, uint32_t owner) const {
    uint32_t string = program_.find_string(view_of(name));
    if (guess < fields.size() && fields[guess].name == string) return &fields[guess];
    for (const RenameInfo& rename : tables_.renames) {
      if (rename.kind >= NameKind::field && rename.owner == owner && rename.before == string) string = rename.after;
    }
    const FieldInfo* found =
        std::find_if(fields.begin(), fields.end(), [&](const FieldInfo& each) { return each.name == string; });
    return found != fields.end() ? found : nullptr;
  }

  [[nodiscard]] bool has_member(const ruse_layout& layout, uint32_t name) const {
    return std::any_of(layout.members, layout.members + layout.member_count, [&](const ruse_layout_member& each) {
      return std::strcmp(each.name, program_.text(name)) == 0;
    });
  }

  bool differs(Where where, const Pieces& how) {
    text_.add({"`", where.owner, where.field != nullptr ? "." : "", where.field != nullptr ? where.field : "", "`"});
    text_.add(how);
    return false;
  }

  bool differs_in_type(uint32_t type, Where where, const Pieces& how) {
    differs(where, {" is `"});
    write_type(text_, program_, type);
    text_.add("`, ");
    text_.add(how);
    return false;
  }

  bool differs_in_kind(uint32_t type, const ruse_layout& layout, Where where) {
    if (layout.kind == RUSE_TYPE_ENUM && layout.members == nullptr) return differs_in_type(type, where, {"not `int`"});
    if (const char* noun = noun_of(layout.kind)) return differs_in_type(type, where, {"not ", noun});
    return differs_in_type(type, where, {"not `", builtin_name(static_cast<TypeKind>(layout.kind)), "`"});
  }

  const Program& program_;
  const ProgramTables& tables_ = program_.tables();
  Text& text_;
};

}  // namespace

bool matches_layout(const Program& program, uint32_t type, const ruse_layout* layout, const char* name, uint32_t owner,
                    Text& difference) {
  return LayoutMatcher(program, difference).matches(type, layout, {name}, owner);
}

bool ProgramLayouts::prepare() {
  const ProgramTables& tables = program_.tables();
  // One more, so that even a struct with no fields has `members`.
  if (!types_.fill(tables.types.size()) || !members_.fill(uint64_t{tables.fields.size()} + 1)) return false;
  for (uint32_t row = 0; row < tables.types.size(); ++row) {
    const TypeInfo& type = tables.types[row];
    ruse_layout& layout = types_[row] = {static_cast<ruse_type_kind>(type.kind), type.size};
    if (type.kind == TypeKind::optional || type.kind >= TypeKind::list) layout.element = of(type.element);
    if (type.kind == TypeKind::map) layout.key = of(type.key);
    layout.capacity = type.capacity;
    if (type.kind != TypeKind::structure && type.kind != TypeKind::enumeration) continue;
    layout.member_count = type.fields.count;
    layout.members = &members_[type.fields.first];
    for (uint32_t field = type.fields.first; field < type.fields.first + type.fields.count; ++field) {
      const FieldInfo& info = tables.fields[field];
      members_[field].name = program_.text(info.name);
      members_[field].value = static_cast<int32_t>(info.offset);
      if (type.kind == TypeKind::structure) members_[field].layout = of(info.type);
    }
  }
  return true;
}

}  // namespace ruse::vm
