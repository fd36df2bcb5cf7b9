// What LLVM is told beside the code: which accesses cannot overlap, what is rare, and where each line comes from.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "compiler/ir/ir.h"
#include "compiler/native/generate/value.h"
#include "compiler/native/target.h"

namespace ruse::native {

class Metadata {
 public:
  // One copy of a function, standing alone or inlined.
  struct Scope {
    uint32_t subprogram = 0, file = 0, inlined_at = 0;
  };

  Metadata(const ir::Module& module, const Target& target, bool debug_info);

  // Each of these is added to the end of an instruction.
  [[nodiscard]] const std::string& access(Memory memory) const { return accesses_[static_cast<size_t>(memory)]; }
  static constexpr std::string_view invariant = ", !invariant.load !{}";
  static constexpr std::string_view rarely_true = R"(, !prof !{!"branch_weights", i32 1, i32 100000})";
  std::string location(const Scope& scope, uint32_t position);

  Scope function_scope(std::string_view name, uint32_t position);
  Scope inlined_scope(uint32_t function, const Scope& caller, uint32_t call_position);
  // Goes before the body of the function that has this scope.
  [[nodiscard]] std::string attachment(const Scope& scope) const;

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  uint32_t add(std::string_view node);
  void add_module_flag(std::string_view node);
  uint32_t file_node(uint32_t file);
  std::string location_fields(const Scope& scope, uint32_t position);

  const ir::Module& module_;
  const bool debug_info_;
  std::string text_;
  uint32_t count_ = 1, unit_ = 0, function_type_ = 0;
  std::string accesses_[static_cast<size_t>(Memory::count)];
  std::map<uint32_t, uint32_t> files_;
  std::map<uint32_t, Scope> inlined_functions_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> locations_;
};

}  // namespace ruse::native
