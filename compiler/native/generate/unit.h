// What all the functions of one LLVM module share while it is written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/header/names.h"
#include "compiler/native/generate/metadata.h"
#include "compiler/native/generate/survey.h"
#include "compiler/native/native.h"

namespace ruse::native {

class Unit {
 public:
  Unit(const ir::Module& module, const Target& target, const Options& options);

  // The name of a function's shared copy, which is thereby wanted: one that is inlined everywhere gets none.
  std::string shared_copy(uint32_t function);
  std::optional<uint32_t> take_wanted_function();

  // A name for a profiler to show, unique if `number` is for this `kind`.
  static std::string local_symbol(std::string_view name, char kind, uint32_t number);

  [[nodiscard]] bool is_linked(uint32_t extern_index) const;
  [[nodiscard]] std::string linked_symbol(uint32_t extern_index, header::ExternPart part) const;

  const ir::Module& module;
  const Target& target;
  const Options& options;
  const Survey survey;
  Metadata metadata;

 private:
  std::vector<bool> is_wanted_;
  std::vector<uint32_t> unwritten_;
};

}  // namespace ruse::native
