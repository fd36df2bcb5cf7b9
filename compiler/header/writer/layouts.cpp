#include "compiler/header/writer/layouts.h"

#include <fmt/format.h>

#include <array>

#include "compiler/header/writer/literals.h"

namespace ruse::header {

std::string Layouts::address_of(ruse_type type) {
  ruse_type_info info;
  if (!ruse_type_describe(program_, type, &info)) return "NULL";
  if (!addresses_.contains(type)) addresses_[type] = '&' + declare(type, info);
  return addresses_[type];
}

std::string Layouts::declare(ruse_type type, const ruse_type_info& info) {
  constexpr std::array kinds = {"BOOL",   "INT",      "FLOAT", "TIME",   "VEC3", "STRING",
                                "ENTITY", "OPTIONAL", "ENUM",  "STRUCT", "LIST", "MAP"};
  static_assert(kinds.size() == RUSE_TYPE_MAP + 1);
  const bool has_element = info.kind == RUSE_TYPE_OPTIONAL || info.kind >= RUSE_TYPE_LIST;
  const std::string element = has_element ? address_of(info.element) : "NULL";
  const std::string key = info.kind == RUSE_TYPE_MAP ? address_of(info.key) : "NULL";
  std::string members;
  ruse_member_info each;
  for (uint32_t i = 0; ruse_member_describe(program_, type, i, &each); ++i) {
    members += fmt::format("  {{{}, {}, {}}},\n", c_string(each.name), address_of(each.type),
                           c_integer(info.kind == RUSE_TYPE_ENUM ? each.value : static_cast<int32_t>(each.offset)));
  }

  // Numbered in the order of need, since a type's row differs from one kind of build to another.
  std::string name = globals_.claim(fmt::format("{}_layout_{}", prefix_, addresses_.size()));
  const std::string list = members.empty() ? "NULL" : globals_.claim(name + "_members");
  if (!members.empty()) constants_ += fmt::format("static const ruse_layout_member {}[] = {{\n{}}};\n", list, members);
  constants_ += fmt::format("static const ruse_layout {} = {{RUSE_TYPE_{}, {}, {}, {}, {}, {}, {}}};\n", name,
                            kinds.at(info.kind), info.size, element, key, info.capacity, info.member_count, list);
  return name;
}

void Layouts::tell_cpp(ruse_type type, std::string_view struct_name) {
  overloads_ += fmt::format("static inline const ruse_layout* ruse_layout_of(const {}*) {{ return {}; }}\n",
                            struct_name, address_of(type));
}

std::string Layouts::declarations() const {
  return overloads_.empty() ? constants_ : fmt::format("{}#ifdef __cplusplus\n{}#endif\n", constants_, overloads_);
}

}  // namespace ruse::header
