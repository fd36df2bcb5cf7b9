#include "compiler/header/csharp/types.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/header/csharp/spelling.h"

namespace ruse::header::csharp {
namespace {

Type built_in(std::string_view name, std::string_view layout, uint32_t size) {
  return {std::string(name), fmt::format("_Ruse.Layout.{}", layout), std::string(name), {}, size};
}

std::string field_at(uint32_t offset, std::string_view access, std::string_view type, std::string_view name) {
  return fmt::format("[_Interop.FieldOffset({})] {} {} {};\n", offset, access, type, name);
}

// What a list and a map have alike. The runtime never gives a count above the capacity, and nothing else can set one.
std::string counting_members(uint32_t capacity) {
  return fmt::format(R"(
public const int Capacity = {};
public int Count => count;
public void Clear() => count = 0;
private int Grow() => count < Capacity ? count++ : throw new global::System.InvalidOperationException("it is full");
)",
                     capacity);
}

}  // namespace

std::string Types::Items::load(std::string_view index) const {
  if (first.empty()) return fmt::format("default({})", type);
  return fmt::format("_Interop.MemoryMarshal.CreateSpan(ref {}, count)[{}]", first, index);
}

std::string Types::Items::store(std::string_view index, std::string_view value) const {
  if (first.empty()) return "";
  // Mono's compiler cannot store through a span that is not a variable.
  return fmt::format("var from_{0} = _Interop.MemoryMarshal.CreateSpan(ref {0}, count); from_{0}[{1}] = {2}; ", first,
                     index, value);
}

const Type& Types::of(ruse_type type) {
  if (!types_.contains(type)) {
    ruse_type_info info{};
    ruse_type_describe(program_, type, &info);
    types_.emplace(type, declare(type, info));
  }
  return types_.at(type);
}

Type Types::declare(ruse_type type, const ruse_type_info& info) {
  switch (info.kind) {
    case RUSE_TYPE_BOOL: return built_in("bool", "Bool", info.size);
    case RUSE_TYPE_INT: return built_in("int", "Int", info.size);
    case RUSE_TYPE_FLOAT: return built_in("float", "Float", info.size);
    case RUSE_TYPE_TIME: return built_in("_Ruse.RuseTime", "Time", info.size);
    case RUSE_TYPE_VEC3: return built_in("_Ruse.Vec3", "Vec3", info.size);
    case RUSE_TYPE_STRING: return built_in("_Ruse.RuseString", "String", info.size);
    case RUSE_TYPE_ENTITY: return built_in("_Ruse.Entity", "Entity", info.size);
    case RUSE_TYPE_ENUM: return declare_enum(type, info);
    case RUSE_TYPE_OPTIONAL: return declare_optional(info);
    case RUSE_TYPE_LIST: return declare_list(info);
    case RUSE_TYPE_MAP: return declare_map(info);
    case RUSE_TYPE_STRUCT: break;
  }
  return declare_record(type, *info.name != '\0' ? info.name : "Fields");
}

Type Types::declare_enum(ruse_type type, const ruse_type_info& info) {
  Scope scope;
  std::string members, rows;
  ruse_member_info each;
  for (uint32_t i = 0; ruse_member_describe(program_, type, i, &each); ++i) {
    members += fmt::format("  {} = {},\n", scope.claim(pascal_case(each.name)), each.value);
    rows +=
        fmt::format("{}\n  new _Ruse.LayoutMember({}, {})", i != 0 ? "," : "", string_literal(each.name), each.value);
  }
  // The library has the language's own enum already. A script may declare another of its name.
  const bool is_outcome = pascal_case(info.name) == "Outcome" &&
                          members == "  Success = 0,\n  Failure = 1,\n  Timeout = 2,\n  Aborted = 3,\n";
  const std::string name = is_outcome ? "_Ruse.Outcome" : names_.claim(pascal_case(info.name));
  if (!is_outcome) declarations_ += fmt::format("public enum {} {{\n{}}}\n\n", name, members);
  return with_layout(name, info.size, "Enum", rows);
}

Type Types::declare_record(ruse_type type, std::string_view wanted_name) {
  ruse_type_info info{};
  ruse_type_describe(program_, type, &info);
  const std::string name = names_.claim(pascal_case(wanted_name));
  Scope scope = member_scope(name);
  std::vector<Field> fields;
  std::string members, rows;
  ruse_member_info each;
  for (uint32_t i = 0; ruse_member_describe(program_, type, i, &each); ++i) {
    const Type& held = of(each.type);
    const Field& field =
        fields.emplace_back(Field{each.name, scope.claim(pascal_case(each.name)), each.type, held.size != 0});
    // Even an empty struct takes a byte in C#, which would lie over the next field.
    if (field.has_bytes) members += field_at(each.offset, "public", held.name, field.name);
    rows += fmt::format(",\n  new _Ruse.LayoutMember({}, {}, {})", string_literal(each.name), held.layout, each.offset);
  }
  add_struct(name, info.size, members);
  Type made = with_layout(name, info.size, "Struct", std::to_string(info.size) + rows);
  made.fields = std::move(fields);
  return made;
}

Type Types::declare_optional(const ruse_type_info& info) {
  const Type& held = of(info.element);
  const std::string arguments = fmt::format("{}, {}", info.size, held.layout);
  if (held.name == "_Ruse.Entity" && held.size == info.size)
    return with_layout(held.name, info.size, "Optional", arguments);

  const std::string name = names_.claim("Optional" + short_name(info.element));
  const Items value = items_of(info.element, "value", 0, 1);
  add_struct(name, info.size,
             value.fields + field_at(info.element_offset, "private", "bool", "present") +
                 fmt::format(R"(
public bool HasValue => present;
public {1} Value => present ? {2} : throw new global::System.InvalidOperationException("it is none");
public static implicit operator {1}?({0} optional) => optional.present ? optional.Value : default({1}?);
public static implicit operator {0}({1}? given) => new {0} {{ {3}present = given.HasValue }};
)",
                             name, held.name, value.first.empty() ? value.load("") : value.first,
                             value.first.empty() ? "" : value.first + " = given.GetValueOrDefault(), "));
  Type made = with_layout(name, info.size, "Optional", arguments);
  made.parameter = held.name + '?';
  return made;
}

Type Types::declare_list(const ruse_type_info& info) {
  const std::string name = names_.claim(fmt::format("ListOf{}{}", info.capacity, short_name(info.element)));
  const Items items = items_of(info.element, "item", info.element_offset, info.capacity);
  add_struct(
      name, info.size,
      field_at(0, "private", "int", "count") + items.fields + counting_members(info.capacity) +
          fmt::format(R"(public void Add({0} item) {{ int index = Grow(); {1}}}
public {0} this[int index] {{
  get {{ return {2}; }}
  set {{ {3}}}
}}
)",
                      items.type, items.store("index", "item"), items.load("index"), items.store("index", "value")));
  return with_layout(name, info.size, "List",
                     fmt::format("{}, {}, {}", info.size, of(info.element).layout, info.capacity));
}

Type Types::declare_map(const ruse_type_info& info) {
  const std::string key_name = short_name(info.key);
  const std::string name =
      names_.claim(fmt::format("MapOf{}{}To{}", info.capacity, key_name, short_name(info.element)));
  const Items keys = items_of(info.key, "key", info.key_offset, info.capacity);
  const Items values = items_of(info.element, "value", info.element_offset, info.capacity);
  add_struct(name, info.size,
             field_at(0, "private", "int", "count") + keys.fields + values.fields + counting_members(info.capacity) +
                 fmt::format(R"(public void Add({0} key, {1} value) {{ int index = Grow(); {2}{3}}}
public {0} KeyAt(int index) => {4};
public {1} ValueAt(int index) => {5};
)",
                             keys.type, values.type, keys.store("index", "key"), values.store("index", "value"),
                             keys.load("index"), values.load("index")));
  return with_layout(
      name, info.size, "Map",
      fmt::format("{}, {}, {}, {}", info.size, of(info.key).layout, of(info.element).layout, info.capacity));
}

// Items are reached from the first, and the struct's size gives them room. But a small struct is passed in registers,
// field by field, so each item that could be in one has a field.
Types::Items Types::items_of(ruse_type type, std::string_view prefix, uint32_t offset, uint32_t count) {
  constexpr uint32_t most_in_registers = 32;
  const Type& held = of(type);
  Items items{.type = held.name};
  if (held.size == 0 || count == 0) return items;
  items.first = fmt::format("{}0", prefix);
  for (uint32_t index = 0; index < count && (index == 0 || offset < most_in_registers); ++index, offset += held.size)
    items.fields += field_at(offset, "private", held.name, fmt::format("{}{}", prefix, index));
  return items;
}

void Types::add_struct(const std::string& name, uint32_t size, const std::string& members) {
  declarations_ +=
      fmt::format("[_Interop.StructLayout(_Interop.LayoutKind.Explicit, Size = {})]\npublic struct {} {{\n{}}}\n\n",
                  std::max(size, 1U), name, indented(members));
}

// Numbered in the order of need, since a type's row differs from one kind of build to another.
Type Types::with_layout(const std::string& name, uint32_t size, std::string_view maker, const std::string& arguments) {
  const uint32_t number = layout_count_++;
  layouts_ += fmt::format("public static readonly _Ruse.Layout<{0}> _{1} = _Ruse.Layout.{2}<{0}>({3});\n", name, number,
                          maker, arguments);
  return {name, fmt::format("global::{}.Layouts._{}", owner_, number), name, {}, size};
}

// As a part of a container's name.
std::string Types::short_name(ruse_type type) {
  const Type& named = of(type);
  return named.layout.starts_with("_Ruse.") ? named.layout.substr(named.layout.rfind('.') + 1)
                                            : pascal_case(named.name.substr(named.name.rfind('.') + 1));
}

}  // namespace ruse::header::csharp
