#include "compiler/header/writer/c_types.h"

#include <fmt/format.h>

#include "compiler/header/names.h"
#include "compiler/header/writer/literals.h"

namespace ruse::header {

std::string CTypes::name_of(ruse_type type, std::string_view fallback_name) {
  ruse_type_info info;
  if (!ruse_type_describe(program_, type, &info) || info.size == 0) return "void";
  // Two events or externs with the same fields share a type here, but each should have a name of its own in C.
  if (info.kind == RUSE_TYPE_STRUCT && *info.name == '\0') return declare(type, info, fallback_name);
  std::string& name = names_[type];
  if (name.empty()) name = declare(type, info, fallback_name);
  return name;
}

std::string CTypes::declare(ruse_type type, const ruse_type_info& info, std::string_view fallback_name) {
  switch (info.kind) {
    case RUSE_TYPE_BOOL: return "bool";
    case RUSE_TYPE_INT: return "int32_t";
    case RUSE_TYPE_FLOAT: return "float";
    case RUSE_TYPE_TIME: return "ruse_time";
    case RUSE_TYPE_VEC3: return "ruse_vec3";
    case RUSE_TYPE_STRING: return "ruse_string";
    case RUSE_TYPE_ENTITY: return "ruse_entity";
    case RUSE_TYPE_ENUM: return declare_enum(type, info);
    case RUSE_TYPE_OPTIONAL:
      if (name_of(info.element) == "ruse_entity") return "ruse_entity";
      return declare_struct(type, "optional_" + short_name(info.element),
                            member(info.element, "value") + "  bool present;\n", info.size);
    case RUSE_TYPE_LIST:
      return declare_struct(type, fmt::format("list_{}_{}", short_name(info.element), info.capacity),
                            "  int32_t count;\n" + member(info.element, fmt::format("items[{}]", info.capacity)),
                            info.size);
    case RUSE_TYPE_MAP: {
      const std::string keys = member(info.key, fmt::format("keys[{}]", info.capacity));
      const std::string values = member(info.element, fmt::format("values[{}]", info.capacity));
      return declare_struct(type,
                            fmt::format("map_{}_{}_{}", short_name(info.key), short_name(info.element), info.capacity),
                            "  int32_t count;\n" + keys + values, info.size);
    }
    case RUSE_TYPE_STRUCT: break;
  }
  return declare_struct(type, *info.name == '\0' ? fallback_name : info.name, members_of(type), info.size);
}

// The size of a C enum is up to the compiler, so the type is an int32_t.
std::string CTypes::declare_enum(ruse_type type, const ruse_type_info& info) {
  std::string name = globals_.claim(fmt::format("{}_{}", prefix_, c_identifier(info.name)));
  declarations_ += fmt::format("typedef int32_t {};\nenum {{\n", name);
  ruse_member_info each;
  for (uint32_t i = 0; ruse_member_describe(program_, type, i, &each); ++i) {
    declarations_ += fmt::format("  {} = {},\n", globals_.claim(fmt::format("{}_{}", name, c_identifier(each.name))),
                                 c_integer(each.value));
  }
  declarations_ += "};\n\n";
  return name;
}

std::string CTypes::declare_struct(ruse_type type, std::string_view name, const std::string& members, uint32_t size) {
  std::string full_name = globals_.claim(fmt::format("{}_{}", prefix_, c_identifier(name)));
  declarations_ += fmt::format("typedef struct {0} {{\n{1}}} {0};\ntypedef char {2}[sizeof({0}) == {3} ? 1 : -1];\n\n",
                               full_name, members, globals_.claim(full_name + "_is_laid_out_as_in_the_script"), size);
  layouts_.tell_cpp(type, full_name);
  return full_name;
}

std::string CTypes::members_of(ruse_type type) {
  Scope scope;
  std::string members;
  ruse_member_info each;
  for (uint32_t i = 0; ruse_member_describe(program_, type, i, &each); ++i) {
    members += member(each.type, scope.claim(c_identifier(each.name)));
  }
  return members;
}

std::string CTypes::member(ruse_type type, std::string_view declarator) {
  const std::string name = name_of(type);
  return name == "void" ? "" : fmt::format("  {} {};\n", name, declarator);
}

// As a part of a container's name.
std::string CTypes::short_name(ruse_type type) {
  std::string name = name_of(type);
  if (name == "int32_t") return "int";
  for (const std::string& prefix : {std::string("ruse_"), prefix_ + '_'}) {
    if (name.starts_with(prefix)) return name.substr(prefix.size());
  }
  return name;
}

}  // namespace ruse::header
