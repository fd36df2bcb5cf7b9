// The C# type and the layout for each of a program's types, declared when it is first asked for.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/header/writer/scope.h"
#include "ruse.h"

namespace ruse::header::csharp {

struct Field {
  std::string script_name;
  std::string name;
  ruse_type type;
  bool has_bytes;
};

struct Type {
  std::string name;
  std::string layout;         // an expression of type Layout<name>
  std::string parameter;      // as the game's methods have it: `int?` for the struct of an optional, which converts
  std::vector<Field> fields;  // of a struct
  uint32_t size = 0;
};

class Types {
 public:
  // `owner` is the class that they are declared in, and `names` are its members.
  Types(const ruse_program* program, std::string owner, Scope& names)
      : program_(program), owner_(std::move(owner)), names_(names) {}

  const Type& of(ruse_type type);
  // The struct of an event's fields or an extern's arguments. Two may share a type in the script, but not in C#.
  Type declare_record(ruse_type type, std::string_view name);

  [[nodiscard]] const std::string& declarations() const { return declarations_; }
  // The members of the class `Layouts`, each after those that it uses.
  [[nodiscard]] const std::string& layouts() const { return layouts_; }

 private:
  // The items of a list, the keys or values of a map, or the value of an optional.
  struct Items {
    std::string type, fields;
    std::string first;  // the field of item 0; empty if items have no bytes

    // An expression for an item, and a statement that stores one. Both check the index.
    [[nodiscard]] std::string load(std::string_view index) const;
    [[nodiscard]] std::string store(std::string_view index, std::string_view value) const;
  };

  Type declare(ruse_type type, const ruse_type_info& info);
  Type declare_enum(ruse_type type, const ruse_type_info& info);
  Type declare_optional(const ruse_type_info& info);
  Type declare_list(const ruse_type_info& info);
  Type declare_map(const ruse_type_info& info);
  Items items_of(ruse_type type, std::string_view prefix, uint32_t offset, uint32_t count);
  void add_struct(const std::string& name, uint32_t size, const std::string& members);
  Type with_layout(const std::string& name, uint32_t size, std::string_view maker, const std::string& arguments);
  std::string short_name(ruse_type type);

  const ruse_program* program_;
  std::string owner_;
  Scope& names_;
  std::map<ruse_type, Type> types_;
  std::string declarations_, layouts_;
  uint32_t layout_count_ = 0;
};

}  // namespace ruse::header::csharp
