// The constants that describe a program's types to the runtime, so that it can refuse a script whose types differ.
#pragma once

#include <map>
#include <string>

#include "compiler/header/writer/scope.h"
#include "ruse.h"

namespace ruse::header {

class Layouts {
 public:
  Layouts(const ruse_program* program, std::string_view prefix, Scope& globals)
      : program_(program), prefix_(prefix), globals_(globals) {}

  // The type's `const ruse_layout*`, as C spells it. The constant is declared when it is first asked for.
  std::string address_of(ruse_type type);
  // Lets ruse.hpp find the layout of one of the header's structs.
  void tell_cpp(ruse_type type, std::string_view struct_name);

  [[nodiscard]] std::string declarations() const;

 private:
  std::string declare(ruse_type type, const ruse_type_info& info);

  const ruse_program* program_;
  std::string prefix_;
  Scope& globals_;
  std::map<ruse_type, std::string> addresses_;
  std::string constants_, overloads_;
};

}  // namespace ruse::header
