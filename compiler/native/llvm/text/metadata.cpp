#include "compiler/native/llvm/text/metadata.h"

#include <fmt/format.h>

#include "compiler/native/generate/source.h"
#include "compiler/native/llvm/text/conventions.h"
#include "compiler/native/llvm/text/spelling.h"

namespace ruse::native {

Metadata::Metadata(const ir::Module& module, const Target& target, bool debug_info)
    : module_(module), debug_info_(debug_info) {
  const uint32_t root = add(R"(!{!"ruse"})");
  for (size_t memory = 0; memory < std::size(accesses_); ++memory) {
    const uint32_t type = add(fmt::format(R"(!{{!"memory {}", !{}}})", memory, root));
    accesses_[memory] = fmt::format(", !tbaa !{}", add(fmt::format("!{{!{0}, !{0}, i64 0}}", type)));
  }
  for (const std::string_view flag : protection_flags(target)) add_module_flag(flag);
  if (!debug_info) return;

  const uint32_t main_file =
      position_at(module_, module.tables.agents.empty() ? 0 : module.tables.agents[0].position).file;
  unit_ = add(fmt::format(R"(distinct !DICompileUnit(language: DW_LANG_C, file: !{}, producer: "Ruse", )"
                          "isOptimized: true, emissionKind: FullDebug)",
                          file_node(main_file)));
  function_type_ = add("!DISubroutineType(types: !{null})");
  text_ += fmt::format("!llvm.dbg.cu = !{{!{}}}\n", unit_);
  add_module_flag(R"(!{i32 2, !"Debug Info Version", i32 3})");
  add_module_flag(target.uses_codeview ? R"(!{i32 2, !"CodeView", i32 1})" : R"(!{i32 7, !"Dwarf Version", i32 4})");
}

std::string Metadata::location(const Scope& scope, uint32_t position) {
  if (!debug_info_) return {};
  uint32_t& node = locations_[{scope.subprogram, scope.inlined_at, position}];
  if (node == 0) node = add(fmt::format("!DILocation({})", location_fields(scope, position)));
  return fmt::format(", !dbg !{}", node);
}

Metadata::Scope Metadata::function_scope(std::string_view name, uint32_t position) {
  if (!debug_info_) return {};
  const vm::Position at = position_at(module_, position);
  const uint32_t subprogram =
      add(fmt::format(R"(distinct !DISubprogram(name: "{0}", scope: !{1}, file: !{1}, line: {2}, scopeLine: {2}, )"
                      "type: !{3}, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !{4})",
                      llvm_escaped(name), file_node(at.file), at.line, function_type_, unit_));
  return {subprogram, at.file};
}

Metadata::Scope Metadata::inlined_scope(uint32_t function, const Scope& caller, uint32_t call_position) {
  if (!debug_info_) return {};
  Scope& shared = inlined_functions_[function];
  if (shared.subprogram == 0) {
    shared = function_scope(module_.functions[function].name, module_.functions[function].position);
  }
  const uint32_t call = add(fmt::format("distinct !DILocation({})", location_fields(caller, call_position)));
  return {shared.subprogram, shared.file, call};
}

std::string Metadata::attachment(const Scope& scope) const {
  return debug_info_ ? fmt::format(" !dbg !{}", scope.subprogram) : "";
}

uint32_t Metadata::add(std::string_view node) {
  text_ += fmt::format("!{} = {}\n", count_, node);
  return count_++;
}

// LLVM joins the lists of one name.
void Metadata::add_module_flag(std::string_view node) {
  const uint32_t flag = add(node);
  text_ += fmt::format("!llvm.module.flags = !{{!{}}}\n", flag);
}

uint32_t Metadata::file_node(uint32_t file) {
  uint32_t& node = files_[file];
  if (node == 0) {
    const std::string path = llvm_escaped(file_name(module_, file));
    node = add(fmt::format(R"(!DIFile(filename: "{}", directory: "."))", path));
  }
  return node;
}

std::string Metadata::location_fields(const Scope& scope, uint32_t position) {
  constexpr uint32_t widest_column = UINT16_MAX;
  const vm::Position at = position_at(module_, position);
  std::string block = fmt::format("!{}", scope.subprogram);
  if (at.line != 0 && at.file != scope.file) {
    block = fmt::format("!DILexicalBlockFile(scope: {}, file: !{}, discriminator: 0)", block, file_node(at.file));
  }
  return fmt::format("line: {}, column: {}, scope: {}{}", at.line, at.column > widest_column ? 0 : at.column, block,
                     scope.inlined_at == 0 ? "" : fmt::format(", inlinedAt: !{}", scope.inlined_at));
}

}  // namespace ruse::native
