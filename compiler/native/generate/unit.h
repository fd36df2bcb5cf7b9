// What the functions of one piece share while they are written. Each back end has its own kind.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compiler/header/names.h"
#include "compiler/native/generate/pieces.h"
#include "compiler/native/generate/value.h"
#include "compiler/native/native.h"
#include "vm/format/image.h"

namespace ruse::native {

class FunctionWriter;
struct FunctionHead;

class Unit {
 public:
  Unit(const ir::Module& module, const Partition& partition, const Options& options)
      : module(module), partition(partition), options(options) {}
  virtual ~Unit() = default;

  virtual std::unique_ptr<FunctionWriter> start_function(FunctionHead head) = 0;

  // The symbol of a function's shared copy, which is thereby listed in `called`.
  const std::string& shared_copy(uint32_t function);
  // Where the row has its place in `rows`.
  uint32_t place_of(vm::Table table, uint32_t row);

  [[nodiscard]] bool is_linked(uint32_t extern_index) const;
  // The symbol is thereby listed in `linked`. It is empty if the extern is not linked, or has no such part.
  std::string linked_symbol(uint32_t extern_index, header::ExternPart part);
  // The same for each member of NativeProgram::linked in turn, all of which are pointers.
  std::vector<std::string> linked_bindings();

  const ir::Module& module;
  const Partition& partition;
  const Options& options;
  const Survey& survey = partition.survey;

  // What the code names, and so what must be declared.
  std::set<uint32_t> called;
  std::map<std::string, header::ExternPart> linked;
  // An edit to any file moves the rows that come after its own. So a piece does not have such numbers in its code, but
  // reads them from an array that lies with the tables. This is what that array holds.
  std::vector<uint32_t> rows;

 private:
  std::map<std::pair<vm::Table, uint32_t>, uint32_t> places_;
};

const Signature& signature_of(header::ExternPart part);

}  // namespace ruse::native
