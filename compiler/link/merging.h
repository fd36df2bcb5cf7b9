// The tables in which equal rows must be one, since the runtime compares strings, types and lanes by their rows.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/ir/ir.h"
#include "compiler/link/relocation.h"

namespace ruse::link {

using Tables = vm::Tables<ir::Vector>;

class Merger {
 public:
  // Its `text` must have room for that of every object already.
  explicit Merger(Tables& program);

  // Adds the rows that are new, and fills in the relocation's strings, types and lanes. The object's fields and indices
  // must not have been added yet.
  void add(const Tables& object, Relocation& to);

 private:
  uint32_t add_string(std::string_view text);
  uint32_t add_type(const Tables& object, vm::TypeInfo type, const Relocation& to);

  Tables& program_;
  std::unordered_map<std::string_view, uint32_t> strings_;  // these are views of the program's text
  std::map<std::vector<uint32_t>, uint32_t> types_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> lanes_;
};

}  // namespace ruse::link
