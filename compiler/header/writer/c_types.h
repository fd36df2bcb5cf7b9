// The C type for each of a program's types, declared when it is first asked for.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compiler/header/writer/layouts.h"
#include "compiler/header/writer/scope.h"
#include "ruse.h"

namespace ruse::header {

class CTypes {
 public:
  CTypes(const ruse_program* program, std::string_view prefix, Scope& globals, Layouts& layouts)
      : program_(program), prefix_(prefix), globals_(globals), layouts_(layouts) {}

  // A struct that the script gives no name, such as an event's fields, takes `fallback_name`.
  // C has no empty structs, so a type without bytes is `void`.
  std::string name_of(ruse_type type, std::string_view fallback_name = "fields");

  [[nodiscard]] const std::string& declarations() const { return declarations_; }

 private:
  std::string declare(ruse_type type, const ruse_type_info& info, std::string_view fallback_name);
  std::string declare_enum(ruse_type type, const ruse_type_info& info);
  std::string declare_struct(ruse_type type, std::string_view name, const std::string& members, uint32_t size);
  std::string members_of(ruse_type type);
  std::string member(ruse_type type, std::string_view declarator);
  std::string short_name(ruse_type type);

  const ruse_program* program_;
  std::string prefix_;
  Scope& globals_;
  Layouts& layouts_;
  std::map<ruse_type, std::string> names_;
  std::string declarations_;
};

}  // namespace ruse::header
