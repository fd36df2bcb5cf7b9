// What all the functions of one LLVM module share while it is written.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/header/names.h"
#include "compiler/native/generate/metadata.h"
#include "compiler/native/generate/pieces.h"
#include "compiler/native/native.h"
#include "vm/format/image.h"

namespace ruse::native {

class Unit {
 public:
  Unit(const ir::Module& module, const Partition& partition, const Target& target, const Options& options);

  // The symbol of a function's shared copy, which is thereby declared if another module defines it.
  const std::string& shared_copy(uint32_t function);
  // Where the row has its place in `rows`.
  uint32_t place_of(vm::Table table, uint32_t row);

  [[nodiscard]] bool is_linked(uint32_t extern_index) const;
  [[nodiscard]] std::string linked_symbol(uint32_t extern_index, header::ExternPart part) const;

  const ir::Module& module;
  const Partition& partition;
  const Target& target;
  const Options& options;
  const Survey& survey = partition.survey;
  Metadata metadata;

  // What stands before the type of a symbol that other modules may use.
  std::string_view linkage = "internal";
  std::set<uint32_t> called;  // the shared copies that it names
  // An edit to any file moves the rows that come after its own. So a piece does not have such numbers in its code, but
  // reads them from an array that lies with the tables. These are that array's symbol and contents.
  std::string rows_symbol;
  std::vector<uint32_t> rows;

 private:
  std::map<std::pair<vm::Table, uint32_t>, uint32_t> places_;
};

}  // namespace ruse::native
